"""The player at the terminal. Answers may be piped too."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from handrank.cards.deck import Cards
from handrank.casino.advice import Advice
from handrank.casino.chips import Chips, Event, Moved, Settled, Shown
from handrank.casino.house import House
from handrank.cli.formats.wagers import advice_text, described
from handrank.cli.terminal import BOLD, printable, styled, wrapped, write, write_text
from handrank.errors import InputError, counted
from handrank.reading.answers import read_action, read_amount, read_hold
from handrank.reading.source import next_typed_line
from handrank.rules.game import Game

T = TypeVar("T")
_HOLDS_SHOWN = 5


class _LeavingError(Exception):
    """The player quit, or the input ended."""


def play_at_terminal(house: House[Any], chips: Chips, seed: int) -> None:
    game = house.game
    settled = stack = chips.player
    try:
        write([*wrapped(game.description), *wrapped(house.terms())])
        write([f"You have {counted(stack, 'chip')}. Seed {seed}. Type ? for advice, q to leave."])
        for number in house.rounds(chips, _PersonAtTerminal(game, chips), seed):
            settled = chips.player
            write(["", styled(f"Round {number}", BOLD)])
        settled = chips.player
        ending = (
            "The computer is out of chips." if settled > 1 else "You have too few chips to bet."
        )
        write(["", ending])
    except (_LeavingError, KeyboardInterrupt, InputError) as stop:
        write(["", *["The bets of this round are returned."] * bool(chips.pot)])
        write([_farewell(stack, settled)])
        if not isinstance(stop, _LeavingError):
            raise
    else:
        write([_farewell(stack, settled)])


def _farewell(start: int, stack: int) -> str:
    return f"You leave with {counted(stack, 'chip')} ({stack - start:+,})."


class _PersonAtTerminal:
    def __init__(self, game: Game, chips: Chips) -> None:
        self._game, self._chips = game, chips
        self._last_bets: dict[str, int] = {}

    def bet(self, name: str, least: int, most: int, advice: Callable[[], str]) -> int:
        usual = min(self._last_bets.get(name, least), most)
        question = f"{name}, {least} to {most:,} (Enter for {usual:,})"
        amount = self._ask(
            question, lambda text: read_amount(text or str(usual), least, most), advice
        )
        self._last_bets[name] = amount
        return amount

    def choose(self, actions: Sequence[str], advice: Callable[[], Advice | str]) -> str:
        question = ", ".join(f"({action[0]}){action[1:]}" for action in actions)
        return self._ask(question, partial(read_action, actions=actions), advice)

    def hold(self, cards: Cards, advice: Callable[[], Advice]) -> Cards:
        question = f"Hold which (cards, places 1 to {len(cards)}, all, none)"
        return self._ask(question, partial(read_hold, self._game, cards=cards), advice)

    def watch(self, event: Event) -> None:
        match event:
            case Shown(owner, hand):
                write([f"{owner}: {described(hand)}"])
            case Moved(owner, deed):
                write([f"{owner} {deed}."])
            case Settled(bet, gain):
                result = f"you {'win' if gain > 0 else 'lose'} {abs(gain):,}" if gain else "a push"
                write([f"{printable(bet)}: {result}."])

    def _ask(
        self, question: str, read: Callable[[str], T], advice: Callable[[], Advice | str]
    ) -> T:
        """Asks until `read` accepts the answer. `?` shows advice, and `q` leaves."""
        chips = self._chips
        pot = f", {chips.pot:,} on the table" * bool(chips.pot)
        while True:
            write_text(f"[{counted(chips.player, 'chip')}{pot}] {printable(question)}: ")
            text = next_typed_line()
            if text is not None and not sys.stdin.isatty():
                write([printable(text[:80])])
            if text is None or text.lower() in ("q", "quit", "exit"):
                raise _LeavingError
            try:
                if text != "?":
                    return read(text)
                self._show(advice())
            except InputError as error:
                write(wrapped(str(error)))

    def _show(self, advice: Advice | str) -> None:
        if isinstance(advice, str):
            write(wrapped(advice))
        else:
            write(advice_text(advice, _HOLDS_SHOWN))
