"""Makes files of matchups: a series for `check` to run a program on, and handouts for a class.

A *matchup* is a line with two hands to compare. A `Solver` models someone's program, and a file
*catches* a mistake if the solver with that mistake answers it wrongly. A file is *complete* if it
catches each likely mistake, and decides each of the rule's comparisons, such as
`flush against straight`. A handout starts from a *core* of matchups that is complete, and random
ones fill it up.

A student may report only how many lines the first hand wins. A mistake that wrongly gives the first
hand one line and wrongly denies it another would leave that count right. Exchanging the hands of
either line makes the two errors add up, so lines are exchanged until no mistake is hidden.

A matchup is *clear* if it has a winner and no card twice. Some layouts allow only those.
"""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from handrank.lookup.multisets import Array
from handrank.rules.game import Game, cached_in_game
from handrank.tutoring.inputs.comparisons import comparisons_of, examples_of
from handrank.tutoring.inputs.counterexamples import Disagreement, catching_test, winners_differ
from handrank.tutoring.inputs.coverage import matchups_coverage, too_few_lines
from handrank.tutoring.inputs.random_hands import HandDealer
from handrank.tutoring.mistakes.searching import Mistakes, ModelKeys
from handrank.tutoring.mistakes.solver import AnyMistake, MatchupHands, Solver

_RANDOM_INPUT_LINES = (1, 100, 300, 300)
_CLOSE_MATCHUPS = 300
_MOST_EXCHANGES = 10_000


# Inputs for `check`.


@cached_in_game(2)
def matchups_to_check(game: Game, seed: int, *, only_clear: bool) -> list[list[MatchupHands]]:
    """Returns inputs: one that is complete, some random ones, and one of very close matchups.

    With `only_clear`, the complete input has only clear matchups. The others may have any.
    """
    dealer = HandDealer(game, seed)
    inputs = [_aimed_matchups(game, seed, only_clear=only_clear)]
    for count in _RANDOM_INPUT_LINES:
        inputs.append([dealer.matchup() for _ in range(count)])
    inputs.append(_close_matchups(game, dealer.random))
    return [matchups for matchups in inputs if matchups]


def _aimed_matchups(game: Game, seed: int, *, only_clear: bool) -> list[MatchupHands]:
    """Returns a counterexample to each likely mistake, and all the examples of each comparison."""
    # The lines that would complete an empty file are a complete file.
    matchups = matchups_coverage(game, [], seed, by_winners=True, only_clear=only_clear).added
    for examples in examples_of(game, only_clear).values():
        # Every other example is turned round, so that neither hand is always the winner.
        matchups += examples[::2]
        matchups += [pair[::-1] for pair in examples[1::2]]
    return matchups


def _close_matchups(game: Game, random: Random) -> list[MatchupHands]:
    """Returns random pairs of hands that are next to each other in strength.

    There are none in a game whose kinds of hand can't be listed, such as Omaha.
    """
    comparisons = comparisons_of(game)
    samples = comparisons.samples  # A hand of every kind, from the weakest.
    starts = range(len(samples) - 1)
    matchups: list[MatchupHands] = []
    for start in random.sample(starts, min(len(starts), _CLOSE_MATCHUPS)):
        neighbours = random.sample(samples[start : start + 2], 2)  # Either may come first.
        pair = comparisons.dealt(neighbours)  # This gives them suits, and any spare cards.
        if pair:
            matchups.append(pair)
    return matchups


# Handouts for `generate`.


def matchups_to_hand_out(
    game: Game,
    lines: int | None,
    usual_lines: int,
    seed: int,
    random_matchup: Callable[[HandDealer], MatchupHands],
    *,
    only_clear: bool,
) -> Iterator[list[MatchupHands]]:
    """Yields complete files of matchups, without end.

    Each has exactly `lines` lines if that is given, and otherwise at least `usual_lines`.
    `random_matchup` deals those that fill it up.
    """
    dealer = HandDealer(game, seed)
    coverage = matchups_coverage(game, [], seed, by_winners=True, only_clear=only_clear)
    mistakes = coverage.missed  # An empty file misses every mistake that can be caught.
    core = _without_redundant(game, coverage.added, mistakes)
    if lines and lines < len(core):
        raise too_few_lines(lines, len(core))
    random_count = (lines or usual_lines) - len(core)
    while True:
        matchups = core + [random_matchup(dealer) for _ in range(random_count)]
        dealer.random.shuffle(matchups)
        yield _exchange_until_counts_differ(game, matchups, mistakes, dealer.random)


def _without_redundant(
    game: Game, matchups: list[MatchupHands], mistakes: list[AnyMistake]
) -> list[MatchupHands]:
    """Keeps only the matchups that are the first to decide some comparison, or show some mistake.

    Each mistake is to be shown in two ways: in anything that a program prints, such as a hand's
    best cards, and in the winner alone.
    """
    right = Solver(game)
    decided: set[str] = set()
    unshown: set[tuple[Solver, Disagreement]] = {
        (Solver(game, (mistake,)), disagree)
        for mistake in mistakes
        for disagree in (catching_test(mistake), winners_differ)
    }
    kept = []
    for pair in matchups:
        newly_decided = set(comparisons_of(game).decided_by(pair)) - decided
        newly_shown = {
            (wrong, disagree) for wrong, disagree in unshown if disagree(right, wrong, pair)
        }
        if newly_decided or newly_shown:
            kept.append(pair)
            decided |= newly_decided
            unshown -= newly_shown
    return kept


def _exchange_until_counts_differ(
    game: Game, matchups: list[MatchupHands], mistakes: list[AnyMistake], random: Random
) -> list[MatchupHands]:
    """Exchanges the hands of some lines, so that no mistake's errors cancel out in the count.

    It starts from a random choice of each line's first hand. While some mistake gives the right
    count, it exchanges a random line that the mistake gets wrong.
    """
    errors = _errors_in_count(game, matchups, mistakes)
    lines = np.arange(len(matchups))
    first_hands = np.array([random.randrange(2) for _ in lines])  # 1 for a line that is exchanged.
    for _ in range(_MOST_EXCHANGES):
        total_errors = errors[:, lines, first_hands].sum(axis=1)
        hidden_mistakes = np.flatnonzero(total_errors == 0).tolist()
        if not hidden_mistakes:
            break
        hidden = random.choice(hidden_mistakes)
        wrong_lines = np.flatnonzero(errors[hidden].any(axis=1)).tolist()
        first_hands[random.choice(wrong_lines)] ^= 1
    return [
        pair if first_hand == 0 else pair[::-1]
        for pair, first_hand in zip(matchups, first_hands, strict=True)
    ]


def _errors_in_count(game: Game, matchups: list[MatchupHands], mistakes: list[AnyMistake]) -> Array:
    """Returns what each mistake adds to the count of the first hand's wins: -1, 0 or 1.

    The axes are the mistake, the line, and which of the line's two hands is written first. Mistakes
    that change no line's winner are left out, since no exchange could show them.
    """
    model = ModelKeys(game, [hand for pair in matchups for hand in pair])
    # The first solver has no mistake, and each of the others has one.
    mistakes_by_solver: list[Mistakes] = [(), *[(mistake,) for mistake in mistakes]]
    # A key is a number that ranks a hand as one solver does. The axes are solver, line and hand.
    keys = np.array([model.with_mistakes(made).reshape(-1, 2) for made in mistakes_by_solver])
    opponents_keys = keys[:, :, ::-1]
    wins = (keys > opponents_keys).astype(int)
    errors: Array = wins[1:] - wins[0]
    changes_a_winner = errors.any(axis=(1, 2))
    return errors[changes_a_winner]
