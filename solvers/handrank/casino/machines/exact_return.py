"""Works out a video poker machine's exact return: every deal, each with its best hold.

Drawing to each of a deal's 32 holds would take 2,598,960 draws for each deal. Instead, the final
hands that contain each subset of cards are counted once, for all deals. The hands that a hold can
draw to are those that contain the held cards and none of the discards, and inclusion and exclusion
gives those from the counts.

Take the deal Ah Kh Qh Jh 9h in Jacks or Better, holding the top four. 48 hands contain those cards,
and they pay 872 in all. One of them contains the discarded 9h too, and pays 6. So the hold is worth
(872 - 6) / 47 = 18.4255. Holding Ah Kh Qh takes four terms: the hands with those cards, less those
with the Jh too, less those with the 9h too, plus the one with both.

A hold is a bit mask of a deal's cards, lowest card first. A *rung* is a category's number, from 0
for the weakest. The *census* is every hand of the game, with a column of cards for each. If the
deck has copies of a card, `census.ways` says in how many ways each hand can be dealt.

`Subsets` gives each subset of cards a *number*, by which arrays are indexed. It takes a card as its
*kind*, which the card's copies share. A subset's number is a sum of `terms[position][kind]` over
its sorted cards, and `starts[size]` is the first number for subsets of that size.
"""

from collections.abc import Iterator
from math import comb

import numpy as np

from handrank.casino.edge_result import Edge, edge_in_words
from handrank.casino.paytables import Paytable, payouts_by_name, payouts_by_rung, paytable_in_words
from handrank.engine.census import Census, census_of, census_size
from handrank.engine.subsets import Subsets, subset_numbers, too_large_error
from handrank.errors import counted
from handrank.feedback import Progress, listener
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.lookup.symmetry import symmetry_of
from handrank.rules.game import Game, amounts_by_category, discard_limit
from handrank.showing.blocks import FIGURES, Block, Column, Columns, Question, Sentence, Verdict
from handrank.showing.results import FixedView

MOST_HOLDS = 400_000_000
"""The most holds that a machine may have, over all its deals."""
_ITEMS_AT_ONCE = 1 << 18
"""How many hands, or holds, go into one array. The limit keeps the arrays small."""
_CHANCE_DIGITS = 15
"""The decimals that a chance is rounded to, which hides the rounding error of terms that cancel."""


def machine_edge(game: Game, pays: Paytable) -> Edge:
    """Returns the edge of a game that is played as a machine. The payouts include the stake."""
    if census_size(game) * 2**game.size > MOST_HOLDS:
        raise too_large_error(game)
    payouts = np.array(payouts_by_rung(game, pays, otherwise=0), float)
    chances = _final_chances(game, payouts).round(_CHANCE_DIGITS).clip(0, 1)
    chances += 0.0  # This turns any -0.0 into 0.0.
    mean = float(chances @ payouts)
    edge = Edge(
        edge=1 - mean,
        return_=mean,
        variance=float(chances @ (payouts - mean) ** 2),
        deals=comb(len(game.deck.cards), game.size),
        pays=payouts_by_name(game, pays),
        finals=amounts_by_category(game, dict(enumerate(chances.tolist()))),
        contributions=amounts_by_category(game, dict(enumerate((chances * payouts).tolist()))),
    )
    given = [("Game", game.description), ("It pays, for one", paytable_in_words(game, pays))]
    question = Question(f"The house edge of {game.name}", given)
    # The view says how the result is shown. Its question is the title and inputs of an HTML page.
    return edge._with_view(FixedView(question, _machine_blocks(game, pays, edge, chances)))


def _final_chances(game: Game, payouts: Array) -> Array:
    """Returns the chance of ending on each rung, when each deal gets its best hold.

    `payouts` is by rung.
    """
    subsets = Subsets(game)
    census = census_of(game)
    containing = _hands_containing(subsets, census, rung_count=len(payouts))
    payout_by_subset = payouts @ containing
    # One deal stands for all that differ from it only in their suits, or in their copies of a card.
    deals, weights = symmetry_of(game).standard_hands(census.cards)
    if census.ways is not None:
        weights = weights * census.ways[deals]
    allowed_holds = _allowed_holds(game)
    draw_counts = _draw_counts(game)

    # A hold's final hands are a sum of `containing` counts, each times a factor. It is far quicker
    # to add up each subset's factors over all the deals, and apply them to the counts at the end.
    factor_by_subset = np.zeros(containing.shape[1])
    factor_by_dealt_rung = np.zeros(len(payouts))  # For the whole deal, which `containing` lacks.
    deals_at_once = max(_ITEMS_AT_ONCE // 2**game.size, 1)
    for start in range(0, len(deals), deals_at_once):
        listener().progress(Progress(start / len(deals), "finding each deal's best hold"))
        some = slice(start, start + deals_at_once)
        rungs = census.rungs[deals[some]]
        numbers = _numbers_of_proper_subsets(subsets, census.cards[:, deals[some]])

        # These arrays are by hold and deal. The last hold keeps the whole deal.
        totals = np.vstack([payout_by_subset[numbers], payouts[rungs]])
        _exclude_discards(totals, game.size)
        values = totals / draw_counts[:, None]
        best_holds = allowed_holds[values[allowed_holds].argmax(axis=0)]

        # Dividing by the draws turns counts of final hands into chances.
        factors = _signs_of_terms(best_holds, game.size) * (weights[some] / draw_counts[best_holds])
        np.add.at(factor_by_subset, numbers.ravel(), factors[:-1].ravel())
        factor_by_dealt_rung += np.bincount(rungs, factors[-1], len(payouts))
    chances: Array = (containing @ factor_by_subset + factor_by_dealt_rung) / weights.sum()
    return chances


def _numbers_of_proper_subsets(subsets: Subsets, deals: Array) -> Array:
    """Returns the number of each subset of each column of cards, apart from the whole column.

    The result is by subset and deal, where a subset's index is its bit mask.
    """
    zeros = np.zeros(deals.shape[1], np.intp)
    *proper_subsets, _ = subset_numbers(subsets.terms, subsets.kinds_of(deals), zeros)
    return np.array(proper_subsets)


def _allowed_holds(game: Game) -> Array:
    """Returns the holds that discard no more than the game allows, those that keep most first.

    Of holds with equal values the first is taken, so this order breaks ties as `advise` does.
    """
    fewest_kept = game.size - discard_limit(game, game.size)
    holds = [hold for hold in range(2**game.size) if hold.bit_count() >= fewest_kept]
    return np.array(sorted(holds, key=lambda hold: -hold.bit_count()))


def _draw_counts(game: Game) -> Array:
    """Returns, for each hold, in how many ways its discards can be replaced."""
    cards_left = len(game.deck.cards) - game.size
    return np.array(
        [comb(cards_left, game.size - hold.bit_count()) for hold in range(2**game.size)]
    )


def _exclude_discards(totals: Array, hand_size: int) -> None:
    """Changes totals over the hands that contain each hold to those that also lack its discards.

    `totals` is by hold and deal. With two cards, the holds are: neither, first, second and both.

    >>> totals = np.array([[100], [20], [30], [5]])
    >>> _exclude_discards(totals, hand_size=2)
    >>> totals.ravel().tolist()  # The first is 100 - 20 - 30 + 5.
    [55, 15, 25, 5]
    """
    for card in range(hand_size):
        # In this view, the second axis is the card's bit: whether the hold keeps it.
        by_card = totals.reshape(-1, 2, 2**card, totals.shape[1])
        without_card = by_card[:, 0]
        without_card -= by_card[:, 1]


def _signs_of_terms(holds: Array, hand_size: int) -> Array:
    """Returns the sign of each subset of a deal in each hold's sum, by subset and hold.

    A subset that lacks a held card has 0. Any other has 1, or -1 if it has an odd number of
    discards.
    """
    subsets = np.arange(2**hand_size)
    sizes = np.bitwise_count(subsets).astype(int)
    contains_hold = (subsets[:, None] & holds) == holds
    has_odd_discards = (sizes[:, None] - sizes[holds]) & 1
    signs: Array = contains_hold * (1 - 2 * has_odd_discards)
    return signs


def _hands_containing(subsets: Subsets, census: Census, rung_count: int) -> Array:
    """Returns how many hands contain each subset that is short of a hand, by rung and subset.

    The subsets that are one card short are counted from the hands themselves. The counts for each
    smaller size are then summed from those of the size above.
    """
    hand_size = len(census.cards)
    starts = subsets.starts
    subset_count = starts[hand_size]
    counts = np.zeros((rung_count, subset_count))
    for start in range(0, len(census.rungs), _ITEMS_AT_ONCE):
        listener().progress(Progress(start / len(census.rungs), "counting the final hands"))
        some = slice(start, start + _ITEMS_AT_ONCE)
        # `np.add.at` is quicker with one flat index than with a row and a column.
        row_starts = census.rungs[some] * np.intp(subset_count)
        ways = 1.0 if census.ways is None else census.ways[some]
        for numbers in _numbers_without_each_card(subsets, subsets.kinds_of(census.cards[:, some])):
            np.add.at(counts.ravel(), row_starts + numbers, ways)
    for size in reversed(range(hand_size - 1)):
        larger_subsets = multisets.list_all(subsets.kind_count, size + 1)
        larger_counts = counts[:, starts[size + 1] : starts[size + 2]]
        for numbers in _numbers_without_each_card(subsets, larger_subsets):
            for rung in range(rung_count):
                np.add.at(counts[rung], numbers, larger_counts[rung])
        # A hand was counted once for each of its cards that is not in the subset.
        counts[:, starts[size] : starts[size + 1]] /= hand_size - size
    if census.ways is not None:
        # The counts so far take in every copy of a subset's cards, but a deal has particular ones.
        counts /= subsets.ways_up_to(hand_size - 1)
    return counts


def _numbers_without_each_card(subsets: Subsets, kinds: Array) -> list[Array]:
    """Returns the subset numbers of some sets with one card left out, for each card in turn.

    For the set a b c, they are the numbers of b c, of a c and of a b.
    `kinds` has a sorted column of cards for each set, as from `Subsets.kinds_of`.
    """
    size, set_count = kinds.shape
    without_first = np.zeros(set_count, np.uint32)
    for position in range(size - 1):
        without_first += subsets.terms[position].take(kinds[position + 1])
    numbers = [without_first]
    for position in range(size - 1):
        # To leave out the next card instead, the card that was left out takes its position.
        terms = subsets.terms[position]
        numbers.append(numbers[-1] + terms.take(kinds[position]) - terms.take(kinds[position + 1]))
    return numbers


def _machine_blocks(
    game: Game, pays: Paytable, edge: Edge, chance_by_rung: Array
) -> Iterator[Block]:
    """Yields the display: the final hands in columns, best first, and then the return and edge."""
    payouts = payouts_by_rung(game, pays, otherwise=0)[::-1]
    chances = chance_by_rung.tolist()[::-1]
    returns = [chance * payout for chance, payout in zip(chances, payouts, strict=True)]
    one_in = [f"{1 / chance:,.2f}" if chance else "-" for chance in chances]
    yield Columns(
        [
            Column("Final hand", [category.name for category in game.rungs[::-1]]),
            Column("Pays", [str(payout) for payout in payouts], FIGURES),
            Column("Chance", [f"{chance:.6%}" for chance in chances], FIGURES, shares=chances),
            Column("1 in", one_in, FIGURES),
            Column("Return", [f"{amount:.4%}" for amount in returns], FIGURES, shares=returns),
        ]
    )
    yield Sentence(f"Return: {edge.return_:.4%}. Variance: {edge.variance:,.4f}.")
    yield Verdict(f"House edge: {edge_in_words(edge.edge, 'coin')}")
    deals = counted(edge.deals, "deal")
    yield Sentence(f"Exact: all {deals}, each with its best hold.")
    yield Sentence("Payouts are for one: they include the coin that was bet.")
