"""The matchups that a program is tested on."""

from handrank.rules.game import Game, cached_in_game
from handrank.tutoring.inputs.comparisons import comparisons_of
from handrank.tutoring.inputs.coverage import matchups_coverage
from handrank.tutoring.inputs.picking import HandPicker
from handrank.tutoring.mistakes.solver import Showing

_RANDOM_LINES, _NEIGHBOURS = (1, 100, 300, 300), 300


@cached_in_game(2)
def matchups_for(game: Game, seed: int, only_clear: bool) -> list[list[Showing]]:
    """Returns inputs: for every mistake and comparison, at random, and of near neighbours.

    `only_clear` applies to the first.
    """
    picker, comparisons = HandPicker(game, seed), comparisons_of(game)
    aimed = matchups_coverage(game, [], seed, by_winners=True, only_clear=only_clear).added
    for pairs in comparisons.examples(only_clear).values():
        aimed += [*pairs[::2], *(pair[::-1] for pair in pairs[1::2])]
    at_random = [[picker.matchup() for _ in range(count)] for count in _RANDOM_LINES]
    ladder, sample = comparisons.ladder, picker.random.sample
    steps = range(len(ladder) - 1)
    starts = sample(steps, min(len(steps), _NEIGHBOURS))
    near = (comparisons.dealt(sample(ladder[at : at + 2], 2)) for at in starts)
    neighbours: list[Showing] = [pair for pair in near if pair]
    return [each for each in (aimed, *at_random, neighbours) if each]
