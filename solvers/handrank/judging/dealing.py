"""Shuffling and dealing a table."""

from random import Random

from more_itertools import chunked

from handrank.engine.effort import Effort
from handrank.errors import InputError, ignore
from handrank.judging.reports import TableReport
from handrank.judging.tables import settle
from handrank.rules.layouts import Player, Table
from handrank.rules.ruleset import Ruleset

MAX_PLAYERS = 10_000
"""For a deck that never runs out."""


def deal_and_judge(ruleset: Ruleset, players: int | None, effort: Effort) -> TableReport:
    table = _dealt(ruleset, ruleset.players if players is None else players, effort.seed)
    return TableReport(ruleset, settle(ruleset, table, effort, ignore), shuffled_with=effort.seed)


def _dealt(ruleset: Ruleset, players: int, seed: int) -> Table:
    deck, size = ruleset.deck, ruleset.dealt_size
    most = MAX_PLAYERS if deck.endless else (len(deck.cards) - ruleset.board) // size
    if not 1 <= players <= most:
        why = "" if deck.endless else f", since the deck has {len(deck.cards)} cards"
        if most < 1:
            raise InputError(f"one hand of {ruleset.name} needs more cards than its deck has")
        raise InputError(f"{players} players; expected 1 to {most:,}{why}")
    random = Random(seed)
    draw = random.choices if deck.endless else random.sample
    cards = draw(deck.cards, k=ruleset.board + players * size)
    hands = chunked(cards[ruleset.board :], size)
    return Table(tuple(Player("", tuple(hand)) for hand in hands), tuple(cards[: ruleset.board]))
