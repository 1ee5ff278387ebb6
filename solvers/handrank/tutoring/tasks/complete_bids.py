"""Files of bids to hand out, which hide no known mistake."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from handrank.cards.deck import Cards
from handrank.deals import Bid
from handrank.errors import InputError
from handrank.rules.evaluator import Strength
from handrank.rules.game import Game
from handrank.tutoring.inputs.comparisons import comparisons_of
from handrank.tutoring.inputs.coverage import bids_coverage, gaps_in, missed_by
from handrank.tutoring.inputs.picking import HandPicker
from handrank.tutoring.mistakes.solver import AnyMistake, Solver
from handrank.tutoring.tasks.task import too_few_lines

_ROUNDS, _TRIES_FOR_A_LINE = 20, 50


def complete_bids(
    parts: Sequence[Game], lines: int | None, usual_lines: int, seed: int
) -> Iterator[list[Bid]]:
    """Each file has the hands that make it complete, among random ones. No two hands tie."""
    picker, (core, mistakes) = HandPicker(parts[0], seed), _core(parts, seed)
    if lines and lines < len(core):
        core = _pruned(core, mistakes, lines)
    while True:
        hands = _filled(parts, [bid.cards for bid in core], lines or usual_lines, picker)
        if lines and len(hands) < lines:
            raise InputError(
                f"{parts[0].name} has too few different hands; expected at most about"
                f" {len(hands):,} lines"
            )
        # A mistake's effects may cancel out in the total, but then other bids will show it.
        files = (picker.bids(picker.random.sample(hands, len(hands))) for _ in range(_ROUNDS))
        if not (bids := next((each for each in files if _is_complete(each, mistakes)), None)):
            raise InputError(f"no complete input was found for {parts[0].name}; try another seed")
        yield bids


def _core(parts: Sequence[Game], seed: int) -> tuple[list[Bid], dict[Game, list[AnyMistake]]]:
    """Returns bids that are complete for every part, and the mistakes that they show in each."""
    bids, mistakes = list[Bid](), dict[Game, list[AnyMistake]]()
    # What is added for one part may come between two hands that another needs side by side.
    for attempt in range(_ROUNDS):
        for part in parts:
            found = bids_coverage(part, bids, seed + attempt)
            mistakes[part] = list(
                dict.fromkeys(mistakes.get(part, []) + found.caught + found.missed)
            )
            bids += found.added
        for part in parts:
            bids = list({Solver(part).strength(bid.cards): bid for bid in bids}.values())
        if _is_complete(bids, mistakes):
            break
    return bids, mistakes


def _is_complete(bids: list[Bid], mistakes: dict[Game, list[AnyMistake]]) -> bool:
    if any(gaps_in(part, bids) for part in mistakes):
        return False
    return not any(missed_by(part, bids, each) for part, each in mistakes.items())


def _pruned(bids: list[Bid], mistakes: dict[Game, list[AnyMistake]], lines: int) -> list[Bid]:
    for bid in bids:
        if len(bids) > lines and _is_complete(fewer := [it for it in bids if it != bid], mistakes):
            bids = fewer
    if len(bids) > lines:
        raise too_few_lines(lines, len(bids))
    return bids


def _filled(
    parts: Sequence[Game], core: list[Cards], lines: int, picker: HandPicker
) -> list[Cards]:
    """Adds random hands, but none that ties, or parts two neighbours that decide a comparison."""
    hands, orders = core.copy(), [_Order(part, core) for part in parts]
    for tried in range(lines * _TRIES_FOR_A_LINE):
        if len(hands) >= lines:
            break
        hand = picker.hand() if tried % 2 else picker.any_hand()
        if all(order.has_room_for(hand) for order in orders):
            hands.append(hand)
            for order in orders:
                order.taken.add(order.strength(hand))
    return hands


class _Order:
    """Some hands in the order of one part."""

    def __init__(self, game: Game, core: list[Cards]) -> None:
        self.strength, ordered = Solver(game).strength, sorted(core, key=Solver(game).strength)
        self._strengths = list(map(self.strength, ordered))
        self.taken: set[Strength] = set(self._strengths)
        deciding = {
            comparison: index
            for index, pair in enumerate(pairwise(ordered), 1)
            for comparison in comparisons_of(game).decided_by(pair)
        }
        self._closed = set(deciding.values())
        """The indexes before which no hand may go."""

    def has_room_for(self, hand: Cards) -> bool:
        strength = self.strength(hand)
        is_closed = bisect_left(self._strengths, strength) in self._closed
        return strength not in self.taken and not is_closed
