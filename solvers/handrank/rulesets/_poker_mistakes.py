"""What poker evaluators get wrong. Most such programs sort the hand, and then search along it."""

from collections.abc import Callable
from itertools import pairwise

from handrank.cards.spelling import SUIT_NAMES, SUITS
from handrank.rules.mistakes import Mistake, Reading, regrouped
from handrank.rules.ruleset import Ruleset

Step = Callable[[Reading], Reading]


def _with(category: str = "", spare: bool = False) -> Callable[[Ruleset], bool]:
    """Returns a test for games with this category, and if `spare`, with more cards than play."""

    def applies(ruleset: Ruleset) -> bool:
        has_it = not category or any(each.name == category for each in ruleset.ladder)
        if "flush" in category and not ruleset.suits:
            return False
        return has_it and (
            not spare or ruleset.dealt_size + ruleset.board + ruleset.spare > ruleset.size
        )

    return applies


def _no_straight_if(missed: Callable[[Reading], bool]) -> Callable[[Reading], Reading | None]:
    def sees(r: Reading) -> Reading | None:
        if not (r.straight and missed(r)):
            return r
        return None if _is_wheel(r) else r._replace(straight=False)

    return sees


def _start(r: Reading) -> int:
    return min(r.places)


def _is_wheel(r: Reading) -> bool:
    return r.straight and r.ranks[-1] < r.ruleset.deck.lowest


def _most_suited(cards: list[str] | tuple[str, ...]) -> int:
    suits = [card[1] for card in cards]
    return max(map(suits.count, suits))


def _chosen(r: Reading) -> list[str]:
    return [r.hand[place] for place in r.places]


def _wraps(r: Reading) -> bool:
    """Whether the ranks run round the ace. The wheel doesn't: it only starts there."""
    circle, second = len(r.ruleset.ranks), r.ranks[1:2]
    if second == (r.ruleset.deck.lowest + len(r.ranks) - 2,):
        return False
    held = {rank % circle for rank in r.ranks}
    return any(held == {(low + i) % circle for i in range(len(r.ranks))} for low in held)


def _short_run_as_straight(r: Reading) -> Reading:
    """Takes a run that is one card short for a straight, with the odd card last."""
    place_of = {r.values[place]: place for place in reversed(r.places)}
    for top in sorted(place_of, reverse=True):
        values = range(top, top - len(r.places) + 1, -1)
        if all(value in place_of for value in values):
            run = [place_of[value] for value in values]
            return _copied(r, run + [p for p in r.places if p not in run])._replace(straight=True)
    return r


def _short_run_at(end: int) -> Step:
    """Like `_short_run_as_straight`, but the odd card must be the lowest, or the highest."""

    def sees(r: Reading) -> Reading:
        ranks = sorted(r.ranks)
        del ranks[end]
        is_run = all(high - low == 1 for low, high in pairwise(ranks))
        return r._replace(straight=True) if is_run else r

    return sees


def _span_as_straight(r: Reading) -> Reading:
    return r._replace(straight=True) if max(r.ranks) - min(r.ranks) == len(r.ranks) - 1 else r


def _copied(r: Reading, places: list[int]) -> Reading:
    return r._replace(places=tuple(places), ranks=tuple(r.values[place] for place in places))


def _copy_in_a_row(r: Reading) -> Reading:
    if not r.straight or r.flush or _is_wheel(r):
        return r
    return _copied(r, list(range(_start(r), _start(r) + len(r.places))))


def _copy_any_suit(r: Reading) -> Reading:
    if not (r.straight and r.flush):
        return r
    first, *rest = r.places
    return r._replace(places=(first, *(r.values.index(r.values[place]) for place in rest)))


def _uncounted(which: int) -> Step:
    """Leaves the card at this index out of any group."""

    def sees(r: Reading) -> Reading:
        place = which % len(r.hand)
        if place not in r.places or r.ranks.count(r.values[place]) < 2:
            return r
        # Doubling the values lets this card have one of its own, just below its group's.
        apart = regrouped(r, [2 * r.values[each] - (each == place) for each in r.places])
        return apart._replace(ranks=tuple(-(-rank // 2) for rank in apart.ranks))

    return sees


def _suit_left_out(suit: str) -> Mistake:
    return Mistake(
        f"no-flush-in-{SUIT_NAMES[suit]}",
        f"It never finds a flush in {SUIT_NAMES[suit]}.",
        "Check the bounds of the loop over the four suits.",
        sees=lambda r: r._replace(flush=False) if r.flush and _chosen(r)[0][1] == suit else r,
        applies=_with("flush"),
    )


def _kicker_is_paired(r: Reading) -> bool:
    single = any(r.values.count(value) == 1 for value in r.values)
    return r.groups == (2, 2, 1) and single and r.values.count(r.ranks[-1]) > 1


def _unplayed(r: Reading) -> tuple[int, ...]:
    return tuple(value for place, value in enumerate(r.values) if place not in r.places)


MISTAKES = (
    Mistake(
        "straight-and-flush",
        "It takes any straight, in a hand that also has a flush, for a straight flush.",
        "Look for the straight among the cards of the flush's suit only.",
        sees=lambda r: (
            r._replace(flush=True) if r.straight and _most_suited(r.hand) >= len(r.ranks) else r
        ),
        applies=_with("straight flush", spare=True),
    ),
    Mistake(
        "no-wheel",
        "It never lets an ace start the lowest straight.",
        "Try the ace below the lowest rank, too.",
        sees=_no_straight_if(_is_wheel),
        applies=_with("straight"),
    ),
    Mistake(
        "wheel-ace-high",
        "It ranks the lowest straight by its ace, as if it were high.",
        "Put that ace last, so that the straight is the lowest.",
        sees=lambda r: _copied(r, sorted(r.places)) if _is_wheel(r) else r,
        applies=_with("straight"),
    ),
    Mistake(
        "wraparound-straight",
        "It lets a straight wrap round the ace, as in Q-K-A-2-3.",
        "Let an ace be only the top or the bottom of a straight.",
        sees=lambda r: r._replace(straight=True) if r.groups[0] == 1 and _wraps(r) else r,
        applies=_with("straight"),
    ),
    *(
        Mistake(
            "four-card-straight",
            "It finds a straight in a run that is one card short.",
            "Count the cards in the run, not the steps between them.",
            sees=sees,
            applies=_with("straight"),
        )
        for sees in (_short_run_as_straight, _short_run_at(0), _short_run_at(-1))
    ),
    Mistake(
        "span-straight",
        "It takes any hand whose ranks span five for a straight, even one with a pair.",
        "Check also that the ranks all differ.",
        sees=_span_as_straight,
        applies=_with("straight"),
    ),
    Mistake(
        "four-card-flush",
        "It finds a flush in a suit that is one card short.",
        "Ask for a full hand of one suit.",
        sees=lambda r: (
            r._replace(flush=True)
            if not r.straight and _most_suited(_chosen(r)) >= len(r.ranks) - 1
            else r
        ),
        applies=_with("flush"),
    ),
    Mistake(
        "straight-search-late",
        "Its search for a straight starts at the second of the sorted cards.",
        "Start the search at index 0.",
        sees=_no_straight_if(lambda r: _start(r) == 0),
        applies=_with("straight"),
    ),
    Mistake(
        "straight-search-early",
        "Its search for a straight stops one place early, missing one in the lowest cards.",
        "Include the last index at which a straight still fits.",
        sees=_no_straight_if(lambda r: _start(r) == len(r.hand) - len(r.places)),
        applies=_with("straight"),
    ),
    Mistake(
        "straight-broken-by-pair",
        "It loses a straight that has a pair inside it.",
        "Step over a repeated rank, without ending the run.",
        sees=_no_straight_if(
            lambda r: not r.flush and any(r.values.count(v) > 1 for v in r.ranks[1:-1])
        ),
        applies=_with("straight", spare=True),
    ),
    Mistake(
        "straight-copies-pair",
        "It finds a straight, then copies the next cards in a row, a paired rank included.",
        "Copy one card of each rank.",
        keeps=_copy_in_a_row,
        applies=_with("straight", spare=True),
    ),
    Mistake(
        "straight-flush-copies-off-suit",
        "It finds a straight flush, then copies a card of the right rank in another suit.",
        "Copy only cards of the flush's suit.",
        keeps=_copy_any_suit,
        applies=_with("straight flush", spare=True),
    ),
    *map(_suit_left_out, SUITS),
    Mistake(
        "first-card-uncounted",
        "It leaves the first of the sorted cards out when it counts pairs and sets.",
        "Start the count at index 0.",
        sees=_uncounted(0),
    ),
    Mistake(
        "last-card-uncounted",
        "It leaves the last of the sorted cards out when it counts pairs and sets.",
        "Count the last card too, and close its group after the loop.",
        sees=_uncounted(-1),
    ),
    Mistake(
        "two-pair-order",
        "It puts the lower of two pairs first.",
        "Put the higher pair first.",
        keeps=lambda r: (
            _copied(r, [*r.places[2:4], *r.places[:2], *r.places[4:]])
            if r.groups[:2] == (2, 2)
            else r
        ),
        applies=_with("two pair"),
    ),
    Mistake(
        "two-pair-kicker",
        "It never takes two pair's kicker from a third pair.",
        "The kicker is the highest card that is left, paired or not.",
        sees=lambda r: None if _kicker_is_paired(r) else r,
        applies=_with("two pair", spare=True),
    ),
    Mistake(
        "two-sets-no-full-house",
        "It misses the full house in two sets of three, since it looks for exactly a pair.",
        "Let two cards of the lower set be the pair.",
        sees=lambda r: None if r.groups == (3, 2) and r.values.count(r.ranks[-1]) == 3 else r,
        applies=_with("full house", spare=True),
    ),
    Mistake(
        "kickers-ignored",
        "It calls a tie when the pairs or sets are equal.",
        "Go on to compare the other cards that play, highest first.",
        keeps=lambda r: r._replace(ranks=r.ranks[: sum(n for n in r.groups if n > 1) or None]),
    ),
    Mistake(
        "kickers-first",
        "It compares the highest cards before the pairs and sets.",
        "Compare the largest group first, then the next, and the single cards last.",
        keeps=lambda r: r._replace(ranks=tuple(sorted(r.ranks, reverse=True))),
    ),
    Mistake(
        "sixth-card-breaks-tie",
        "It breaks a tie with cards that don't play.",
        "Compare only the cards that play; if they are equal, it is a tie.",
        keeps=lambda r: r._replace(ranks=r.ranks + _unplayed(r)),
        applies=_with(spare=True),
    ),
    Mistake(
        "suits-break-tie",
        "It breaks a tie by the cards' suits.",
        "Compare only ranks; if they are equal, it is a tie.",
        keeps=lambda r: r._replace(ranks=r.ranks + tuple(ord(card[1]) for card in _chosen(r))),
        applies=lambda ruleset: bool(ruleset.suits),
    ),
)
