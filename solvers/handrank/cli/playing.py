"""The player at the terminal. Answers may be piped too."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from handrank.advice.result import Advice, in_brief
from handrank.cards.deck import Cards
from handrank.casino.bet import Bet
from handrank.casino.session import Chips, Dealt, Event, Moved, Settled, Shown
from handrank.cli.terminal import has_colour, write, write_text
from handrank.errors import InputError, counted
from handrank.reading.answers import read_action, read_amount, read_hold
from handrank.reading.source import next_typed_line
from handrank.rules.game import Game
from handrank.showing.blocks import Block, CardLine, Heading, Paragraph, printable
from handrank.showing.text import text_lines

T = TypeVar("T")
_HOLDS_SHOWN = 5


class _LeavingError(Exception):
    """The player quit, or the input ended."""


def play_at_terminal(bet: Bet, chips: Chips, seed: int) -> None:
    game = bet.game
    settled = stack = chips.player
    try:
        _show(Paragraph(game.description), Paragraph(bet.terms()))
        write([f"You have {counted(stack, 'chip')}. Seed {seed}. Type ? for advice, q to leave."])
        for number in bet.rounds(chips, _PersonAtTerminal(game, chips), seed):
            settled = chips.player
            write([""])
            _show(Heading(f"Round {number}"))
        settled = chips.player
        has_won_all = settled > stack and not chips.opponent
        ending = (
            "The computer is out of chips." if has_won_all else "You have too few chips to bet."
        )
        write(["", ending])
    except (_LeavingError, KeyboardInterrupt, InputError) as stop:
        write(["", "The bets of this round are returned."] if chips.pot else [""])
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
        initials = Counter(action[0] for action in actions)
        question = ", ".join(f"({it[0]}){it[1:]}" if initials[it[0]] == 1 else it for it in actions)
        return self._ask(question, partial(read_action, actions=actions), advice)

    def hold(self, cards: Cards, advice: Callable[[], Advice]) -> Cards:
        question = f"Hold which (cards, places 1 to {len(cards)}, all, none)"
        return self._ask(question, partial(read_hold, self._game, cards=cards), advice)

    def watch(self, event: Event) -> None:
        match event:
            case Shown(owner, hand, board):
                _show(CardLine(owner, " ".join(hand.cards[: -board or None]), str(hand)))
            case Dealt(owner, cards):
                _show(CardLine(owner, self._game.deck.write(cards)))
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
        pot = f", {chips.pot:,} on the table" if chips.pot else ""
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
                given = advice()
                _show(
                    *[Paragraph(given)] if isinstance(given, str) else in_brief(given, _HOLDS_SHOWN)
                )
            except InputError as error:
                _show(Paragraph(str(error)))


def _show(*blocks: Block) -> None:
    write(text_lines(blocks, has_colour()))
