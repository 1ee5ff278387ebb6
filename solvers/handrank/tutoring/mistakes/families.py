"""The mistakes that any game has. Each is a *family*, with a member for each of its parameters."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, permutations
from typing import Any

import numpy as np

from handrank.cards.spelling import RANKS, are_usual
from handrank.errors import ordinal
from handrank.rules.game import Game, kept_in_game
from handrank.tutoring.mistakes.tiebreaks import MOST_DIGIT, rank_digits

Change = Callable[[Any, list[Any]], tuple[Any, list[Any]]]
"""It takes a rung and digits, and returns others. Each is a number, or an array with one a hand."""
_MOST_PACKED = 10
"""The most digits that a solver is thought to pack into one number."""


@dataclass(frozen=True, eq=False)
class Member:
    """Like a `Mistake`, but it changes the cards before they are judged, or else the strength."""

    name: str
    does: str
    fix: str
    is_likely: bool
    """Whether it is common enough to audit for, and to try in pairs."""
    new_cards: Mapping[int, int] | None = None
    change: Change | None = None


@kept_in_game
def members_of(game: Game) -> tuple[Member, ...]:
    if game.second_half:
        return ()
    if game.scoring:  # The other families take a tiebreak for a list of cards.
        return tuple(_card_orders(game))
    return *_card_orders(game), *_category_orders(game), *_cuts(game), *_packings(game)


def card_order(game: Game, levels: Mapping[str, int], is_likely: bool = True) -> Member | None:
    """`levels` has each rank's place from the lowest. Ranks with one level are taken for equal."""
    deck, (digit_of, as_dealt) = game.deck, rank_digits(game)
    text = "It has the ranks in another order. " + order_in_words(deck.ranks, levels, " ")
    member = partial(Member, "card-order", text, rank_fix(game))
    new = {label: deck.ranks[level] for label, level in levels.items()}
    if as_dealt:
        table = _table({digit_of[old]: digit_of[label] for old, label in new.items()})
        return member(is_likely, change=lambda rung, digits: (rung, [*map(table, digits)]))
    cards = {
        c: deck.codes[new.get(it[0], it[0]) + it[1:]]
        for it, c in deck.codes.items()
        if c not in deck.wild
    }
    is_renaming = set(cards) == set(cards.values())
    return member(is_likely, new_cards=cards) if is_renaming else None


def rank_fix(game: Game) -> str:
    return f"From the lowest, the order is {game.deck.ranks}."


def category_order(game: Game, levels: Sequence[int], is_likely: bool = True) -> Member:
    """`levels` has each rung's place from the lowest. Rungs with one level are taken for one."""
    names, table = [each.name for each in game.rungs], np.array(levels)
    how = order_in_words(names, dict(zip(names, levels, strict=True)), ", ")
    return Member(
        "category-order",
        f"It has the categories in another order. {how}",
        f"From the weakest, they are: {', '.join(names)}.",
        is_likely,
        change=lambda rung, digits: (table[rung], digits),
    )


def order_in_words(names: Sequence[str], levels: Mapping[str, int], between: str) -> str:
    """Says how the levels differ from the order of the names, or returns "" if they don't."""
    known = [name for name in dict.fromkeys(names) if name in levels]
    wrong = [(a, b) for a, b in combinations(known, 2) if levels[a] >= levels[b]]
    if not wrong:
        return ""
    low, high = min(wrong, key=lambda pair: abs(levels[pair[0]] - levels[pair[1]]))
    how = "as equal to" if levels[low] == levels[high] else "below"
    has_risen = len(wrong) > 1 and all(a == low for a, _ in wrong) and levels[low] > levels[high]
    sentence = f"It ranks {low} above {high}." if has_risen else f"It ranks {high} {how} {low}."
    tiers = [[it for it in known if levels[it] == level] for level in sorted({*levels.values()})]
    order = between.join(" = ".join(tier) for tier in tiers if tier)
    return sentence + f" Its order, from the lowest, is: {order}." * (len(wrong) > 1)


def _card_orders(game: Game) -> Iterator[Member]:
    ranks = game.deck.ranks
    orders = {ranks[::-1]: True, ranks[-1] + ranks[:-1]: True, "".join(sorted(ranks)): True}
    if are_usual(ranks):
        numerals = "".join(filter(str.isdigit, ranks))
        faces = "".join(label for label in RANKS if label in ranks and not label.isdigit())
        orders |= dict.fromkeys([numerals + faces[::-1], numerals[::-1] + faces], True)
    for a, b in permutations(range(len(ranks)), 2):
        others = ranks[:a] + ranks[a + 1 :]
        orders.setdefault(others[:b] + ranks[a] + others[b:], abs(a - b) == 1)
        orders.setdefault(
            ranks.translate({ord(ranks[a]): ranks[b], ord(ranks[b]): ranks[a]}), False
        )
    orders.pop(ranks, None)
    levels = [({it: order.index(it) for it in ranks}, likely) for order, likely in orders.items()]
    right = {label: level for level, label in enumerate(ranks)}
    levels += [(right | {ranks[n]: n - 1}, False) for n in range(1, len(ranks))]
    return filter(None, (card_order(game, *each) for each in levels))


def _category_orders(game: Game) -> Iterator[Member]:
    right = range(len(game.rungs))
    for a, b in permutations(right, 2):
        if a < b:
            yield category_order(game, [{a: b, b: a}.get(n, n) for n in right], b - a == 1)
        if b != a + 1:  # Taking either of two neighbours for the other gives one order.
            yield category_order(game, [b if n == a else n for n in right], a - b == 1)


def _cuts(game: Game) -> Iterator[Member]:
    def cut(kept: int, only: int | None, rung: Any, digits: list[Any]) -> tuple[Any, list[Any]]:
        rest = [] if only is None else [digit * (rung != only) for digit in digits[kept:]]
        return rung, digits[:kept] + rest

    for only in None, *range(len(game.rungs)):
        where = "" if only is None else f" in {game.rungs[only].name}"
        for kept in range(game.size):
            stop = f"stops comparing after the {ordinal(kept)} card" if kept else "breaks no ties"
            yield Member(
                "tiebreak-cut-short",
                f"It {stop}{where}.",
                "While cards are equal, go on to the next, as far as the last.",
                is_likely=only is None,
                change=partial(cut, kept, only),
            )


def _packings(game: Game) -> Iterator[Member]:
    """Solvers count ranks from 0, or use their values, which may have a gap where a joker was."""
    faces, size = sorted(rank_digits(game).of_label.values()), game.size
    if not faces or size > _MOST_PACKED or game.lowest_wins or faces[0] < 0:
        return
    member = partial(Member, "tiebreak-base")
    fix = f"Use a base of {faces[-1] + 1} or more, or compare the cards one by one."

    def packed(base: int, value: Any, with_rung: bool, rung: Any, digits: list[Any]) -> Any:
        number = rung * with_rung
        for digit in digits[:size]:
            number = number * base + value(digit)
        return rung * (not with_rung), [number]

    def joined(value: Any, rung: Any, digits: list[Any]) -> Any:
        number = 0
        for each in map(value, digits[:size]):
            number = number * np.where(each > 9, 100, 10) + each
        return rung, [number]

    counted = [{face: first + n for n, face in enumerate(faces)} for first in (0, 1, 2)]
    for values in {tuple(it.items()): it for it in ({n: n for n in faces}, *counted)}.values():
        value, (low, *_, high) = _table(values), [*values.values()] * 2
        for base in range(2, min(high, MOST_DIGIT // 10) + 1):
            text = f"It packs the tiebreak into a number in base {base}, which is too small."
            for with_rung in (False, True) if base <= high - low else (True,):
                change = partial(packed, base, value, with_rung)
                yield member(text, fix, base == 10 and not with_rung, change=change)
        if high > 9:
            text = (
                "It joins the cards' decimal values into one number, though some have two digits."
            )
            yield member(text, fix, False, change=partial(joined, value))


def _table(changes: Mapping[int, int]) -> Callable[[Any], Any]:
    """Returns a function that changes digits, or arrays of them."""
    table = np.roll(np.arange(-MOST_DIGIT, MOST_DIGIT + 1), -MOST_DIGIT)
    table[list(changes)] = list(changes.values())
    return partial(table.take, mode="wrap")
