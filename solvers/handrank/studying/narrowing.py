"""The part of a range that fits some words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from handrank.deals import Spot
from handrank.engine.breakdown_sums import combos_numbered, is_broken_down, pooled
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.errors import InputError, counted
from handrank.feedback import listener, note, option
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.rules.game import Game
from handrank.showing.blocks import Excerpt, Question
from handrank.showing.results import Fixed, Result
from handrank.studying.breaking_down import break_down
from handrank.studying.filters import HandFilter
from handrank.studying.live_hands import LiveHands, live_hands
from handrank.studying.range_text import range_text
from handrank.studying.studies import spelt_hands

Words = str | Iterable[str] | None


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Narrowed(Result):
    range: str
    """With this board and these dead cards, it reads back as the same weights."""
    combinations: int
    of: int
    """How many were kept, and how many the board and the dead cards left."""
    weights: dict[str, float] = field(repr=False)

    def _rows(self) -> Iterator[dict[str, Any]]:
        return ({"combination": name, "weight": each} for name, each in self.weights.items())


def narrowed(
    game: Game, table: Spot, keep: Words, drop: Words, has_opponent: bool, effort: Effort
) -> Narrowed:
    """The range is the table's first seat."""
    deal, deck = DealSpace(game, table), game.deck
    if not is_broken_down(deal, 0) and not table.players[0].range:
        raise InputError("this seat has too many combinations; expected a range that names cards")
    live, board = live_hands(game, table, 0), [it for it in table.board if isinstance(it, int)]
    equities = cache(lambda: _equities(deal, live, effort)) if has_opponent else None
    sieve, kept = HandFilter(game, live.cards, board, equities), np.ones(len(live.weights), bool)
    if keep is not None:
        kept &= sieve.fits("keep", keep)
    if drop is not None:
        kept &= ~sieve.fits("drop", drop)
    if equities and not equities.cache_info().currsize:
        note(f"{option('against')} has no effect, since no word is about equity")
    order = np.flatnonzero(kept)[np.lexsort(live.cards[::-1, kept])[::-1]]
    cards, weights = live.cards[:, order], live.weights[order].tolist()
    hands = dict(zip(map(tuple, cards.T.tolist()), weights, strict=True))
    text = range_text(game, hands, [*board, *table.dead])
    listener().remark(f"kept {live.count(kept):,} of {counted(live.count(), 'combination')}")
    return Narrowed(
        range=text.replace("\n", ","),
        combinations=live.count(kept),
        of=live.count(),
        weights=dict(zip(spelt_hands(deck, cards), weights, strict=True)),
    )._with(
        Fixed(
            _question(game, table, has_opponent, keep=keep, drop=drop),
            [Excerpt("", text.splitlines())],
        )
    )


def _equities(deal: DealSpace, live: LiveHands, effort: Effort) -> Array:
    """Returns each hand's. One that the opponent makes impossible has none, and fits no word."""
    if not is_broken_down(deal, 0):
        raise InputError(
            "these seats are too large for an equity of each hand; expected four cards"
        )
    _, seed, parts = break_down(deal, effort)
    if seed is not None:
        note(
            f"the equities are sampled, with seed {seed}, so a hand near the limit may be misplaced"
        )
    (weights, shares, _), _ = pooled(deal, parts.by_holding[0], len(deal.slots_of(0)))
    codes, dealt = deal.game.deck.card_codes, np.flatnonzero(weights)
    numbers = multisets.number_of(codes, combos_numbered(deal, 0, dealt)).tolist()
    equity_of = dict(zip(numbers, (shares[dealt] / weights[dealt]).tolist(), strict=True))
    return np.array(
        [equity_of.get(it, np.nan) for it in multisets.number_of(codes, live.cards).tolist()]
    )


def _question(game: Game, table: Spot, has_opponent: bool, **words: Words) -> Question:
    write = game.deck.write
    seats = [player.written(game.deck) for player in table.players]
    given = {
        "Game": game.description,
        "Range": seats[0],
        "Against": seats[1] if has_opponent else "",
    }
    given |= {
        "Board": write(it for it in table.board if isinstance(it, int)),
        "Dead": write(table.dead),
    }
    given |= {
        name.title(): it if isinstance(it, str) else ", ".join(it or ())
        for name, it in words.items()
    }
    return Question(f"A narrowed range in {game.name}", [each for each in given.items() if each[1]])
