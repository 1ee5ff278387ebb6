"""Finds the answers that thousands of model solvers give for one file, with NumPy.

A model `Solver` imitates someone's program, with the mistakes that it is given. Running each over a
thousand hands would take minutes. So the hands are judged once, and their strengths are kept as
*columns*: an array of every hand's *rung* (its category's number, from 0 for the weakest), and an
array for each digit of the tiebreak. For the Camel Cards hands 44T28, Q7Q72 and 9J9A9:

    rungs         1   2   3
    1st digits    4  12   9
    2nd digits    4   7  11    and so on

Each kind of mistake then costs little:

- A `FamilyMember` is a mistake that any game has, such as a wrong order of the categories. Most are
  arithmetic on whole columns. But if one replaces cards, every hand is judged again.
- A `Mistake` is written by hand. Its `sees` changes each *reading* of a hand (one choice of its
  cards, as the solver sees them), and then its `keeps` changes the best reading. It is run over the
  hands once, and the few that it changes are written over the right columns. For a pair of them,
  usually only the hands that the earlier one changes are judged again.

The columns are packed into one sort key for each hand. Sorting the keys gives the total of a file
of bids, which is the sum of each hand's rank times its bid. Comparing them gives the number of
matchups that the first hand wins.

>>> from handrank import registry
>>> camel = registry.find("camel")
>>> def bid(hand, amount):
...     return Bid([camel.deck.codes[card] for card in hand], amount)
>>> totals = BidTotals(camel, [bid("44T28", 1), bid("Q7Q72", 10), bid("9J9A9", 100)])
>>> [total for solver, total in totals.with_mistakes(())]
[321]
>>> by_name = {mistake.name: mistake for mistake in mistakes_of(camel)}
>>> [total for solver, total in totals.with_mistakes((by_name["two-pair-as-three"],))]
[231]
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations, zip_longest

import numpy as np

from handrank.cards.deck import Cards
from handrank.deals import Bid
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import sort_keys_of
from handrank.rules.evaluator import Strength
from handrank.rules.faults import running_plugin
from handrank.rules.game import Game
from handrank.rules.mistakes import Mistake
from handrank.tutoring.mistakes.families import FamilyMember
from handrank.tutoring.mistakes.parsing_mistakes import DROPPED_LINES
from handrank.tutoring.mistakes.readings import (
    BestReading,
    Readings,
    apply_keeps,
    best_reading,
    readings_of,
)
from handrank.tutoring.mistakes.solver import (
    FILE_ORDER,
    IN_A_MISTAKE,
    TIE_RULES,
    AnyMistake,
    MatchupHands,
    Solver,
    changes_readings,
    mistakes_of,
    tie_keys,
)
from handrank.tutoring.mistakes.tiebreaks import LARGEST_DIGIT, digits_of

Mistakes = tuple[AnyMistake, ...]
"""The mistakes of one model solver: usually one, or a pair."""
_ChangedHands = dict[int, BestReading]
"""The hands that a mistake changes, by their indexes."""

_MISSING_DIGIT = -LARGEST_DIGIT
"""What pads a tiebreak that is shorter than others. It is low, as a shorter tuple sorts first."""
_SAFE_BITS = 62
"""A number of this many bits fits in NumPy's `int64`, with room to spare."""
_WIDEST_COLUMN = 1 << 40
"""A column whose values span this much is renumbered, so that packing it can't overflow."""


def mistake_pairs(game: Game, members: list[FamilyMember]) -> list[Mistakes]:
    """Returns the pairs to try when no single mistake explains an answer.

    They are drawn from the game's own mistakes and these `members`. Two that share a name are
    variants of one mistake, so they are not paired.
    """
    mistakes: list[AnyMistake] = [*mistakes_of(game), *members]
    return [
        (first, second) for first, second in combinations(mistakes, 2) if first.name != second.name
    ]


class BidTotals:
    """Finds the total that any model solver gives for one file of bids."""

    def __init__(self, game: Game, bids: Sequence[Bid], keys: "ModelKeys | None" = None) -> None:
        """Prepares for a file. `keys` for the same hands, in any order, save judging them again."""
        self._game = game
        self._bids = bids
        hands = [bid.cards for bid in bids]
        self._keys = keys or ModelKeys(game, hands)
        self._key_of_line = self._keys.indexes_of(hands)
        self._tie_order = cache(self._find_tie_order)
        amounts = [bid.amount for bid in bids]
        # If a total might overflow, the array holds Python's integers, which can't.
        total_bound = max(amounts) * len(amounts) ** 2
        self._amounts = np.array(amounts, np.int64 if total_bound < 1 << _SAFE_BITS else object)

    def with_mistakes(self, mistakes: Mistakes) -> Iterator[tuple[Solver, int]]:
        """Yields a solver that has these mistakes, and its total.

        That solver leaves equal hands in the file's order. If the mistakes cause new ties, the
        total depends on how they are broken, so a solver follows for each of the other `TIE_RULES`.
        """
        keys = self._keys.with_mistakes(mistakes).take(self._key_of_line)
        order, tie_count = _sort_keys(keys, self._tie_order(FILE_ORDER))
        has_new_ties = bool(mistakes) and tie_count > self._right_tie_count
        changes_order = any(isinstance(mistake, Mistake) and mistake.ranks for mistake in mistakes)
        changes_bids = any(
            isinstance(mistake, Mistake) and (mistake.bids or mistake.reads_bid)
            for mistake in mistakes
        )
        for rule in TIE_RULES:  # The first is `FILE_ORDER`, for which `order` is ready.
            solver = Solver(self._game, mistakes, rule)
            if rule != FILE_ORDER:
                order, _ = _sort_keys(keys, self._tie_order(rule))
            amounts = self._amounts
            # A `Mistake` may change the sorted lines (by its `ranks`) or the amounts (by its
            # `bids`). Both take lists, which are slow to make, so each is skipped if unused.
            if changes_order:
                order = np.array(solver.reorder(order.tolist()), int)
            if changes_bids:
                amounts = np.array(solver.amounts_as_read(self._bids), amounts.dtype)
            ranks = np.arange(1, len(order) + 1)
            yield solver, int(amounts.take(order) @ ranks)
            if not has_new_ties:
                return

    @cached_property
    def _right_tie_count(self) -> int:
        """How many hands tie with an earlier one, when no mistake is made."""
        right_keys = self._keys.with_mistakes(())
        return len(right_keys) - len(np.unique(right_keys))

    def _find_tie_order(self, rule: str) -> Array:
        """Returns the bids' indexes, sorted by a tie rule alone, such as by their amounts."""
        keys = tie_keys(self._game, self._bids, rule)
        return np.array(sorted(range(len(keys)), key=keys.__getitem__))


def _sort_keys(keys: Array, tie_order: Array) -> tuple[Array, int]:
    """Returns the keys' indexes from the lowest key, and how many keys equal the one before.

    Equal keys come in the order that their indexes have in `tie_order`. Each key's position there
    is packed into its low bits, since NumPy's `sort` is ten times as fast as a stable `argsort`.

    >>> order, tie_count = _sort_keys(np.array([7, 3, 7]), tie_order=np.array([2, 1, 0]))
    >>> order.tolist(), tie_count
    ([1, 2, 0], 1)
    """
    position_bits = len(keys).bit_length()
    position_mask = (1 << position_bits) - 1
    if int(keys.max()).bit_length() + position_bits > _SAFE_BITS:
        keys = _renumber(keys)  # This makes room for the positions.
    packed = np.sort((keys.take(tie_order) << position_bits) | np.arange(len(keys)))
    # Two neighbours have the same key if they differ only in the bits of their positions.
    tie_count = np.count_nonzero((packed[1:] ^ packed[:-1]) <= position_mask)
    return tie_order.take(packed & position_mask), int(tie_count)


class WinCounts:
    """Finds how many of a file's matchups any model solver gives to the first hand."""

    def __init__(self, game: Game, matchups: Sequence[MatchupHands]) -> None:
        self._game = game
        self._keys = ModelKeys(game, [hand for hands in matchups for hand in hands])
        self._starts = np.cumsum([0] + [len(hands) for hands in matchups[:-1]])
        """The index of each matchup's first hand, among all the hands."""

    def with_mistakes(self, mistakes: Mistakes) -> Iterator[tuple[Solver, int]]:
        """Yields the one solver that has these mistakes, and its count. A tie is not a win."""
        keys = self._keys.with_mistakes(mistakes)
        first_keys = keys[self._starts]
        # Once the first hands' keys are the lowest, each matchup's maximum is its best opponent's.
        keys[self._starts] = -1
        is_won = first_keys > np.maximum.reduceat(keys, self._starts)
        solver = Solver(self._game, mistakes)
        if any(mistake in DROPPED_LINES for mistake in mistakes):
            is_won = is_won[solver.lines_read(len(is_won))]
        yield solver, int(is_won.sum())


class ModelKeys:
    """Finds the sort keys that any model solver gives to a fixed list of hands."""

    def __init__(self, game: Game, hands: Sequence[Cards]) -> None:
        self._game = game
        self._hands = hands
        # These three remember their results for as long as this object lives.
        self._columns = cache(self._find_columns)
        self._changed_hands = cache(self._find_changed_hands)
        self._row = cache(self._find_row)

    def indexes_of(self, hands: Iterable[Cards]) -> Array:
        """Returns where each of some hands is among the keys."""
        index_of = {tuple(hand): index for index, hand in enumerate(self._hands)}
        return np.array([index_of[tuple(hand)] for hand in hands], int)

    def with_mistakes(self, mistakes: Mistakes) -> Array:
        """Returns a new array with a key for each hand, as a solver with these mistakes ranks it.

        The keys are numbers from 0. A higher key wins, and equal keys tie.
        """
        in_judging = tuple(filter(_needs_judging_again, mistakes))
        if len(in_judging) < 2:
            rungs, *digits = self._columns(in_judging)
        else:  # A pair's columns are used only once, so they aren't worth their memory.
            rungs, *digits = self._find_columns(in_judging)
        for mistake in mistakes:
            if isinstance(mistake, FamilyMember) and mistake.change_strength:
                rungs, digits = mistake.change_strength(rungs, digits)
        return sort_keys_of(_shift_to_zero(column) for column in (rungs, *digits))

    def _find_columns(self, mistakes: Mistakes) -> list[Array]:
        """Returns the column of rungs, and one for each digit, for hands judged with `mistakes`.

        Every `sees` is applied before any `keeps`, so of two `Mistake`s, one usually acts wholly
        before the other. That, like a single `Mistake`, has a shortcut. In any other case, a
        `Solver` judges every hand.
        """
        # An error in a mistake's own code is reported as a fault of its ruleset.
        with running_plugin(self._game.ruleset._defined_at, IN_A_MISTAKE):
            match mistakes:
                case [Mistake() as only]:
                    return self._overwrite(self._columns(()), self._changed_hands(only))
                case [Mistake() as first, Mistake() as second]:
                    second_starts_before_first_ends = first.keeps and second.sees
                    if not second_starts_before_first_ends:
                        return self._columns_in_turn(earlier=first, later=second)
                    second_ends_before_first_starts = not first.sees and not second.keeps
                    if second_ends_before_first_starts:
                        return self._columns_in_turn(earlier=second, later=first)
        solver = Solver(self._game, mistakes)
        return self._as_columns(map(solver.strength, self._hands))

    def _find_changed_hands(self, mistake: Mistake) -> _ChangedHands:
        """Returns the best reading of each hand that a mistake changes, when it acts alone."""
        game = self._game
        alone = [mistake]
        bests: Iterable[BestReading]
        if mistake.sees:
            bests = (best_reading(game, readings, alone) for readings in self._readings)
        else:
            bests = self._right_bests
        if mistake.keeps:
            bests = (apply_keeps(game, best, alone) for best in bests)
        return {index: best for index, best in enumerate(bests) if best.is_changed}

    def _columns_in_turn(self, earlier: Mistake, later: Mistake) -> list[Array]:
        """Returns the columns for two mistakes, of which `earlier` acts wholly before `later`.

        Only the hands that `earlier` changes are judged. The rest are as with `later` alone.
        """
        game = self._game
        both = (earlier, later)
        only_later = (later,)
        changed = {}
        for index, best in self._changed_hands(earlier).items():
            if later.sees:  # Another choice of cards may then be the best.
                new_best = best_reading(game, self._readings[index], both)
                changed[index] = apply_keeps(game, new_best, both)
            else:
                changed[index] = apply_keeps(game, best, only_later)
        return self._overwrite(self._columns(only_later), changed)

    @cached_property
    def _readings(self) -> list[Readings]:
        """The right readings of each hand."""
        return [readings_of(self._game, tuple(hand)) for hand in self._hands]

    @cached_property
    def _right_bests(self) -> list[BestReading]:
        """The best reading of each hand, with no mistake."""
        return [best_reading(self._game, readings, ()) for readings in self._readings]

    def _overwrite(self, columns: list[Array], changed: _ChangedHands) -> list[Array]:
        """Returns a copy of the columns, with the changed hands' strengths written in."""
        indexes = np.fromiter(changed, int)
        changed_columns = self._as_columns(best.strength for best in changed.values())
        new_columns = []
        # A mistake may lengthen or shorten a tiebreak, so either list may have more columns.
        for old_values, new_values in zip_longest(columns, changed_columns):
            if old_values is None:
                old_values = np.full(len(self._hands), _MISSING_DIGIT)
            if new_values is None:
                new_values = _MISSING_DIGIT
            # This copies the column, into a type that can hold the new values too.
            column = old_values.astype(np.result_type(old_values, new_values))
            column[indexes] = new_values
            new_columns.append(column)
        return new_columns

    def _as_columns(self, strengths: Iterable[Strength]) -> list[Array]:
        """Returns an array of the strengths' rungs, and one for each digit of their tiebreaks."""
        rows = map(self._row, strengths)
        return [np.array(column) for column in zip_longest(*rows, fillvalue=_MISSING_DIGIT)]

    def _find_row(self, strength: Strength) -> tuple[int, ...]:
        """Returns a strength's rung, followed by its digits."""
        rung, tiebreak = strength
        return rung, *digits_of(self._game, tiebreak)


def _needs_judging_again(mistake: AnyMistake) -> bool:
    """Whether a mistake changes the cards or their readings, which arithmetic on columns can't."""
    if isinstance(mistake, FamilyMember):
        return bool(mistake.replacement_cards)
    return changes_readings(mistake)


def _shift_to_zero(column: Array) -> Array:
    """Returns numbers from 0 that sort as the column does, small enough for `sort_keys_of`."""
    lowest = column.min()
    # NumPy uses the type `object` for integers that are too large for its own types.
    if column.dtype == object or int(column.max()) - int(lowest) >= _WIDEST_COLUMN:
        return _renumber(column)
    shifted: Array = column - lowest
    return shifted


def _renumber(values: Array) -> Array:
    """Replaces the lowest of the values by 0, the next by 1, and so on."""
    _, numbers = np.unique(values, return_inverse=True)
    return numbers
