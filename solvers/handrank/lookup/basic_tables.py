"""Filling the basic lookup tables, by asking the rule about every kind of hand.

The rule is first shown each *outline*: a hand's sorted symbols (its ranks, with `*` for a wild
card), and whether it is a flush. Asked about 2-7-K-A-A with no flush, poker's rule answers "a pair,
(14, 14, 13, 7, 2)". It was shown no suits, so that holds for all 384 such hands, and is one entry.

A rule that breaks ties by the suit of the top card is stopped when it reads `shape.suits`. Its
outline then goes to `suited_hands.py`, and gets a *row* of entries: one for each *pattern*, or way
to give the cards suits. A rule that reads the order dealt goes to `orders.py` instead.

The *basic* tables judge one *choice*: the cards that play, such as five of seven. They come from a
*seat* (a player's own cards) and the board. An *entry* is a strength's number: the higher wins, and
0 is for cards that fit no category. `strength_tables.py` describes the arrays that result.
"""

from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from handrank.cards.spelling import WILD
from handrank.feedback import Progress, listener, with_progress
from handrank.lookup import multisets
from handrank.lookup.disk_cache import cached_on_disk
from handrank.lookup.limits import (
    BUILDING_TABLES,
    MAX_ENTRIES,
    MAX_OUTLINES,
    MAX_PATTERNS,
    MAX_PATTERNS_IN_ALL,
    MAX_QUESTIONS,
    MAX_WIDTH,
    TooLargeError,
)
from handrank.lookup.multisets import Array
from handrank.lookup.numbering import Numbering
from handrank.lookup.orders import lookup_by_order
from handrank.lookup.strength_tables import (
    ChoiceKind,
    Lookup,
    StrengthTables,
    choices_by_kind,
    symbol_codes_of,
)
from handrank.lookup.suited_hands import SuitedHands, WayToPlay, best_by_pattern
from handrank.rules.choices import can_be_judged
from handrank.rules.evaluator import NOTHING, Play, best_play
from handrank.rules.game import Game
from handrank.rules.memo import memo_of, outlines
from handrank.rules.shape import HiddenFactError

_CASES_FOR_AN_ESTIMATE = 100
"""How many cases are asked about before the total number of questions is estimated."""


class Case(NamedTuple):
    """The hands that have one index in the basic tables: an outline, split by seat and board."""

    symbols: str
    """The seat's symbols, sorted, and then the board's, sorted."""
    flush: bool
    shared: int
    """How many of the symbols are the board's. It is 0 unless the rule tells those apart."""


@cached_on_disk
def lookup_of(game: Game) -> Lookup | None:
    """Returns the game's basic tables, or None if its rule must be run on each hand instead."""
    deck = game.deck
    kinds = _kinds_of_choices(game)
    largest = max(kind.size for kind in kinds)
    if largest > MAX_WIDTH or multisets.count(len(deck.symbol_counts()), largest) > MAX_OUTLINES:
        return None
    if deck.wild and deck.suits and any(kind.shared for kind in kinds):
        return None  # `SuitedHands` can't tell the board's wild cards from the seat's.
    try:
        if game.ordered and not memo_of(game).needs_only_outlines:
            # The rule reads the order dealt. That can be looked up for only one kind of choice.
            return lookup_by_order(game) if kinds == {ChoiceKind(game.size)} else None
        return _lookup_by_outline(game, kinds)
    except (TooLargeError, HiddenFactError):
        # A `HiddenFactError` gets this far if the rule reads a fact that the arrays can't hold.
        return None


def _kinds_of_choices(game: Game) -> set[ChoiceKind]:
    """Returns every kind of choice that the game's hands may play. Each needs its own arrays.

    A choice's *kind* is its number of cards, and how many of them are the board's.
    """
    if game.plays_any:  # Any `size` cards may play, so all choices are of one kind.
        return {ChoiceKind(game.size)}
    kinds = set(choices_by_kind(game, game.dealt_size, game.board))
    for size in game.whole_sizes:
        if size < game.size:  # The game allows short hands, which play as they are.
            kinds.update(choices_by_kind(game, size, board=0))
    if game.tells_sides:
        # The rule tells the seat's cards from the board's, so each size of seat may add kinds.
        for size in game.hole:
            if can_be_judged(game, size, game.board):
                kinds.update(choices_by_kind(game, size, game.board))
    return kinds


def _lookup_by_outline(game: Game, kinds: set[ChoiceKind]) -> Lookup:
    """Asks the rule about every case, numbers its answers, and lays them out in arrays."""
    cases = _every_case(game, kinds)
    plays = {case: _play_of(game, case) for case in with_progress(cases, BUILDING_TABLES)}
    numbering = Numbering()
    # A case with no play depends on suits. `NOTHING` holds its place, and gives it the entry 0.
    first_index = numbering.add(play.strength if play else NOTHING for play in plays.values())
    suited_cases = [case for case in cases if plays[case] is None]
    ways_by_case = _ask_with_suits(game, numbering, suited_cases)

    numbers, levels = numbering.finish(game)
    case_numbers = numbers[first_index : first_index + len(cases)]
    entries = dict(zip(cases, case_numbers.tolist(), strict=True))
    single_entries, rows = _entries_of_suited_cases(game, ways_by_case, numbers)
    entries.update(single_entries)

    flush_is_no_worse = all(entries[case] >= entries[_without_flush(case)] for case in cases)
    return Lookup(
        basic={kind: _basic_tables(game, kind, entries, rows, numbers.dtype) for kind in kinds},
        levels=levels,
        # Only then can a larger hand's best ranks and its best flush be looked up separately.
        liftable=flush_is_no_worse and not suited_cases and not game.tells_sides,
        # A gap is a hand that fits no category. Rows aren't searched, so any row may have one.
        has_gaps=bool(suited_cases) or 0 in entries.values(),
    )


def _every_case(game: Game, kinds: set[ChoiceKind]) -> list[Case]:
    """Lists each outline, once for each way to divide its symbols between seat and board."""
    cases = []
    for size, shared in sorted(kinds):
        for symbols, flush in outlines(game, size):
            for board in dict.fromkeys(combinations(symbols, shared)):
                own = symbols
                for symbol in board:
                    own = own.replace(symbol, "", 1)
                cases.append(Case(own + "".join(board), flush, shared))
    return cases


def _without_flush(case: Case) -> Case:
    return Case(case.symbols, flush=False, shared=case.shared)


def _play_of(game: Game, case: Case) -> Play | None:
    """Returns the best play of every hand of this case, or None if that depends on their suits."""
    deck = game.deck
    symbols = case.symbols
    if case.shared:  # An outline has the seat's and the board's symbols sorted together.
        symbols = "".join(sorted(symbols, key=deck.rank_code.__getitem__))
    play = memo_of(game).outline_play(symbols, case.flush)
    if play or deck.suits:
        return play
    # The rule tells the seat's cards from the board's. With no suits, a case is one hand, so judge
    # that hand. Any of the wild cards will do for a `*`.
    cards = [min(deck.wild) if symbol == WILD else deck.codes[symbol] for symbol in case.symbols]
    board_indexes = tuple(range(len(cards) - case.shared, len(cards)))
    return best_play(game, cards, board_indexes)


def _ask_with_suits(
    game: Game, numbering: Numbering, cases: list[Case]
) -> dict[Case, list[WayToPlay]]:
    """Asks the rule about the suits of each case, and adds its answers to the numbering.

    Returns each case's *ways to play*: one for each value of its wild cards, and with an ace high
    or low. Raises `TooLargeError` as soon as it is clear that the rule would be called too often.
    """
    _refuse_too_many_patterns(game, cases)
    suited_hands = SuitedHands(game, numbering)
    ways_by_case = {}
    # In a random order, the first few cases show how many questions there will be in all.
    shuffled = Random(0).sample(cases, len(cases))
    for done, case in enumerate(shuffled, start=1):
        ways_by_case[case] = suited_hands.ways_to_play(case.symbols, case.flush, case.shared)
        expected_questions: float = suited_hands.questions_asked
        # With wild cards, early cases ask many of the later ones' questions, so don't extrapolate.
        if not game.deck.wild:
            expected_questions *= len(cases) / done
        if done >= _CASES_FOR_AN_ESTIMATE and expected_questions > MAX_QUESTIONS:
            raise TooLargeError
        listener().progress(Progress(done / len(cases), BUILDING_TABLES))
    return ways_by_case


def _refuse_too_many_patterns(game: Game, cases: list[Case]) -> None:
    """Raises `TooLargeError` if the rows of these cases would be too long, singly or together."""
    entry_count = 0
    for case in cases:
        pattern_count = game.deck.suit_codes ** len(case.symbols)
        if not case.flush:  # A flush's row has only an entry for each suit.
            entry_count += pattern_count
        if pattern_count > MAX_PATTERNS or entry_count > MAX_PATTERNS_IN_ALL:
            raise TooLargeError


def _entries_of_suited_cases(
    game: Game, ways_by_case: dict[Case, list[WayToPlay]], numbers: Array
) -> tuple[dict[Case, int], dict[Case, bytes]]:
    """Returns the entry of each case that turned out to need only one, and the others' rows.

    `numbers` has the entry for each of the rule's answers, by its index in the numbering. A row is
    in bytes, so that equal rows can be found and shared.
    """
    single_entries = {}
    rows = {}
    distinct_rows: dict[bytes, bytes] = {}
    for case, ways in ways_by_case.items():
        if not ways:  # The rule allows no way to play its wild cards, so its entry stays 0.
            continue
        if _has_one_answer(case, ways):
            single_entries[case] = numbers[ways[0].answers.first_index]
        else:
            row = _row_of(game, case, ways, numbers).tobytes()
            rows[case] = distinct_rows.setdefault(row, row)
    bytes_in_rows = sum(map(len, distinct_rows))
    if bytes_in_rows > MAX_ENTRIES * numbers.itemsize:
        raise TooLargeError
    return single_entries, rows


def _has_one_answer(case: Case, ways: list[WayToPlay]) -> bool:
    """Whether a case needs no row, since the rule gave one answer for all its patterns.

    That happens if the rule reads which cards are the board's, but not their suits. A case with
    wild cards, or with several ways to play, always gets a row.
    """
    if len(ways) > 1 or WILD in case.symbols:
        return False
    last_answer_index = ways[0].answers.answer_of_pattern.max()
    return bool(last_answer_index == 0)


def _row_of(game: Game, case: Case, ways: list[WayToPlay], numbers: Array) -> Array:
    """Returns a case's row: an entry for each pattern, or in a flush, for each suit."""
    suit_count = game.deck.suit_codes
    wild_count = case.symbols.count(WILD)
    natural_count = len(case.symbols) - wild_count
    # This array has an axis for the suit of each natural card, which is one that isn't wild.
    by_natural_suits = best_by_pattern(ways, natural_count, suit_count, numbers)
    if case.flush:
        return np.array([by_natural_suits[(suit,) * natural_count] for suit in range(suit_count)])
    # Wild cards sort last, so they are a pattern's lowest digits, which make no difference.
    row: Array = by_natural_suits.repeat(suit_count**wild_count)
    return row


def _basic_tables(
    game: Game, kind: ChoiceKind, entries: dict[Case, int], rows: dict[Case, bytes], dtype: np.dtype
) -> StrengthTables:
    """Lays out the entries and rows of the cases that are of one kind.

    An index has three digits, from the lowest: the number of the seat's multiset of symbols, the
    number of the board's, and whether the cards are a flush. It is a sum of `terms`, which say
    what each symbol adds at each position of the sorted cards (see `multisets.py`).
    """
    symbol_count = game.deck.rank_codes + 1  # The ranks, and one symbol for any wild card.
    own_size = kind.size - kind.shared
    own_multisets = multisets.count(symbol_count, own_size)
    own_terms = multisets.terms(symbol_count, own_size)
    board_terms = own_multisets * multisets.terms(symbol_count, kind.shared)
    terms = np.vstack([own_terms, board_terms])
    flush_offset = own_multisets * multisets.count(symbol_count, kind.shared)

    def indexes_of(cases: list[Case]) -> Array:
        symbols = symbol_codes_of(game.deck, (case.symbols for case in cases), kind.size)
        indexes = np.array([flush_offset if case.flush else 0 for case in cases])
        for position in range(kind.size):
            indexes += terms[position].take(symbols[position])
        return indexes

    cases = [case for case in entries if (len(case.symbols), case.shared) == kind]
    strengths = np.zeros(2 * flush_offset, dtype)  # The second half is for flushes.
    strengths[indexes_of(cases)] = [entries[case] for case in cases]

    cases_with_rows = [case for case in rows if (len(case.symbols), case.shared) == kind]
    if cases_with_rows:
        by_suits, row_starts = _join_rows([rows[case] for case in cases_with_rows], dtype)
        starts = np.zeros(2 * flush_offset, np.uint32)
        starts[indexes_of(cases_with_rows)] = row_starts
        return StrengthTables(
            terms, strengths, flush_offset, starts=starts, by_suits=by_suits, shared=kind.shared
        )
    if any(entries[case] != entries[_without_flush(case)] for case in cases):
        return StrengthTables(terms, strengths, flush_offset, shared=kind.shared)
    # Flushes make no difference, so a lookup needn't test for one.
    return StrengthTables(terms, strengths[:flush_offset], shared=kind.shared)


def _join_rows(rows: list[bytes], dtype: np.dtype) -> tuple[Array, list[int]]:
    """Returns an array that holds each distinct row once, and where each of `rows` starts in it.

    The array opens with a 0, which is what the hands that have no row look up.
    """
    joined = bytearray(dtype.itemsize)
    start_of_row = {}
    for row in dict.fromkeys(rows):
        start_of_row[row] = len(joined) // dtype.itemsize
        joined += row
    return np.frombuffer(joined, dtype).copy(), [start_of_row[row] for row in rows]
