"""A record for each hand: the objects of JSON, and the rows of CSV."""

from collections.abc import Iterator
from typing import Any

from handrank.judging.bids import Winnings
from handrank.judging.showdown import Showdown
from handrank.judging.tables import Outcome
from handrank.rules.hand import Hand, tiebreak_of
from handrank.rules.ruleset import Ruleset

Record = dict[str, Any]


def of_bids(part: Winnings, explain: bool) -> Iterator[Record]:
    for number, (bid, rank) in enumerate(zip(part.bids, part.ranks, strict=True), 1):
        hand = Hand(part.ruleset, bid.cards)
        record = {"name": f"Hand {number}", "cards": hand.cards, "category": hand.category}
        yield record | {"rank": rank, "bid": bid.amount} | _working(hand, explain)


def of_showdown(ruleset: Ruleset, showdown: Showdown, explain: bool) -> Iterator[Record]:
    table = showdown.table
    for index, (name, hand) in enumerate(zip(table.names, showdown.hands, strict=True)):
        yield (
            {
                "name": name,
                "cards": ruleset.deck.spell(table.players[index].cards),
                "category": hand.category,
                "best": hand.best,
                "place": showdown.places[index],
            }
            | _working(hand, explain)
            | (_low(hand) if ruleset.split_with else {})
        )


def of_outcome(ruleset: Ruleset, outcome: Outcome, explain: bool) -> Iterator[Record]:
    judged = of_showdown(ruleset, outcome.showdown, explain) if outcome.showdown else iter([])
    table, prospects = outcome.table, iter(outcome.prospects)
    for name, player, hand in zip(table.names, table.players, outcome.equity.hands, strict=True):
        record: Record = next(judged, {"name": name, "cards": hand.cards})
        if player.range:
            record |= {"cards": player.range.text, "combinations": len(player.range.weights)}
        record |= {"wins": hand.wins, "ties": hand.ties, "equity": hand.equity}
        if hand.margin is not None:
            record["margin"] = hand.margin
        if ahead := next(prospects, None):
            record["categories"] = ahead.categories
            if ahead.outs is not None:
                record["outs"] = ruleset.deck.spell(ahead.outs)
        yield record


def _low(hand: Hand) -> Record:
    return {"low": low.best if (low := hand.low) else None}


def _working(hand: Hand, explain: bool) -> Record:
    return {"tiebreak": tiebreak_of(hand)} if explain else {}
