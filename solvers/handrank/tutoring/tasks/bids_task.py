"""Defines the task of Camel Cards: rank a file's hands, and print the sum of rank times bid.

The program prints only that total, but well-chosen bids make it reveal every rank. Take three
hands with the bids 1 + 1, 1 + 4 and 1 + 16. The 1s add 1 + 2 + 3 = 6, whatever the order. If the
program prints 45, the other 39 is 213 in base 4, whose digits from the right are the hands' ranks:
3, 1 and 2.

A *program* is someone's real code, which `ask` runs on some bids to get its answer. A `Solver` is a
model of one, with any known mistakes that it is given. The puzzle's *parts* rank the same bids by
different games, and a program may print a total for any of them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, pairwise, permutations, starmap
from threading import Lock
from typing import NamedTuple, Self

from more_itertools import all_unique, chunked

from handrank.cards.deck import Cards
from handrank.deals import Bid, Bids
from handrank.errors import ignore
from handrank.judging.bids import rank_bids
from handrank.rules.game import Game, cached_in_game
from handrank.tutoring.inputs.bids import bids_to_check, bids_to_hand_out
from handrank.tutoring.inputs.coverage import Coverage, bids_coverage
from handrank.tutoring.mistakes.families import family_members_of
from handrank.tutoring.mistakes.searching import BidTotals
from handrank.tutoring.mistakes.solver import (
    TIE_RULES,
    AnyMistake,
    MatchupHands,
    Solver,
    hand_text,
    mistakes_of,
)
from handrank.tutoring.output.totals import NumberPlace, numbers_in, total_at, totals_by_part
from handrank.tutoring.tasks.task import Answered, Ask, ModelTotals, Proof, Task

_TOTAL_LIMIT = 1 << 31
"""A question's total stays below this, so that it fits in a program's 32-bit integers."""
_MOST_LINES_PERMUTED = 6
"""For a longer input there are too many orders to try, so any total is taken to be possible."""
_PAIRS_TO_TELL_PARTS = 3
"""How many pairs of hands a program is asked about, to learn which part it is for."""

_FrozenBids = tuple[tuple[Cards, int], ...]
"""The cards and amount of each bid, in a form that can be a cache's key."""


class BidsTask(Task[Bid]):
    """The task of totalling a file of bids."""

    wanted_output = "its total, as a whole number"
    tie_rules = TIE_RULES
    has_distinctive_total = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._total_place: NumberPlace | None = None
        """Where in its output the program prints the total, once that is known."""
        self._searching = Lock()
        """A lock that all copies of the task share, so that only one of `grade`'s threads works out
        the totals that known mistakes give."""

    def line(self, item: Bid) -> str:
        """Returns a bid as a line of input, such as `Q7Q72 140`."""
        return f"{hand_text(self.game, tuple(item.cards))} {item.amount}"

    def hands_in(self, items: Sequence[Bid]) -> list[Cards]:
        return [bid.cards for bid in items]

    def total(self, items: Sequence[Bid]) -> int:
        """Returns the right sum of each hand's rank times its bid."""
        return _right_total(self.game, _freeze(items))

    def coverage(self, items: Sequence[Bid]) -> Coverage:
        """Returns the mistakes that a test file catches and misses, and the bids that it lacks."""
        return bids_coverage(self.game, items)

    def handouts(self, parts: Sequence[Game], lines: int | None, seed: int) -> Iterator[list[Bid]]:
        """Yields an input for each student, without end. Every likely mistake changes its total."""
        return bids_to_hand_out(parts, lines, self.usual_lines, seed)

    def total_name(self, part: int) -> str:
        """Returns the heading of a part's column in an answer key: `part1` for the index 0."""
        return f"part{part + 1}"

    def model_totals(self, items: Sequence[Bid]) -> ModelTotals:
        """Returns a function that quickly finds these bids' total under any given mistakes."""
        return BidTotals(self.game, items).with_mistakes

    def proof(self, items: Sequence[Bid], right: Solver, wrong: Solver) -> Proof | None:
        """Returns one or two lines that the solvers rank or total differently, if there are any.

        A mistake in parsing shows on the file's last line alone, on the first if it drops that, or
        on one whose bid it misreads.
        Any wrong order exchanges two lines that are neighbours in the right order.
        """
        reads_first_line = 0 in wrong.lines_read(len(items))
        end_line = len(items) - 1 if reads_first_line else 0
        neighbours = (sorted(pair) for pair in pairwise(right.order(items)))
        amounts = wrong.amounts_as_read(items)
        misread = ([line] for line, bid in enumerate(items) if amounts[line] != bid.amount)
        for lines in chain([[end_line]], misread, neighbours):
            bids = [items[line] for line in lines]
            wrong_total = wrong.total(bids)
            right_total = right.total(bids)
            if wrong_total != right_total or wrong.order(bids) != right.order(bids):
                wrong_ranks = self._ranks_in_words(bids, wrong)
                right_ranks = self._ranks_in_words(bids, right)
                return Proof(lines, wrong_ranks, right_ranks, wrong_total, right_total)
        return None

    def _ranks_in_words(self, bids: list[Bid], solver: Solver) -> str:
        """Says which rank a solver gives to each bid, and what amount it reads, for a proof."""
        amounts = solver.amounts_as_read(bids)
        # A mistake may drop a line, or count a blank one that is not among `bids`.
        as_read = [Bid(bid.cards, amount) for bid, amount in zip(bids, amounts, strict=False)]
        phrases = [
            f"rank {rank} for {self.line(as_read[line])}"
            for rank, line in enumerate(solver.order(bids), 1)
            if line < len(as_read)
        ]
        ranks = ", ".join(phrases) or "it counts for nothing"
        return f"{ranks}, in a file of only these lines"

    def inputs(self, parts: Sequence[Game], seed: int) -> Iterator[list[Bid]]:
        """Yields the inputs to test a program on: some aimed at mistakes, and then random ones."""
        return bids_to_check(parts, seed)

    def tasks_by_part(
        self,
        parts: Sequence[Game],
        asked: Sequence[int],
        items: Sequence[Bid],
        output: str,
        ask: Callable[[Self, Sequence[Bid]], str | None],
    ) -> dict[int, Self]:
        """Returns a task for each part to check, which knows where that part's total is printed.

        That is learnt from `output`, which the program printed for `items`. The parts to check are
        those `asked` for; or else those that it printed; or else the first. All are indexes.
        """
        right_totals = {part: self.for_game(game).total(items) for part, game in enumerate(parts)}
        printed = totals_by_part(numbers_in(output), right_totals, _plausible_totals(items))
        places = {part: total.place for part, total in printed.items() if part is not None}
        if len(asked) == 1 and len(printed) == 1:
            # The only total is for the only part asked, even if it looks like another part's.
            [total] = printed.values()
            places = {asked[0]: total.place}
        elif None in printed:  # The output doesn't show which part this total is for.
            total = printed[None]
            ask_for_total = partial(ask, self._reading_total_at(total.place, self.game))
            number = total.number or 0  # It is None if the program printed `NaN`.
            part = self._part_meant(parts, items, number, ask_for_total)
            places[part] = total.place
        to_check = asked or list(places) or [0]
        return {part: self._reading_total_at(places.get(part), parts[part]) for part in to_check}

    def _reading_total_at(self, place: NumberPlace | None, game: Game) -> Self:
        """Returns a copy of this task for a game, which looks for the total at this place."""
        task = self.for_game(game)
        task._total_place = place
        return task

    def _part_meant(self, parts: Sequence[Game], bids: Sequence[Bid], total: int, ask: Ask) -> int:
        """Returns the index of the part that a wrong total with no label is most likely for.

        That is a part in which a known mistake gives the total, with the game's own mistakes tried
        before the generic ones. If there is none, it is the part whose order the program follows.
        """
        if len(parts) == 1:
            return 0
        with self._searching:
            wrong_totals = [_wrong_totals(game, _freeze(bids)) for game in parts]
        for part, known in enumerate(wrong_totals):
            if total in known.of_mistakes:
                return part
        for part, known in enumerate(wrong_totals):
            if total in known.of_families:
                return part
        return self._part_followed(parts, bids, total, ask)

    def _part_followed(
        self, parts: Sequence[Game], bids: Sequence[Bid], total: int, ask: Ask
    ) -> int:
        """Asks a program about hands that the parts rank differently, to see which it agrees with.

        It returns that part's index. Of parts that agree equally often, it takes the one whose
        right total is nearest to `total`.
        """
        solvers = [Solver(game) for game in parts]
        hands = self.hands_in(bids)
        pairs = zip(hands[::2], hands[1::2], strict=False)
        disputed = (pair for pair in pairs if len({solver.winners(pair) for solver in solvers}) > 1)
        questions = list(islice(disputed, _PAIRS_TO_TELL_PARTS))
        signs = self.compare_pairs(questions, ask) if questions else None

        def closeness(part: int) -> tuple[int, int]:
            """Scores a part: its agreements less its disagreements, then its total's nearness."""
            solver = solvers[part]
            agreement = 0
            for pair, sign in zip(questions, signs or [], strict=False):
                first_hand_wins = solver.winners(pair) == (0,)
                agreement += sign if first_hand_wins else -sign
            return agreement, -abs(solver.total(bids) - total)

        return max(range(len(parts)), key=closeness)

    def answer_in(self, output: str, items: Sequence[Bid]) -> str | None:
        """Returns the total that a program printed for these bids, as text, or None."""
        return total_at(self._total_place, output, lambda: self.total(items))

    def expected(self, items: Sequence[Bid], like: str, solver: Solver | None = None) -> str:
        """Returns the right total as text; or if a `solver` is given, the total with its mistakes.

        `like` is the program's own answer. Equal hands may be ranked either way, so that answer is
        returned as the right one if some usual way to break ties gives it.
        """
        if solver:
            return str(solver.total(items))
        right = str(self.total(items))
        if like and like != right and self._is_from_a_tie_rule(items, like):
            return like
        return right

    def _is_from_a_tie_rule(self, bids: Sequence[Bid], answer: str) -> bool:
        """Whether some of the hands are equal, and some way to order those gives this answer."""
        if all_unique(map(Solver(self.game).strength, self.hands_in(bids))):
            return False
        return any(str(Solver(self.game, ties=rule).total(bids)) == answer for rule in TIE_RULES)

    def compare_pairs(self, pairs: Sequence[MatchupHands], ask: Ask) -> list[int] | None:
        """Finds how a program ranks each pair: 1 if its first hand is higher, -1 if lower, or 0.

        It asks for all the hands' ranks twice. The second time the file is reversed, so hands that
        the program takes for equal change places, and get 0. The result is None if the program's
        totals fit no ranking.
        """
        hands = list(dict.fromkeys(tuple(hand) for pair in pairs for hand in pair))
        forward = _ask_for_ranks(hands, ask)
        if not forward:
            return None
        backward = _ask_for_ranks(hands[::-1], ask)
        if not backward:
            return None
        signs = []
        for pair in pairs:
            first, second = map(tuple, pair)
            times_higher = sum(ranks[first] > ranks[second] for ranks in (forward, backward))
            signs.append(times_higher - 1)  # Twice gives 1, once gives 0, and never gives -1.
        return signs

    def direct_questions(self, items: Sequence[Bid]) -> Iterator[Sequence[Bid]]:
        """Yields the smallest inputs that can show how a program misranks these bids.

        Each is two bids that are neighbours in the right order, one way round or the other. Any
        wrong order exchanges at least one such pair. A lone bid is an input by itself.
        """
        if len(items) == 1:
            yield items
        ranked_bids = [items[line] for line in Solver(self.game).order(items)]
        for weak, strong in pairwise(ranked_bids):
            yield [weak, strong]
            yield [strong, weak]

    def is_from_an_order(self, answered: Answered) -> bool:
        """Whether some ranking of the bids gives the total that the program `got`.

        If none does, its fault is not in comparing hands, but in something such as parsing.
        """
        amounts = [bid.amount for bid in answered.items]
        if len(amounts) > _MOST_LINES_PERMUTED:
            return True
        return any(str(_total_in_order(order)) == answered.got for order in permutations(amounts))


def _total_in_order(amounts: Sequence[int], first_rank: int = 1) -> int:
    """Returns the total for bids whose amounts are listed from the weakest hand."""
    return sum(rank * amount for rank, amount in enumerate(amounts, first_rank))


def _plausible_totals(bids: Sequence[Bid]) -> range:
    """Returns generous bounds on a wrong total, to tell it from a program's other numbers.

    The highest total has the amounts in rising order, and every rank one too high. With evenly
    spread amounts, no ranking gives less than about half of that, so a quarter is a safe minimum.
    """
    highest = _total_in_order(sorted(bid.amount for bid in bids), first_rank=2)
    return range(highest // 4, highest + 1)


def _ask_for_ranks(hands: list[tuple[int, ...]], ask: Ask) -> dict[Cards, int] | None:
    """Returns the rank that a program gives each hand, or None if its totals fit no ranking.

    Every hand bids 1, and some also bid a power of `base`, so that their ranks are the digits of
    the total. A total can hold only a few such digits, so many hands take several runs.
    """
    base = len(hands) + 1
    digits_per_run = 1
    # The factor of 2 leaves room for what the bids of 1 add to the total.
    while digits_per_run < len(hands) and 2 * base ** (digits_per_run + 1) < _TOTAL_LIMIT:
        digits_per_run += 1
    total_of_ones = sum(range(1, base))
    ranks: dict[Cards, int] = {}
    for marked_hands in chunked(hands, digits_per_run):
        extra_bid = {hand: base**power for power, hand in enumerate(marked_hands)}
        answer = ask([Bid(hand, 1 + extra_bid.get(hand, 0)) for hand in hands])
        if answer is None or not answer.isdigit():
            return None
        packed_ranks = int(answer) - total_of_ones
        if not 0 < packed_ranks < base ** len(marked_hands):
            return None
        for hand in marked_hands:
            ranks[hand] = packed_ranks // extra_bid[hand] % base
        if 0 in ranks.values():  # Ranks start at 1.
            return None
    return ranks if all_unique(ranks.values()) else None


# All the programs of a class get the same inputs, so the functions below keep their results.


def _freeze(bids: Sequence[Bid]) -> _FrozenBids:
    return tuple([(tuple(cards), amount) for cards, amount in bids])


@cached_in_game(128)
def _right_total(game: Game, bids: _FrozenBids) -> int:
    """Returns the total that `solve` gives for these bids, without its notes on ties."""
    return rank_bids(game, Bids.of(starmap(Bid, bids)), ignore).total


class _WrongTotals(NamedTuple):
    """The totals that one file gets from the model solvers that have a single mistake."""

    of_mistakes: set[int]
    """The totals from the game's listed mistakes, which are few and so the better evidence."""
    of_families: set[int]
    """The totals from the many members of the families."""


@cached_in_game(1)
def _wrong_totals(game: Game, bids: _FrozenBids) -> _WrongTotals:
    """Returns every total that a single known mistake gives for these bids."""
    model = BidTotals(game, list(starmap(Bid, bids)))

    def totals_of(mistakes: Sequence[AnyMistake]) -> set[int]:
        return {total for mistake in mistakes for _, total in model.with_mistakes((mistake,))}

    return _WrongTotals(totals_of(mistakes_of(game)), totals_of(family_members_of(game)))
