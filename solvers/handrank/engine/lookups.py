"""Asking a rule about every kind of hand, to make the plain tables that `tables` describes.

The rule is shown as little as it will take: ranks and flushes; else suits too, but not which is
which; else everything. The less it is shown, the fewer the questions.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial, wraps
from itertools import combinations, combinations_with_replacement, groupby, permutations, product
from math import ceil, comb
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

import numpy as np
from more_itertools import chunked

from handrank.engine import multisets
from handrank.engine.multisets import ABSENT, SYMBOLS, Array
from handrank.rules.choices import choices_in, plays_part
from handrank.rules.deck import JOKER, JOKER_LABEL, RANKS, SUITS, Cards, labels_of
from handrank.rules.evaluator import NOTHING, Strength, best_of, best_play, shapes, strongest
from handrank.rules.memo import memo_of, outlines
from handrank.rules.ruleset import Ruleset
from handrank.rules.shape import HiddenFactError

MAX_QUESTIONS = 400_000
MAX_WIDTH, MAX_WIDTH_BY_CARD = 9, 5
STEP = 4
"""How many symbols the kernels number with one lookup."""

P = ParamSpec("P")
T = TypeVar("T")
Builder = Callable[Concatenate[Ruleset, P], T]
Report = Callable[[float], None]
"""Takes the share of the questions that have been answered."""
Answers = tuple[dict[tuple[int, ...], Strength], dict[tuple[int, ...], Strength]]
"""Strengths by symbols: without a flush, and with one."""

_SYMBOL_OF = {label: symbol for symbol, label in enumerate(RANKS + JOKER_LABEL)}


class Tables(NamedTuple):
    """What the kernels need to judge `width` cards."""

    width: int
    steps: Array
    """Each `STEP` symbols, read as the digits of a number, add this to a hand's place."""
    strengths: Array
    flushes: Array
    flush_offset: int = 0
    wild: int = 0
    """A bit for each symbol whose suit doesn't matter to a flush."""
    ordered: bool = False
    """Whether the cards are looked up as dealt, not sorted."""
    by_card: bool = False
    """Whether a symbol is a whole card, not its rank. A step then takes only one."""


class Lookup(NamedTuple):
    """A rule's answers for exactly `Ruleset.size` cards."""

    tables: Tables
    numbers: dict[Strength, int]
    terms: Array
    """By position and symbol, what a card adds to a hand's place."""
    liftable: bool = False
    """Whether a larger hand's best is the better of its best ranks and its best flush."""

    @property
    def rungs(self) -> Array:
        """By a strength's number. `NOTHING` is on no rung, and gets 0."""
        return np.array([max(rung, 0) for rung, _ in self.numbers], np.uint16)


def once_a_ruleset(most_kept: int) -> Callable[[Builder[P, T]], Builder[P, T]]:
    """Keeps a result by its ruleset alone, whoever is told of the progress."""

    def decorate(build: Builder[P, T]) -> Builder[P, T]:
        slot_of: Callable[[Ruleset], list[T]] = lru_cache(most_kept)(lambda ruleset: [])

        @wraps(build)
        def kept(ruleset: Ruleset, /, *arguments: P.args, **options: P.kwargs) -> T:
            if not (slot := slot_of(ruleset)):
                slot.append(build(ruleset, *arguments, **options))
            return slot[0]

        return kept

    return decorate


@once_a_ruleset(most_kept=16)
def lookup_of(ruleset: Ruleset, report: Report = lambda done: None) -> Lookup | None:
    """None if no kind of table is both safe for this rule and small enough."""
    size, deck, in_part = ruleset.size, ruleset.deck, plays_part(ruleset)
    if size > MAX_WIDTH or (in_part and (ruleset.hole or ruleset.spare or ruleset.ordered)):
        return None
    if not in_part and memo_of(ruleset).is_blind:
        return _by_ranks(ruleset, _by_outline(ruleset), ordered=False)
    if deck.wild and ruleset.suits:
        return None
    with suppress(HiddenFactError):
        if ruleset.ordered and len(ruleset.ranks) ** size <= MAX_QUESTIONS:
            return _by_ranks(ruleset, _in_every_order(ruleset, report), ordered=True)
    if ruleset.ordered or not ruleset.suits or size > MAX_WIDTH_BY_CARD:
        return None
    if in_part and not choices_in(ruleset, size, 0).symmetric:
        return None
    with suppress(HiddenFactError):
        return _by_cards(ruleset, list(_up_to_suit_symmetry(ruleset)), report, named_suits=False)
    if comb(len(deck.cards), size) <= MAX_QUESTIONS:
        return _by_cards(ruleset, list(combinations(deck.cards, size)), report, named_suits=True)
    return None


def reported(questions: Sequence[T], report: Report) -> Iterator[T]:
    for start in range(0, len(questions), 1000):
        report(start / len(questions))
        yield from questions[start : start + 1000]


def _by_outline(ruleset: Ruleset) -> Answers:
    answers: Answers = {}, {}
    for labels, flush in outlines(ruleset):
        play = memo_of(ruleset).blind_play(labels, flush)
        assert play
        answers[flush][tuple(map(_SYMBOL_OF.__getitem__, labels))] = play[0]
    return answers


def _in_every_order(ruleset: Ruleset, report: Report) -> Answers:
    answers: Answers = {}, {}
    orders = list(product(map(RANKS.index, ruleset.ranks), repeat=ruleset.size))
    strength = memo_of(ruleset).strength
    for ranks in reported(orders, report):
        cards = [len(SUITS) * rank for rank in ranks]
        if not ruleset.suits:
            answers[False][ranks] = strength(cards)
        elif (most := max(map(ranks.count, ranks))) <= len(ruleset.suits):
            labels = labels_of(cards)
            for flush in {False, most == 1}:
                best, _ = strongest(ruleset, shapes(ruleset, labels, flush, labels))
                answers[flush][ranks] = best
    return answers


def _by_ranks(ruleset: Ruleset, answers: Answers, ordered: bool) -> Lookup:
    size, numbers = ruleset.size, _numbered([*answers[False].values(), *answers[True].values()])
    digits = np.outer(SYMBOLS ** np.arange(size), np.arange(SYMBOLS))
    terms = digits if ordered else multisets.terms(size)
    halves = _blank(numbers, 1 + bool(ruleset.suits), terms[:, ABSENT].sum() + 1)
    for half, found in zip(halves, answers, strict=False):
        places = terms[np.arange(size), np.array(list(found), int).reshape(-1, size)].sum(axis=1)
        half[places] = [numbers[strength] for strength in found.values()]
    wild = sum(1 << _SYMBOL_OF[label] for label in ruleset.deck.wild)
    steps, offset = steps_of(terms), halves[1:].size
    tables = Tables(size, steps, halves.ravel(), halves[0, :0], offset, wild, ordered)
    handicap = any(flush < answers[False][ranks] for ranks, flush in answers[True].items())
    liftable = not (ordered or handicap or (wild and ruleset.suits))
    return Lookup(tables, numbers, terms, liftable)


def _up_to_suit_symmetry(ruleset: Ruleset) -> Iterator[Cards]:
    """One of each set of hands that differ only by swapping suits."""
    codes, size = ruleset.deck.codes, ruleset.size
    for lengths in combinations_with_replacement(range(size + 1), len(ruleset.suits)):
        if sum(lengths) == size:
            alike = (
                combinations_with_replacement(combinations(ruleset.ranks, length), len(list(suits)))
                for length, suits in groupby(lengths)
            )
            for held in product(*alike):
                by_suit = zip(sum(held, ()), ruleset.suits, strict=True)
                yield [codes[rank + suit] for ranks, suit in by_suit for rank in ranks]


def _by_cards(
    ruleset: Ruleset, hands: Sequence[Cards], report: Report, named_suits: bool
) -> Lookup:
    size, play = ruleset.size, partial(best_play, ruleset, named_suits=named_suits)
    if plays_part(ruleset):
        sets, play_of = choices_in(ruleset, size, 0).sets, cache(play)
        chosen = ([tuple([hand[i] for i in s]) for s in sets] for hand in reported(hands, report))
        found = [best_of(ruleset, ((play_of(c), c) for c in each))[0][0] for each in chosen]
    else:
        found = [play(hand)[0] for hand in reported(hands, report)]
    numbers = _numbered(found)
    terms = np.array([[comb(c, i + 1) for c in range(JOKER + 1)] for i in range(size)], np.uint32)
    table, cards = _blank(numbers, comb(JOKER + 1, size)), np.array(hands, np.uint8)
    strengths = np.array([numbers[each] for each in found])
    suits = list(map(SUITS.index, ruleset.suits))
    for swapped in [suits] if named_suits else permutations(suits):
        renamed = np.zeros(len(SUITS), np.uint8)
        renamed[suits] = swapped
        places = terms[np.arange(size), np.sort(cards & 0xFC | renamed[cards & 3])].sum(axis=1)
        table[places] = strengths
    return Lookup(Tables(size, terms, table, table[:0], by_card=True), numbers, terms)


def _numbered(strengths: Sequence[Strength]) -> dict[Strength, int]:
    return {strength: number for number, strength in enumerate(sorted({NOTHING, *strengths}))}


def _blank(numbers: dict[Strength, int], *shape: int) -> Array:
    return np.zeros(shape, np.promote_types(np.min_scalar_type(len(numbers)), np.uint16))


def steps_of(terms: Array) -> Array:
    """There are at least two. A position past the last adds nothing, whatever its symbol."""
    padded = np.zeros((STEP * max(ceil(len(terms) / STEP), 2), SYMBOLS), np.uint32)
    padded[: len(terms)] = terms
    return np.array([np.ravel(sum(np.ix_(*group))) for group in chunked(padded, STEP)])
