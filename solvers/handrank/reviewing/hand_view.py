"""This module shows one hand, street by street.

Its page is for sending to someone else, so it names no file and no command.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from math import isclose

from handrank.reading.histories.played_hand import BET, CALL, POST, RAISE, PlayedHand
from handrank.reviewing.amount_text import column_of_shares, plain_amount, signed_amount
from handrank.reviewing.review_result import HandReplay, Street, StreetAction
from handrank.rules.game import Game
from handrank.showing.blocks import (
    CARDS,
    FIGURES,
    Block,
    CardLine,
    Column,
    Columns,
    Heading,
    Paragraph,
    Question,
    Sentence,
    TextOnly,
)
from handrank.showing.results import View

_ABOUT_COLUMNS = (
    "Equity is at the start of a street, among the players whose cards or range are known. Needs is"
    " the equity at which a call breaks even, if there is no more betting, and Has is the caller's"
    " equity at that moment."
)


class HandView(View[HandReplay]):
    def __init__(
        self, game: Game, hand: PlayedHand, ranges: Mapping[str, str], range_notes: Sequence[str]
    ) -> None:
        """`ranges` has the text of each range that stands in for a player's cards, by name."""
        self._game = game
        self._ranges = ranges
        self._range_notes = range_notes
        self._rake = float(hand.rake)
        self._later_boards = hand.boards[1:]
        self._unowned_cards = hand.unowned_cards

    def question(self, result: HandReplay) -> Question:
        return Question(_title_of(result), self._facts(result), self._range_notes)

    def _facts(self, result: HandReplay) -> list[tuple[str, str]]:
        facts = {
            "Game": self._game.name,
            "Played": (result.time or "").replace("T", " "),
            "Big blind": plain_amount(result.big_blind) if result.big_blind else "",
            "Unit": result.unit,
        }
        facts |= {f"{name}'s range": text for name, text in self._ranges.items()}
        return [(label, text) for label, text in facts.items() if text]

    def blocks(self, result: HandReplay) -> Iterator[Block]:
        facts = " ".join(f"{label}: {text}." for label, text in self._facts(result))
        yield TextOnly([Heading(_title_of(result)), Paragraph(facts), Sentence()])
        yield _players_of(result)
        if self._unowned_cards:
            yield CardLine("Dealt to the log's owner", " ".join(self._unowned_cards))

        put_in: dict[str, float] = defaultdict(float)
        for street in result.streets:
            pot = f", with a pot of {plain_amount(street.pot)}" if street.pot else ""
            yield Heading(f"{street.name.capitalize()}{pot}")
            if street.board:
                yield CardLine("Board", " ".join(street.board))
            if street.equities:
                yield Paragraph(_equities_of(street, self._ranges), is_list=True)
            if street.actions:
                yield from _actions_of(result, street, put_in)
        yield from self._ending(result)

    def _ending(self, result: HandReplay) -> Iterator[Block]:
        yield Heading("Result")
        for board in self._later_boards:
            yield CardLine("Run again", " ".join(board))
        pot = plain_amount(sum(pot.size for pot in result.pots))
        rake = f", less a rake of {plain_amount(self._rake)}" if self._rake else ""
        yield Sentence(f"The pot is {pot}{rake}.")
        if result.agrees is False:
            yield Sentence("The room didn't pay it as the rules do.")
        players = [player for player in result.players if player.net or player.expected]
        columns = [
            Column("Player", [player.name for player in players]),
            Column("Net", [signed_amount(player.net, result.unit) for player in players], FIGURES),
        ]
        if result.all_in:
            expected = [signed_amount(player.expected, result.unit) for player in players]
            title = "All-in EV, real cards" if self._ranges else "All-in EV"
            columns.append(Column(title, expected, FIGURES))
        yield Columns(columns)
        yield Sentence()
        yield Paragraph(_ABOUT_COLUMNS)


def _title_of(result: HandReplay) -> str:
    return f"Hand {result.id}" if result.id else "A hand"


def _players_of(result: HandReplay) -> Columns:
    players = result.players
    stacks = ["" if player.stack is None else plain_amount(player.stack) for player in players]
    columns = [
        Column("Player", [player.name for player in players]),
        Column("Position", [player.position or "" for player in players]),
        Column("Stack", stacks, FIGURES),
        Column("Cards", [" ".join(player.cards) for player in players], CARDS),
    ]
    return Columns([column for column in columns if any(column.cells)])


def _equities_of(street: Street, with_ranges: Container[str]) -> str:
    labels = {name: f"{name}'s range" if name in with_ranges else name for name in street.equities}
    equities = ", ".join(f"{labels[name]} {equity:.1%}" for name, equity in street.equities.items())
    margin = f" (sampled, ±{100 * street.margin:.2f})" if street.margin else ""
    return f"Equity: {equities}{margin}"


def _actions_of(result: HandReplay, street: Street, put_in: dict[str, float]) -> Iterator[Block]:
    """Yields a row for each action of a street, and adds their chips to each player's `put_in`.

    The antes and dead blinds share one sentence.
    """
    stacks = {player.name: player.stack or 0 for player in result.players}
    dead_chips = 0.0
    actions = []
    phrases = []
    for action in street.actions:
        put_in[action.name] += action.amount
        is_all_in = action.amount and isclose(put_in[action.name], stacks[action.name])
        if action.action == POST and not action.total and not is_all_in:
            dead_chips += action.amount
        else:
            actions.append(action)
            phrases.append(_phrase_for(action) + (", all in" if is_all_in else ""))
    if dead_chips:
        yield Sentence(f"Antes and dead blinds: {plain_amount(dead_chips)}")
    columns = [
        Column("Player", [action.name for action in actions]),
        Column("Action", phrases),
        column_of_shares("Needs", [action.need for action in actions]),
        column_of_shares("Has", [action.equity for action in actions]),
    ]
    if actions:
        yield Columns([column for column in columns if any(column.cells)])


def _phrase_for(action: StreetAction) -> str:
    if action.action == RAISE:
        return f"raises to {plain_amount(action.total)}"
    if action.action in (POST, CALL, BET):
        return f"{action.action}s {plain_amount(action.amount)}"
    return f"{action.action}s"
