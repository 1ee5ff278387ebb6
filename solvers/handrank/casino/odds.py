"""How often each category or score is dealt, and what a bet on the categories is worth."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from math import sqrt
from typing import Any

from handrank.casino.odds_result import Counts, HalfOdds, Odds, OddsView
from handrank.casino.paytables import Paytable, by_name, by_rung, listed
from handrank.deals import UNKNOWN, Player, Spot
from handrank.engine.abilities import runs_compiled
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.engine.job import LEVELS, Job
from handrank.engine.margins import margin_of_mean, possible_scores
from handrank.engine.planner import quickest
from handrank.engine.run import simulate
from handrank.engine.tally import Z95, mean_and_variance
from handrank.errors import InputError, span
from handrank.feedback import listener, note, option
from handrank.rules.categories import Category
from handrank.rules.choices import choices_in
from handrank.rules.game import Game, by_ladder
from handrank.rules.memo import memo_of

COUNT_SECONDS = 150
COMPILED_TRIALS, PLAIN_TRIALS = 10_000_000, 10_000


def odds_of(
    game: Game,
    pays: Paytable | None,
    effort: Effort,
    has_draw: bool = False,
    cards: int | None = None,
) -> Odds:
    """Counts the game's hands: of the size that it deals, or else of so many `cards`."""
    dealt_halves = game.halves if cards is None else _with_hand_size(game, cards)
    if game.second_half:
        why = f"{game.name} splits the pot, so it has no single ladder"
        if pays is not None:
            advice = f"leave out {option('pays')} for the odds of each half"
            raise InputError(f"{why} for a paytable; {advice}")
        listener().remark(f"{why}; each half is counted by itself")
    halves = []
    for half in dealt_halves:
        halves.append(_half_odds(_on_its_own_cards(half) if game.second_half else half, effort))
        if listener().interrupted:
            break
    categories = halves[0].categories
    if not (counts := halves[0].counts).exact and not effort.trials:
        listener().remark(
            f"{game.name} has {counts.hands:,} hands, too many to count; this is a sample"
        )
    for inversion in _inversions(categories) if categories and not game.scoring else ():
        listener().remark(inversion)
    high, *low = (_as_result(each, effort.seed) for each in halves)
    if pays is not None and categories:
        high = replace(high, **_bet_on(by_ladder(game), categories, pays))
    if pays is not None and has_draw:
        note(
            "this edge is for the hand as dealt, with no draw, and for payouts to one; for the"
            " whole game with a machine's paytable, use solve edge"
        )
    titles = ["High", "Low"] if game.second_half else [""]
    view = OddsView(game, dict(zip(titles, halves, strict=False)), effort.seed, pays, has_draw)
    view.other_sizes = _offer_of_sizes(game)
    second = low[0]._with(OddsView(game, {"Low": halves[1]}, effort.seed)) if low else None
    return replace(high, low=second)._with(view)


def _hand_sizes(game: Game) -> list[int]:
    """Returns the sizes of hand that can be counted. A board that plays freely is part of one."""
    board = game.board if game.plays_any else 0
    seats = [size + board for size in game.hole]
    if game.deals_up or game.plays_any:
        seats = [size for size in seats if size >= game.size]
    return sorted({*seats, *game.whole_sizes})


def _with_hand_size(game: Game, cards: int) -> list[Game]:
    """Returns the game's halves, each dealing hands of so many cards."""
    sizes = _hand_sizes(game)
    if cards not in sizes:
        raise InputError(
            f"{option('cards')} is {cards}; expected {_sizes_in_words(sizes)}, for a hand of"
            f" {game.name}"
        )
    has_board = cards in game.hole and not game.plays_any
    board = game.board if has_board else 0
    return [replace(half, dealt_size=cards, board=board) for half in game.halves]


def _offer_of_sizes(game: Game) -> str:
    sizes = _hand_sizes(game)
    if len(sizes) < 2:
        return ""
    return f"{option('cards')} sets the size of a hand: {_sizes_in_words(sizes)}."


def _sizes_in_words(sizes: list[int]) -> str:
    has_gaps = sizes[-1] - sizes[0] >= len(sizes)
    return " or ".join(map(str, sizes)) if has_gaps else span(sizes)


def _half_odds(half: Game, effort: Effort) -> HalfOdds:
    categories = None
    if not half.scoring or half.scoring.categories:
        categories = counts_of(by_ladder(half), effort)
        if categories.exact:  # A sample often misses a category that is only rare.
            _note_unreached(by_ladder(half), categories)
    # In a second half with a ladder, some hands have no score.
    if not half.scoring or (half.is_second_half and half.scoring.categories):
        return HalfOdds(half, categories)
    alone = replace(half, second_half=None) if half.second_half else half
    scores = _counted(alone, effort)
    possible = None if scores.exact else possible_scores(alone)
    margin = margin_of_mean(scores.rows, possible) if possible else None
    return HalfOdds(half, categories, scores, margin)


def counts_of(half: Game, effort: Effort) -> Counts[str]:
    """Counts the categories of a game with no points."""
    game = _categories_alone(half, False)
    if half.ordered and not memo_of(game).needs_only_outlines:
        game = _categories_alone(half, True)
    rows, *others = _counted(game, effort)
    found = dict(rows)
    named = [(each.name, found.get(rung, 0)) for rung, each in enumerate(game.rungs)]
    return Counts(named[::-1], *others)  # type: ignore[arg-type]


def _counted(game: Game, effort: Effort) -> Counts[int]:
    """Counts the hands on each level, from the lowest."""
    board = 0 if game.plays_any else game.board
    own = game.dealt_size + game.board - board
    if own + board > len(game.deck.cards) and not game.deck.endless:
        raise InputError(f"one hand of {game.name} needs more cards than its deck has")
    deal = DealSpace(game, Spot((Player("", (UNKNOWN,) * own),), (UNKNOWN,) * board))
    tally, seed = simulate(job := Job(deal, LEVELS), _effort_for(job, effort))
    rows = sorted((level, int(count)) for level, count in tally.levels[0].items())
    return Counts(rows, deal.count, seed is None, game.ordered or game.deck.endless, own, board)


def _effort_for(job: Job, effort: Effort) -> Effort:
    """By default odds are counted, unless that would take minutes."""
    if effort.trials or effort.exact:
        return effort
    _, seconds = quickest(job, effort.method)
    trials = COMPILED_TRIALS if runs_compiled(job.space) else PLAIN_TRIALS
    if effort.exact is None and (job.space.count <= trials or seconds <= COUNT_SECONDS):
        return Effort(exact=True, method=effort.method)
    return Effort(trials, seed=effort.seed, method=effort.method)


def terms_and_edge(game: Game, pays: Paytable) -> str:
    """Returns a sentence on a bet with these payouts, to one, and its house edge."""
    edge = _bet_on(game, counts_of(game, Effort()), pays)["edge"]
    return f"It pays, to one: {listed(game, pays)}. The house's edge is {edge:.2%}."


def _as_result(half: HalfOdds, seed: int) -> Odds:
    odds, counts = half.counts, Counter[str]()
    for name, count in half.categories.rows if half.categories else ():
        counts[name] += count  # Two categories may share a name.
    result = Odds(
        exact=odds.exact,
        total=odds.total,
        cards=odds.own,
        counts=dict(counts),
        seed=None if odds.exact else seed,
    )
    if not half.scores:
        return result
    mean, _ = mean_and_variance(half.scores.rows)
    return replace(result, scores={str(it): count for it, count in half.scores.rows}, mean=mean)


def _bet_on(game: Game, odds: Counts[str], pays: Paytable) -> dict[str, Any]:
    """Returns the fields of `Odds` for a bet. Payouts are to one, and other categories lose."""
    counts = [count for _, count in reversed(odds.rows)]
    gains = list(zip(by_rung(game, pays, otherwise=-1), counts, strict=True))
    mean, variance = mean_and_variance(gains)
    possible = [gain for gain, _ in gains]
    return {
        "pays": by_name(game, pays),
        "edge": 0.0 - mean,
        "margin": None if odds.exact else margin_of_mean(gains, possible),
        "variance": variance,
        "wins": sum(count for gain, count in gains if gain > 0) / odds.total,
    }


def _on_its_own_cards(half: Game) -> Game:
    """Returns the half without the cards that it never plays, such as the other half's board."""
    choices = choices_in(half, half.dealt_size, half.board)
    own, used = len(choices.own), choices.own + choices.shared
    if not (half.hole and own) or len(used) == half.dealt_size + half.board:
        return half
    sets = [tuple(map(used.index, each)) for each in choices.sets]
    smaller = replace(half, hole=(own,), dealt_size=own, board=len(used) - own)
    if choices.free and choices.sizes == {half.size} and not (half.ordered or half.tells_sides):
        return replace(smaller, plays_any=True, choices=lambda a, b: combinations(a + b, half.size))
    return replace(smaller, choices=lambda hand, board: sets)


def _categories_alone(half: Game, ordered: bool) -> Game:
    """Returns the game with no tiebreak, which often lets it have smaller lookup tables."""
    ladder = half.ladder
    if half.is_second_half:
        none = Category("none", lambda shape: not any(each.fits(shape) for each in half.ladder))
        ladder = (*ladder, none) if half.lowest_wins else (none, *ladder)
    alone = replace(half, second_half=None, is_second_half=False)
    return replace(alone, ladder=ladder, tiebreak=lambda shape: (), ordered=ordered)


def _note_unreached(half: Game, odds: Counts[str]) -> None:
    reached = {name for name, count in odds.rows if count}
    for category in half.ladder:
        if category.name not in reached:
            note(
                f"no hand is ever in the category {category.name}: none fits it, or a better one"
                " always fits too"
            )


def _inversions(odds: Counts[str]) -> list[str]:
    """Returns a note for each category that is commoner than the one below it, beyond chance."""
    steps = list(pairwise(row for row in odds.rows if row[1]))
    notes = [
        f"{name} is commoner than {below}, which ranks below it"
        for (name, count), (below, fewer) in steps
        if count - fewer > (0 if odds.exact else Z95 * sqrt(count + fewer))
    ]
    everywhere = len(notes) == len(steps) > 1
    return ["each category is commoner than the one below it"] if everywhere else notes
