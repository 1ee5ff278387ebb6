"""Makes files of bids: a series for `check` to run a program on, and handouts for a class.

A *bid* is a line with a hand and an amount, as in Camel Cards. A file's *total* is the sum of each
hand's rank times its amount. `Solver(game)` models a right program, which gives that total.

Every file serves all the parts of a puzzle at once, so the functions take `parts`, the game of each
part. No two hands of a file tie in any part, since programs may rank equal hands either way.

A file is *complete* if each likely mistake changes its total, and each of the rule's comparisons,
such as `full house against three of a kind`, is decided by two hands that are neighbours in rank.
A handout starts from a *core* of hands that is complete. Random hands fill it up. For each
student it is then shuffled and given random bids, so that their totals are different.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from more_itertools import chunked, unique_everseen

from handrank.cards.deck import Cards
from handrank.deals import Bid
from handrank.errors import InputError
from handrank.lookup.disk_cache import cached_on_disk
from handrank.rules.game import Game
from handrank.rules.memo import memo_of
from handrank.tutoring.inputs.comparisons import comparisons_of, examples_of
from handrank.tutoring.inputs.coverage import (
    bids_coverage,
    gaps_in,
    hands_to_show_mistakes,
    missed_by,
    too_few_lines,
)
from handrank.tutoring.inputs.random_hands import HandDealer
from handrank.tutoring.mistakes.searching import ModelKeys
from handrank.tutoring.mistakes.solver import AnyMistake, Solver

_MistakesByPart = dict[Game, list[AnyMistake]]
"""The mistakes that a complete file must catch in each part."""

_PUZZLE_LINES = 1000
"""The length of a puzzle's input. Some programs have room for no more lines."""
_RANDOM_INPUT_LINES = (5, 100, _PUZZLE_LINES, _PUZZLE_LINES)
_TRIES_FOR_A_FILE = 20
_TRIES_FOR_A_LINE = 50


# Inputs for `check`.


def bids_to_check(parts: Sequence[Game], seed: int) -> Iterator[list[Bid]]:
    """Yields inputs that are aimed at every part's comparisons and mistakes; then random ones.

    Random hands fill up each aimed input to the length of a puzzle's. The dealer's `hand` favours
    rare categories, so the last input is of uniformly random hands instead.
    """
    dealer = HandDealer(parts[0], seed)
    aimed_hands = unique_everseen(chain.from_iterable(map(_aimed_hands, parts)), key=tuple)
    aimed_files = list(chunked(aimed_hands, _PUZZLE_LINES)) or [[]]  # There is always at least one.
    for aimed in aimed_files:
        hands = aimed + [dealer.hand() for _ in range(_PUZZLE_LINES)]
        bids = _as_file(dealer, _without_ties(parts, hands)[:_PUZZLE_LINES])
        yield _with_parts_far_apart(parts, bids)
    for count in _RANDOM_INPUT_LINES:
        hands = [dealer.hand() for _ in range(count)]
        yield _as_file(dealer, _without_ties(parts, hands))
    hands = [dealer.uniform_hand() for _ in range(_PUZZLE_LINES)]
    yield _as_file(dealer, _without_ties(parts, hands))


@cached_on_disk
def _aimed_hands(part: Game) -> list[Cards]:
    """Returns hands that decide every comparison, and then more for any mistakes that they miss.

    They depend on the rule alone. The user's seed gives them their order, bids and company.
    """
    dealer = HandDealer(part, seed=0)
    hands = [hand for pairs in examples_of(part).values() for pair in pairs for hand in pair]
    bids = _as_file(dealer, _without_ties([part], hands))
    return [*hands, *hands_to_show_mistakes(dealer, bids)]


def _without_ties(parts: Sequence[Game], hands: list[Cards]) -> list[Cards]:
    """Keeps only the first of any hands that tie in some part."""
    for part in parts:
        hands = list(unique_everseen(hands, key=memo_of(part).strength))
    return hands


def _as_file(dealer: HandDealer, hands: list[Cards]) -> list[Bid]:
    """Returns the hands in a random order, with random bids."""
    return dealer.bids(dealer.random.sample(hands, len(hands)))


def _with_parts_far_apart(parts: Sequence[Game], bids: list[Bid]) -> list[Bid]:
    """Moves the highest amounts to the hands that rise most from the first part to the last.

    The parts' totals are then far apart, so a program's wrong total is likely to be nearest to the
    right total of the part that it was written for.
    """
    if len(parts) == 1:
        return bids
    first_rank = {line: rank for rank, line in enumerate(Solver(parts[0]).order(bids))}
    last_rank = {line: rank for rank, line in enumerate(Solver(parts[-1]).order(bids))}

    def rise_then_amount(line: int) -> tuple[int, int]:
        return last_rank[line] - first_rank[line], bids[line].amount

    lines = sorted(range(len(bids)), key=rise_then_amount)
    amounts = sorted(bid.amount for bid in bids)
    new_amount = dict(zip(lines, amounts, strict=True))
    return [Bid(bid.cards, new_amount[line]) for line, bid in enumerate(bids)]


# Handouts for `generate`.


def bids_to_hand_out(
    parts: Sequence[Game], lines: int | None, usual_lines: int, seed: int
) -> Iterator[list[Bid]]:
    """Yields complete files of bids, without end.

    Each has exactly `lines` lines if that is given, and otherwise as near to `usual_lines` as the
    game allows.
    """
    dealer = HandDealer(parts[0], seed)
    core, mistakes = _find_core(parts, seed)
    if lines and lines < len(core):
        core = _prune(core, mistakes, lines)
    core_hands = [bid.cards for bid in core]
    hands = _fill_up(parts, core_hands, lines or usual_lines, dealer)
    if lines and len(hands) < lines:
        raise InputError(
            f"{parts[0].name} has too few different hands; expected at most about"
            f" {len(hands):,} lines"
        )
    # Judging hands with every mistake is most of the work, so the files share their hands.
    keys = {part: ModelKeys(part, hands) for part in parts}
    if any(gaps_in(part, _as_file(dealer, hands)) for part in parts):
        raise _no_complete_file(parts[0])
    while True:
        yield _complete_file(dealer, hands, mistakes, keys)


def _find_core(parts: Sequence[Game], seed: int) -> tuple[list[Bid], _MistakesByPart]:
    """Returns bids that are complete for every part, and the mistakes that they catch in each.

    What is added for one part may come between two hands that another needs side by side, so this
    may take several tries.
    """
    bids: list[Bid] = []
    mistakes: _MistakesByPart = {part: [] for part in parts}
    for attempt in range(_TRIES_FOR_A_FILE):
        for part in parts:
            coverage = bids_coverage(part, bids, seed + attempt)
            catchable = coverage.caught + coverage.missed
            mistakes[part] = list(dict.fromkeys(mistakes[part] + catchable))
            bids += coverage.added  # These are the lines that would complete the file in this part.
        for part in parts:  # A hand added for one part may tie with another hand in this one.
            by_strength = {Solver(part).strength(bid.cards): bid for bid in bids}
            bids = list(by_strength.values())
        if _is_complete(bids, mistakes):
            break
    return bids, mistakes


def _is_complete(bids: list[Bid], mistakes: _MistakesByPart) -> bool:
    """Whether a file decides every comparison, and catches these mistakes, in every part."""
    if any(gaps_in(part, bids) for part in mistakes):
        return False
    return not any(missed_by(part, bids, mistakes[part]) for part in mistakes)


def _prune(core: list[Bid], mistakes: _MistakesByPart, lines: int) -> list[Bid]:
    """Shortens the core to `lines` bids, by dropping those that it is still complete without.

    It raises `InputError` if too few can be dropped.
    """
    kept = core
    for dropped in core:
        fewer = [bid for bid in kept if bid != dropped]
        if _is_complete(fewer, mistakes):
            kept = fewer
        if len(kept) <= lines:
            return kept
    raise too_few_lines(lines, len(kept))


def _fill_up(
    parts: Sequence[Game], core: list[Cards], lines: int, dealer: HandDealer
) -> list[Cards]:
    """Adds random hands to the core, until there are `lines` or the tries run out.

    No new hand may tie, or separate two neighbours that decide a comparison.
    """
    hands = core.copy()
    orders = [_RankOrder(part, core) for part in parts]
    for attempt in range(lines * _TRIES_FOR_A_LINE):
        if len(hands) >= lines:
            break
        # Hands that favour rare categories alternate with uniformly random ones.
        hand = dealer.hand() if attempt % 2 else dealer.uniform_hand()
        if all(order.has_room_for(hand) for order in orders):
            hands.append(hand)
            for order in orders:
                order.add(hand)
    return hands


class _RankOrder:
    """A file's hands as one part ranks them, which tells where another hand may go."""

    def __init__(self, game: Game, core: list[Cards]) -> None:
        self._strength_of = Solver(game).strength
        ranked_core = sorted(core, key=self._strength_of)
        self._core_strengths = [self._strength_of(hand) for hand in ranked_core]
        self._taken_strengths = set(self._core_strengths)
        # One pair of neighbours is enough for each comparison, so only its last pair is protected.
        # A pair's place is the index of its stronger hand.
        place_of_comparison = {}
        for place, pair in enumerate(pairwise(ranked_core), 1):
            for comparison in comparisons_of(game).decided_by(pair):
                place_of_comparison[comparison] = place
        self._closed_places = set(place_of_comparison.values())
        """The indexes in `_core_strengths` just before which no hand may go."""

    def has_room_for(self, hand: Cards) -> bool:
        """Whether a hand neither ties, nor comes between two that a comparison depends on."""
        strength = self._strength_of(hand)
        place = bisect_left(self._core_strengths, strength)
        return strength not in self._taken_strengths and place not in self._closed_places

    def add(self, hand: Cards) -> None:
        """Records a hand that has joined the file, so that no later hand may tie with it."""
        self._taken_strengths.add(self._strength_of(hand))


def _complete_file(
    dealer: HandDealer, hands: list[Cards], mistakes: _MistakesByPart, keys: dict[Game, ModelKeys]
) -> list[Bid]:
    """Shuffles the hands and gives them bids, until the file catches every mistake.

    With some amounts, a mistake's effects cancel out in the total. Other amounts will show it.
    """
    for _ in range(_TRIES_FOR_A_FILE):
        bids = _as_file(dealer, hands)
        if not any(missed_by(part, bids, mistakes[part], keys[part]) for part in mistakes):
            return bids
    raise _no_complete_file(dealer.game)


def _no_complete_file(game: Game) -> InputError:
    return InputError(f"no complete input was found for {game.name}; try another seed")
