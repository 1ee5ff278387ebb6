"""Lists the mistakes that people's poker evaluators are known to make.

Most such programs sort the hand from its highest card, and then search along it for runs and
groups. A `Reading` is how a program sees one *choice* of cards, such as five of seven. It has:

- `hand` and `values`: all the sorted cards, such as `Ks`, and their values, such as 13;
- `places`: the chosen cards' indexes there. In `Ks 9h 8d 7c 6s 5h 2d`, the straight has 1 to 5;
- `ranks`: the chosen cards' values, in the order that breaks ties, such as (9, 9, 14, 13, 4);
- `groups`: how many chosen cards there are of each rank, such as (2, 1, 1, 1).

A mistake is a *step* that changes the right reading. One in finding a category is a `sees`, which
changes each choice's reading, or returns None to skip it. One in copying out the best cards, or in
comparing them, is a `keeps`, which changes only the best reading.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

from handrank.cards.spelling import SUIT_NAMES, SUITS
from handrank.rules.mistakes import Mistake, Reading, regroup
from handrank.rules.ruleset import Ruleset

_Step = Callable[[Reading], Reading]


def _has_spare_cards(ruleset: Ruleset) -> bool:
    """Whether a hand, with any board, may have more cards than the `size` that play."""
    return ruleset.dealt_size + ruleset.board + ruleset.spare > ruleset.size


def _needs(category: str, *, spare_cards: bool = False) -> Callable[[Ruleset], bool]:
    """Returns a test of whether a mistake is possible in a game, for the mistake's `applies`.

    The game must have this category; and with `spare_cards`, more cards in a hand than play.
    """

    def applies(ruleset: Ruleset) -> bool:
        if "flush" in category and not ruleset.suits:  # It may be listed, but no hand can make it.
            return False
        if spare_cards and not _has_spare_cards(ruleset):
            return False
        return any(listed.name == category for listed in ruleset.ladder)

    return applies


def _chosen_cards(reading: Reading) -> list[str]:
    return [reading.hand[place] for place in reading.places]


def _with_places(reading: Reading, places: Sequence[int]) -> Reading:
    """Returns the reading with these cards as its chosen ones, to be compared in this order."""
    ranks = tuple(reading.values[place] for place in places)
    return reading._replace(places=tuple(places), ranks=ranks)


# Straights.


def _is_wheel(reading: Reading) -> bool:
    """Whether the reading is a straight in which the ace plays low."""
    # Such an ace has a value below that of the deck's lowest rank.
    return reading.straight and reading.ranks[-1] < reading.ruleset.deck.lowest


def _miss_straight_if(is_missed: Callable[[Reading], bool]) -> Callable[[Reading], Reading | None]:
    """Returns a step that overlooks each straight for which `is_missed` is true."""

    def sees(reading: Reading) -> Reading | None:
        if not (reading.straight and is_missed(reading)):
            return reading
        # A wheel's cards have a second reading, with the ace high, which then takes over.
        return None if _is_wheel(reading) else reading._replace(straight=False)

    return sees


def _is_in_lowest_cards(reading: Reading) -> bool:
    """Whether the chosen cards are the lowest of the sorted hand."""
    return min(reading.places) == len(reading.hand) - len(reading.places)


def _has_pair_inside(reading: Reading) -> bool:
    """Whether the hand pairs an inner rank of a straight, as in 9-8-8-7-6-5, which breaks the run.

    A straight flush is not affected, since it is sought among the cards of one suit.
    """
    return not reading.flush and any(reading.values.count(rank) > 1 for rank in reading.ranks[1:-1])


def _wheel_with_ace_first(reading: Reading) -> Reading:
    """Leaves a wheel in the sorted hand's order, A-5-4-3-2, so that its ace counts as high."""
    return _with_places(reading, sorted(reading.places)) if _is_wheel(reading) else reading


def _wraparound_as_straight(reading: Reading) -> Reading:
    """Takes ranks that run round the ace, such as Q-K-A-2-3, for a straight."""
    if reading.groups[0] > 1:  # Cards with a pair are never a run.
        return reading
    size = len(reading.ranks)
    # The wheel's reading with the ace high, A-5-4-3-2, must not become an ace-high straight.
    top_of_wheel = reading.ruleset.deck.lowest + size - 2
    if size > 1 and reading.ranks[1] == top_of_wheel:
        return reading
    # The ranks are bent into a circle, on which the ace is next to the two.
    circle = len(reading.ruleset.ranks)
    on_circle = {rank % circle for rank in reading.ranks}
    is_run = any(on_circle == {(low + i) % circle for i in range(size)} for low in on_circle)
    return reading._replace(straight=True) if is_run else reading


def _short_run_as_straight(reading: Reading) -> Reading:
    """Takes a run that is one card short for a straight, and puts the odd card last."""
    # The places are reversed so that, of two cards with one value, the first is kept.
    first_place_of = {reading.values[place]: place for place in reversed(reading.places)}
    run_length = len(reading.places) - 1
    for top in sorted(first_place_of, reverse=True):
        values = range(top, top - run_length, -1)
        if all(value in first_place_of for value in values):
            run = [first_place_of[value] for value in values]
            odd_card = [place for place in reading.places if place not in run]
            return _with_places(reading, run + odd_card)._replace(straight=True)
    return reading


def _straight_ignoring(end: int) -> _Step:
    """Returns a step that finds a straight in all but the lowest (0) or highest (-1) card."""

    def sees(reading: Reading) -> Reading:
        ranks = sorted(reading.ranks)
        del ranks[end]
        is_run = all(high - low == 1 for low, high in pairwise(ranks))
        return reading._replace(straight=True) if is_run else reading

    return sees


def _span_as_straight(reading: Reading) -> Reading:
    """Finds a straight from the highest and lowest ranks alone, so that 9-8-8-6-5 is one."""
    span = max(reading.ranks) - min(reading.ranks) + 1
    return reading._replace(straight=True) if span == len(reading.ranks) else reading


def _copy_cards_in_a_row(reading: Reading) -> Reading:
    """Copies a straight as its top card and those that follow: 9-8-8-7-6 from 9-8-8-7-6-5.

    A straight flush or a wheel is left as it is.
    """
    if not reading.straight or reading.flush or _is_wheel(reading):
        return reading
    start = min(reading.places)
    return _with_places(reading, range(start, start + len(reading.places)))


# Flushes.


def _longest_suit(cards: Sequence[str]) -> int:
    """Returns how many of the cards are in their commonest suit."""
    suits = [card[1] for card in cards]
    return max(map(suits.count, suits))


def _straight_beside_flush(reading: Reading) -> Reading:
    """Takes a straight for a flush too, if the whole hand has a flush in any cards."""
    if reading.straight and _longest_suit(reading.hand) >= len(reading.ranks):
        return reading._replace(flush=True)
    return reading


def _short_suit_as_flush(reading: Reading) -> Reading:
    """Takes a suit that is one card short for a flush, but never for a straight flush."""
    if not reading.straight and _longest_suit(_chosen_cards(reading)) >= len(reading.ranks) - 1:
        return reading._replace(flush=True)
    return reading


def _copy_cards_of_any_suit(reading: Reading) -> Reading:
    """Copies a straight flush's top card, and then the hand's first card of each later rank.

    If the hand pairs one of those ranks, the card that is copied may be of the wrong suit.
    """
    if not (reading.straight and reading.flush):
        return reading
    top, *rest = reading.places
    first_of_rank = [reading.values.index(reading.values[place]) for place in rest]
    return reading._replace(places=(top, *first_of_rank))


def _no_flush_in(suit: str) -> Mistake:
    """Returns the mistake of leaving this suit out of the search for a flush."""

    def sees(reading: Reading) -> Reading:
        if not reading.flush:
            return reading
        first_card = reading.hand[reading.places[0]]
        return reading._replace(flush=False) if first_card[1] == suit else reading

    return Mistake(
        f"no-flush-in-{SUIT_NAMES[suit]}",
        f"It never finds a flush in {SUIT_NAMES[suit]}.",
        "Check the bounds of the loop over the four suits.",
        sees=sees,
        applies=_needs("flush"),
    )


# Groups and kickers.


def _leave_uncounted(end: int) -> _Step:
    """Returns a step that leaves the hand's first (0) or last (-1) card out of any group."""

    def sees(reading: Reading) -> Reading:
        uncounted = end % len(reading.hand)  # This turns -1 into the last place.
        # Nothing changes unless that card is chosen, and is in a pair or a larger group.
        if uncounted not in reading.places or reading.ranks.count(reading.values[uncounted]) < 2:
            return reading
        # Doubling the values lets that card have a value of its own, just below its group's. Once
        # the cards are regrouped, halving and rounding up restores every value.
        doubled = [2 * reading.values[place] for place in reading.places]
        doubled[reading.places.index(uncounted)] -= 1
        apart = regroup(reading, doubled)
        return apart._replace(ranks=tuple((rank + 1) // 2 for rank in apart.ranks))

    return sees


def _lower_pair_first(reading: Reading) -> Reading:
    """Compares two pair by the lower pair first: K-K-4-4-9 becomes 4-4-K-K-9."""
    if reading.groups[:2] != (2, 2):
        return reading
    places = reading.places
    return _with_places(reading, places[2:4] + places[:2] + places[4:])


def _skip_kicker_from_third_pair(reading: Reading) -> Reading | None:
    """Skips two pair whose kicker is paired, if the hand has a single card to take instead."""
    if reading.groups != (2, 2, 1):
        return reading
    is_kicker_paired = reading.values.count(reading.ranks[-1]) > 1
    has_single_card = any(reading.values.count(value) == 1 for value in reading.values)
    return None if is_kicker_paired and has_single_card else reading


def _skip_pair_from_second_set(reading: Reading) -> Reading | None:
    """Skips a full house whose pair comes from a second set of three."""
    is_from_set = reading.groups == (3, 2) and reading.values.count(reading.ranks[-1]) == 3
    return None if is_from_set else reading


def _drop_kickers(reading: Reading) -> Reading:
    """Compares only the cards in pairs and sets, in a hand that has any."""
    grouped = sum(size for size in reading.groups if size > 1)
    return reading._replace(ranks=reading.ranks[:grouped]) if grouped else reading


def _compare_unplayed_cards_too(reading: Reading) -> Reading:
    """Adds the cards that don't play to the tiebreak, so that a sixth card can break a tie."""
    unplayed = (value for place, value in enumerate(reading.values) if place not in reading.places)
    return reading._replace(ranks=(*reading.ranks, *unplayed))


def _compare_suits_too(reading: Reading) -> Reading:
    """Adds the chosen cards' suits to the tiebreak, in alphabetical order with spades highest."""
    suits = (ord(card[1]) for card in _chosen_cards(reading))
    return reading._replace(ranks=(*reading.ranks, *suits))


MISTAKES = (
    Mistake(
        "straight-and-flush",
        "It takes any straight, in a hand that also has a flush, for a straight flush.",
        "Look for the straight among the cards of the flush's suit only.",
        sees=_straight_beside_flush,
        applies=_needs("straight flush", spare_cards=True),
    ),
    Mistake(
        "no-wheel",
        "It never lets an ace start the lowest straight.",
        "Try the ace below the lowest rank, too.",
        sees=_miss_straight_if(_is_wheel),
        applies=_needs("straight"),
    ),
    Mistake(
        "wheel-ace-high",
        "It ranks the lowest straight by its ace, as if it were high.",
        "Put that ace last, so that the straight is the lowest.",
        sees=_wheel_with_ace_first,
        applies=_needs("straight"),
    ),
    Mistake(
        "wraparound-straight",
        "It lets a straight wrap round the ace, as in Q-K-A-2-3.",
        "Let an ace be only the top or the bottom of a straight.",
        sees=_wraparound_as_straight,
        applies=_needs("straight"),
    ),
    *(
        Mistake(
            "four-card-straight",
            "It finds a straight in a run that is one card short.",
            "Count the cards in the run, not the steps between them.",
            sees=sees,
            applies=_needs("straight"),
        )
        for sees in (_short_run_as_straight, _straight_ignoring(0), _straight_ignoring(-1))
    ),
    Mistake(
        "span-straight",
        "It takes any hand whose ranks span five for a straight, even one with a pair.",
        "Check also that the ranks all differ.",
        sees=_span_as_straight,
        applies=_needs("straight"),
    ),
    Mistake(
        "four-card-flush",
        "It finds a flush in a suit that is one card short.",
        "Ask for a full hand of one suit.",
        sees=_short_suit_as_flush,
        applies=_needs("flush"),
    ),
    Mistake(
        "straight-search-late",
        "Its search for a straight starts at the second of the sorted cards.",
        "Start the search at index 0.",
        sees=_miss_straight_if(lambda reading: min(reading.places) == 0),
        applies=_needs("straight"),
    ),
    Mistake(
        "straight-search-early",
        "Its search for a straight stops one place early, missing one in the lowest cards.",
        "Include the last index at which a straight still fits.",
        sees=_miss_straight_if(_is_in_lowest_cards),
        applies=_needs("straight"),
    ),
    Mistake(
        "straight-broken-by-pair",
        "It loses a straight that has a pair inside it.",
        "Step over a repeated rank, without ending the run.",
        sees=_miss_straight_if(_has_pair_inside),
        applies=_needs("straight", spare_cards=True),
    ),
    Mistake(
        "straight-copies-pair",
        "It finds a straight, then copies the next cards in a row, a paired rank included.",
        "Copy one card of each rank.",
        keeps=_copy_cards_in_a_row,
        applies=_needs("straight", spare_cards=True),
    ),
    Mistake(
        "straight-flush-copies-off-suit",
        "It finds a straight flush, then copies a card of the right rank in another suit.",
        "Copy only cards of the flush's suit.",
        keeps=_copy_cards_of_any_suit,
        applies=_needs("straight flush", spare_cards=True),
    ),
    *map(_no_flush_in, SUITS),
    Mistake(
        "first-card-uncounted",
        "It leaves the first of the sorted cards out when it counts pairs and sets.",
        "Start the count at index 0.",
        sees=_leave_uncounted(0),
    ),
    Mistake(
        "last-card-uncounted",
        "It leaves the last of the sorted cards out when it counts pairs and sets.",
        "Count the last card too, and close its group after the loop.",
        sees=_leave_uncounted(-1),
    ),
    Mistake(
        "two-pair-order",
        "It puts the lower of two pairs first.",
        "Put the higher pair first.",
        keeps=_lower_pair_first,
        applies=_needs("two pair"),
    ),
    Mistake(
        "two-pair-kicker",
        "It never takes two pair's kicker from a third pair.",
        "The kicker is the highest card that is left, paired or not.",
        sees=_skip_kicker_from_third_pair,
        applies=_needs("two pair", spare_cards=True),
    ),
    Mistake(
        "two-sets-no-full-house",
        "It misses the full house in two sets of three, since it looks for exactly a pair.",
        "Let two cards of the lower set be the pair.",
        sees=_skip_pair_from_second_set,
        applies=_needs("full house", spare_cards=True),
    ),
    Mistake(
        "kickers-ignored",
        "It calls a tie when the pairs or sets are equal.",
        "Go on to compare the other cards that play, highest first.",
        keeps=_drop_kickers,
    ),
    Mistake(
        "kickers-first",
        "It compares the highest cards before the pairs and sets.",
        "Compare the largest group first, then the next, and the single cards last.",
        keeps=lambda reading: reading._replace(ranks=tuple(sorted(reading.ranks, reverse=True))),
    ),
    Mistake(
        "sixth-card-breaks-tie",
        "It breaks a tie with cards that don't play.",
        "Compare only the cards that play; if they are equal, it is a tie.",
        keeps=_compare_unplayed_cards_too,
        applies=_has_spare_cards,
    ),
    Mistake(
        "suits-break-tie",
        "It breaks a tie by the cards' suits.",
        "Compare only ranks; if they are equal, it is a tie.",
        keeps=_compare_suits_too,
        applies=lambda ruleset: bool(ruleset.suits),
    ),
)
