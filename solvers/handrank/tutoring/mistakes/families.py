"""Builds the mistakes that any game has, with no help from its ruleset.

A *family* is one kind of mistake, with a *member* for each of its possible details:

| family               | what one of its members does                         |
| -------------------- | ---------------------------------------------------- |
| `card-order`         | ranks Q above K                                      |
| `category-order`     | ranks a straight above a flush                       |
| `tiebreak-cut-short` | stops comparing after the second card                |
| `tiebreak-base`      | packs the tiebreak into a number in too small a base |

A member is given to a model of someone's program, the *solver*, which then answers wrongly as that
program would. Most members change a hand's strength after it has been judged. They get its *rung*
(the number of its category, from 0 for the weakest), and its tiebreak as *digits*, usually one for
each card. Here the member that packs in base 10 is given two Camel Cards hands of rung 0. It puts
2A345 above 32456, since an ace's 14 carries into the digit before it:

>>> from handrank import registry
>>> members = family_members_of(registry.find("camel"))
>>> base_ten = next(member for member in members if member.is_likely and "base 10" in member.does)
>>> for digits in [2, 14, 3, 4, 5], [3, 2, 4, 5, 6]:
...     rung, [number] = base_ten.change_strength(0, digits)
...     print(number)
34345
32456

A wrong order is given as *tiers*: the place of each rank or category, from 0 for the lowest. Two
that share a tier are taken for equal. A rank's *label* is its letter, such as `T`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, pairwise, permutations
from typing import Any

import numpy as np

from handrank.cards.deck import Deck
from handrank.cards.spelling import RANKS, are_usual
from handrank.errors import ordinal
from handrank.rules.game import Game, kept_in_game
from handrank.tutoring.mistakes.tiebreaks import LARGEST_DIGIT, rank_digits

_Number = Any
"""A whole number for one hand, or an array with one for each of many hands. The same arithmetic
serves both, so a member can change all the hands of a file at once."""
_RungAndDigits = tuple[_Number, list[_Number]]
_DigitMap = Callable[[_Number], _Number]

_MOST_DIGITS_PACKED = 10
_LARGEST_BASE = 50
"""No solver is thought to pack more digits into one number, or to use a larger base."""


@dataclass(frozen=True, eq=False)
class FamilyMember:
    """One mistake of a family. It changes a hand's cards before judging, or its strength after."""

    name: str
    """The family's name."""
    does: str
    """A sentence on what the solver does wrong."""
    fix: str
    """A sentence on how to put the solver right."""
    is_likely: bool
    """Whether the member is common enough that a test file should catch it, and that it is worth
    trying together with a second mistake."""
    replacement_cards: Mapping[int, int] | None = None
    """For each card's code, the card that the solver takes it for."""
    change_strength: Callable[[_Number, list[_Number]], _RungAndDigits] | None = None
    """Takes a hand's rung and digits, and returns those that the solver compares."""


@kept_in_game
def family_members_of(game: Game) -> tuple[FamilyMember, ...]:
    """Returns the members of every family that fits the game. A split-pot game has none."""
    if game.second_half:
        return ()
    if game.scoring:  # Hands rank by points, but the other families need categories and kickers.
        return tuple(_card_orders(game))
    return (
        *_card_orders(game),
        *_category_orders(game),
        *_short_tiebreaks(game),
        *_packed_tiebreaks(game),
    )


# The family `card-order`.


def _card_orders(game: Game) -> list[FamilyMember]:
    """Returns a member for each wrong order of ranks, and each two neighbours taken as equal."""
    ranks = game.deck.ranks
    members = []
    for order, is_likely in _wrong_rank_orders(ranks).items():
        tiers = {label: order.index(label) for label in ranks}
        members.append(card_order_mistake(game, tiers, is_likely=is_likely))
    right_tiers = {label: tier for tier, label in enumerate(ranks)}
    for lower, higher in pairwise(ranks):
        tiers = right_tiers | {higher: right_tiers[lower]}
        members.append(card_order_mistake(game, tiers, is_likely=False))
    return [member for member in members if member]  # None is an order that can't be modelled.


def _wrong_rank_orders(ranks: str) -> dict[str, bool]:
    """Returns wrong orders of the ranks, each from the lowest, and whether each is likely.

    The likely orders are a few that get the whole list wrong, and those that move one rank by one
    place. The unlikely ones move a rank further, or exchange two ranks that aren't neighbours.

    >>> _wrong_rank_orders("JQK")
    {'KQJ': True, 'KJQ': True, 'JKQ': True, 'QJK': True, 'QKJ': False}
    """
    top_rank_lowest = ranks[-1] + ranks[:-1]
    alphabetical = "".join(sorted(ranks))
    likely_orders = [ranks[::-1], top_rank_lowest, alphabetical]
    if are_usual(ranks):  # Either the letters or the numerals are backwards, as in 23456789AKQJT.
        numerals = "".join(label for label in ranks if label.isdigit())
        letters = "".join(label for label in RANKS if label in ranks and not label.isdigit())
        likely_orders += [numerals + letters[::-1], numerals[::-1] + letters]
    is_likely = dict.fromkeys(likely_orders, True)
    for start, end in permutations(range(len(ranks)), 2):
        moved = list(ranks)
        moved.insert(end, moved.pop(start))
        is_likely.setdefault("".join(moved), abs(start - end) == 1)
        exchanged = list(ranks)
        exchanged[start] = ranks[end]
        exchanged[end] = ranks[start]
        is_likely.setdefault("".join(exchanged), False)
    is_likely.pop(ranks, None)  # The alphabetical order, for one, may happen to be right.
    return is_likely


def card_order_mistake(
    game: Game, tiers: Mapping[str, int], *, is_likely: bool = True
) -> FamilyMember | None:
    """Returns the member that puts each rank in its tier, or None if that can't be modelled.

    The solver acts as if each rank were the one that really belongs in its tier. In Camel Cards
    that changes only the tiebreak's digits. In poker it also changes straights and the order of the
    kickers, so the cards themselves are replaced before they are judged.
    """
    ranks = game.deck.ranks
    does = "It has the ranks in another order. " + order_in_words(ranks, tiers, " ")
    fix = f"From the lowest, the order is {ranks}."
    taken_for = {label: ranks[tier] for label, tier in tiers.items()}
    digits = rank_digits(game)
    if digits.are_as_dealt:  # The tiebreak is just the cards in the order dealt, as in Camel Cards.
        digit_of = digits.digit_by_label
        new_digit = _digit_map({digit_of[old]: digit_of[new] for old, new in taken_for.items()})
        change = partial(_replace_digits, new_digit)
        return FamilyMember("card-order", does, fix, is_likely, change_strength=change)
    replacements = _card_replacements(game.deck, taken_for)
    if set(replacements.values()) != set(replacements):
        return None  # Two cards would become the same card, or a natural card a wild one.
    return FamilyMember("card-order", does, fix, is_likely, replacement_cards=replacements)


def _replace_digits(new_digit: _DigitMap, rung: _Number, digits: list[_Number]) -> _RungAndDigits:
    """Gives each card of the tiebreak the digit of the rank that it is taken for."""
    return rung, list(map(new_digit, digits))


def _card_replacements(deck: Deck, taken_for: Mapping[str, str]) -> dict[int, int]:
    """Maps each card that isn't wild to the card of the same suit in the rank it is taken for."""
    replacements = {}
    for spelling, card in deck.codes.items():
        if card not in deck.wild:
            label = spelling[0]
            suit = spelling[1:]
            replacements[card] = deck.codes[taken_for.get(label, label) + suit]
    return replacements


# The family `category-order`.


def _category_orders(game: Game) -> Iterator[FamilyMember]:
    """Yields each member that exchanges two categories, or that takes one as equal to another."""
    rungs = range(len(game.rungs))
    for rung, other in permutations(rungs, 2):
        are_neighbours = abs(rung - other) == 1
        if rung < other:  # Each pair comes both ways round, but there is only one exchange.
            exchanged = list(rungs)
            exchanged[rung] = other
            exchanged[other] = rung
            yield category_order_mistake(game, exchanged, is_likely=are_neighbours)
        # Merging a category with the next one up would repeat the merging of that one downward.
        if other != rung + 1:
            merged = list(rungs)
            merged[rung] = other
            yield category_order_mistake(game, merged, is_likely=are_neighbours)


def category_order_mistake(
    game: Game, tiers: Sequence[int], *, is_likely: bool = True
) -> FamilyMember:
    """Returns the member that ranks the categories in a wrong order: `tiers[rung]` for each."""
    names = [category.name for category in game.rungs]
    how = order_in_words(names, dict(zip(names, tiers, strict=True)), ", ")
    tier_of_rung = np.array(tiers)
    return FamilyMember(
        "category-order",
        f"It has the categories in another order. {how}",
        f"From the weakest, they are: {', '.join(names)}.",
        is_likely,
        change_strength=lambda rung, digits: (tier_of_rung[rung], digits),
    )


def order_in_words(names: Sequence[str], tiers: Mapping[str, int], separator: str) -> str:
    """Says how a solver's tiers differ from the right order, or returns "" if they don't.

    `names` are the ranks or categories, from the lowest. Any that has no tier is left out. The
    sentence names the wrongly ordered pair that is closest in tier. If other pairs are wrong too,
    the whole order follows, with `separator` between its tiers.

    >>> order_in_words("JQK", {"J": 0, "Q": 2, "K": 1}, " ")
    'It ranks K below Q.'
    >>> order_in_words("JQK", {"J": 2, "Q": 0, "K": 1}, " ")
    'It ranks J above K. Its order, from the lowest, is: Q K J.'
    """
    known = [name for name in dict.fromkeys(names) if name in tiers]
    wrong_pairs = [(low, high) for low, high in combinations(known, 2) if tiers[low] >= tiers[high]]
    if not wrong_pairs:
        return ""
    low, high = min(wrong_pairs, key=lambda pair: abs(tiers[pair[0]] - tiers[pair[1]]))
    if tiers[low] == tiers[high]:
        sentence = f"It ranks {high} as equal to {low}."
    elif len(wrong_pairs) > 1 and all(name == low for name, _ in wrong_pairs):
        sentence = f"It ranks {low} above {high}."  # Only `low` is out of place.
    else:
        sentence = f"It ranks {high} below {low}."
    if len(wrong_pairs) == 1:
        return sentence
    used_tiers = sorted({tiers[name] for name in known})
    groups = [" = ".join(name for name in known if tiers[name] == tier) for tier in used_tiers]
    return f"{sentence} Its order, from the lowest, is: {separator.join(groups)}."


# The family `tiebreak-cut-short`.


def _short_tiebreaks(game: Game) -> Iterator[FamilyMember]:
    """Yields a member for each card at which comparing may stop: in all categories, or in one."""
    fix = "While cards are equal, go on to the next, as far as the last."
    for kept in range(game.size):
        does = f"It {_stop_in_words(kept)}."
        change = partial(_cut_digits, kept)
        yield FamilyMember("tiebreak-cut-short", does, fix, is_likely=True, change_strength=change)
    for rung, category in enumerate(game.rungs):
        for kept in range(game.size):
            does = f"It {_stop_in_words(kept)} in {category.name}."
            change = partial(_cut_digits_on_rung, kept, rung)
            yield FamilyMember(
                "tiebreak-cut-short", does, fix, is_likely=False, change_strength=change
            )


def _stop_in_words(kept: int) -> str:
    """Describes a solver that compares only the first `kept` cards, in words that follow "It"."""
    return f"stops comparing after the {ordinal(kept)} card" if kept else "breaks no ties"


def _cut_digits(kept: int, rung: _Number, digits: list[_Number]) -> _RungAndDigits:
    """Drops all but the first `kept` digits."""
    return rung, digits[:kept]


def _cut_digits_on_rung(
    kept: int, cut_rung: int, rung: _Number, digits: list[_Number]
) -> _RungAndDigits:
    """Sets all but the first `kept` digits to 0, in the hands that are on `cut_rung`."""
    # `rung` may be an array, which `if` can't test, so the digits are multiplied by True or False.
    is_spared = rung != cut_rung
    return rung, digits[:kept] + [digit * is_spared for digit in digits[kept:]]


# The family `tiebreak-base`.


def _packed_tiebreaks(game: Game) -> Iterator[FamilyMember]:
    """Yields a member for each wrong way to pack a tiebreak into one number.

    There are none unless the tiebreak is a short list of ranks, with no negative digit, in which
    the higher number wins.
    """
    digits = sorted(rank_digits(game).digit_by_label.values())
    is_short_list_of_ranks = digits and game.size <= _MOST_DIGITS_PACKED
    if not is_short_list_of_ranks or digits[0] < 0 or game.lowest_wins:
        return
    fix = f"Use a base of {digits[-1] + 1} or more, or compare the cards one by one."
    member = partial(FamilyMember, name="tiebreak-base", fix=fix)
    for values in _rank_numberings(digits):
        value_of = _digit_map(dict(zip(digits, values, strict=True)))
        highest = values[-1]
        spread = highest - values[0]
        # A base above the highest value would be right.
        for base in range(2, min(highest, _LARGEST_BASE) + 1):
            does = f"It packs the tiebreak into a number in base {base}, which is too small."
            if base <= spread:  # A larger base keeps the hands of one category in order.
                change = partial(_pack_digits, game.size, base, value_of)
                yield member(does=does, is_likely=(base == 10), change_strength=change)
            change = partial(_pack_rung_and_digits, game.size, base, value_of)
            yield member(does=does, is_likely=False, change_strength=change)
        if highest > 9:  # If every value has one decimal digit, joining them is right.
            does = (
                "It joins the cards' decimal values into one number, though some have two digits."
            )
            change = partial(_join_decimals, game.size, value_of)
            yield member(does=does, is_likely=False, change_strength=change)


def _rank_numberings(digits: list[int]) -> list[list[int]]:
    """Returns the different lists of values that a solver might give the ranks, from the lowest.

    It may use the rule's own digits, which skip a number if J has moved down to be a joker. Or it
    may count from 0, 1 or 2.
    """
    numberings = [digits]
    for first in 0, 1, 2:
        counting = list(range(first, first + len(digits)))
        if counting != digits:
            numberings.append(counting)
    return numberings


def _pack_digits(
    size: int, base: int, value_of: _DigitMap, rung: _Number, digits: list[_Number]
) -> _RungAndDigits:
    """Packs the values of the first `size` digits into one number, and leaves the rung apart."""
    number = rung * 0  # For many hands this must be an array, even if there are no digits.
    for digit in digits[:size]:
        number = number * base + value_of(digit)
    return rung, [number]


def _pack_rung_and_digits(
    size: int, base: int, value_of: _DigitMap, rung: _Number, digits: list[_Number]
) -> _RungAndDigits:
    """Packs the rung, and then the values of the first `size` digits, into one number.

    Only that number is compared, so every hand is put on rung 0.
    """
    number = rung
    for digit in digits[:size]:
        number = number * base + value_of(digit)
    return rung * 0, [number]


def _join_decimals(
    size: int, value_of: _DigitMap, rung: _Number, digits: list[_Number]
) -> _RungAndDigits:
    """Writes the values of the first `size` digits side by side: 14, 9 and 10 make 14910."""
    number = 0
    for digit in digits[:size]:
        value = value_of(digit)
        number = number * np.where(value > 9, 100, 10) + value
    return rung, [number]


def _digit_map(replacements: Mapping[int, int]) -> _DigitMap:
    """Returns a function that makes these replacements in one digit, or in an array of digits.

    It leaves any other digit as it is, so long as that is within `LARGEST_DIGIT` of zero.
    """
    # Each digit is at its own index. A negative index counts from the end, so those come last.
    lookup_table = np.concatenate([np.arange(LARGEST_DIGIT + 1), np.arange(-LARGEST_DIGIT, 0)])
    lookup_table[list(replacements)] = list(replacements.values())
    return partial(lookup_table.take, mode="wrap")
