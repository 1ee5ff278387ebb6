"""What `--explain` adds to the text."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from handrank.cli.formats.columns import columns
from handrank.cli.terminal import printable
from handrank.engine.deal import Deal
from handrank.errors import counted
from handrank.judging.bids import Winnings
from handrank.judging.tables import Outcome
from handrank.rules.hand import Hand, tiebreak_of
from handrank.rules.ruleset import Ruleset


def bids(part: Winnings) -> Iterator[str]:
    rows = []
    for rank, index in enumerate(part.order, 1):
        cards, bid = part.bids[index]
        hand = Hand(part.ruleset, cards)
        written = part.ruleset.deck.write(cards)
        rows.append(
            [str(rank), written, hand.category, tiebreak_of(hand), str(bid), str(rank * bid)]
        )
    return columns([">Rank", "Cards", "Category", "Tiebreak", ">Bid", ">Rank x bid"], rows)


def ranking(hands: Sequence[tuple[str, Hand]]) -> Iterator[str]:
    """Why each named hand, best first, stands above the next."""
    for (name, hand), (next_name, next_hand) in pairwise(hands):
        if hand == next_hand:
            yield f"{name} ties with {next_name}: the same category and tiebreak."
        elif hand.category != next_hand.category:
            yield f"{name} beats {next_name}: {hand.category} ranks above {next_hand.category}."
        else:
            tiebreaks = f"{tiebreak_of(hand)} is higher than {tiebreak_of(next_hand)}"
            yield f"{name} beats {next_name} on the tiebreak: {tiebreaks}."


def equities(ruleset: Ruleset, outcome: Outcome) -> Iterator[str]:
    deal, names = Deal(ruleset, outcome.table), list(map(printable, outcome.table.names))
    stock = "each any of the" if ruleset.deck.endless else "from the"
    yield ""
    yield f"{counted(deal.slots, 'unknown card')}, {stock} {len(deal.stock)} left in the deck:"
    for size, seats in deal.groups:
        holders = ", ".join(names[seat] for seat in seats)
        yield f"  {size} {'shared by' if len(seats) > 1 else 'held by'} {holders}"
    yield "Equity is (pots won + shares of split pots) / deals:"
    deals = outcome.equity.deals
    for name, hand in zip(names, outcome.equity.hands, strict=True):
        shares = max(hand.equity * deals - hand.wins, 0)
        yield f"  {name}: ({hand.wins:,} + {shares:,.2f}) / {deals:,} = {hand.equity:.4%}"
