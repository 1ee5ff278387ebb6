"""The command `play`: asks a person at the terminal for each choice, and prints each event.

The answers may be piped in instead, and are then echoed so that the output reads the same.
"""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from handrank.advice.result import Advice, best_choice_blocks
from handrank.cards.deck import Cards
from handrank.casino.casino_game import CasinoGame
from handrank.casino.session import BetSettled, CardsDealt, Chips, Event, HandShown, OpponentMoved
from handrank.cli.terminal import has_colour, write, write_text
from handrank.errors import InputError, counted
from handrank.reading.answers import read_action, read_amount, read_hold
from handrank.reading.source import next_typed_line
from handrank.rules.game import Game
from handrank.showing.blocks import Block, CardLine, Heading, Paragraph, printable
from handrank.showing.text import text_lines

T = TypeVar("T")
_MOST_CHOICES_ADVISED = 5
_LONGEST_ECHO = 80
_WORDS_TO_LEAVE = ("q", "quit", "exit")


class _LeavingError(Exception):
    """The player quit, or the input ended."""


def play_at_terminal(casino_game: CasinoGame, chips: Chips, seed: int) -> None:
    """Plays rounds until the player leaves or the chips run out, and then says what was won.

    However a round is cut short, its bets are returned. Ctrl-C and errors are then raised again.
    """
    starting_stack = chips.player
    settled_stack = starting_stack  # The player's chips after the last whole round.
    person = _PersonAtTerminal(casino_game.game, chips)
    try:
        _show_blocks(Paragraph(casino_game.game.description), Paragraph(casino_game.terms()))
        stack = counted(starting_stack, "chip")
        write([f"You have {stack}. Seed {seed}. Type ? for advice, q to leave."])
        # Each round's number is yielded before the round is played.
        for number in casino_game.rounds(chips, person, seed):
            settled_stack = chips.player
            write([""])
            _show_blocks(Heading(f"Round {number}"))
        settled_stack = chips.player
        # Only a computer opponent can run out. The house starts with 0 chips and may owe, so if it
        # is at 0, the player has gained nothing.
        if settled_stack > starting_stack and not chips.opponent:
            write(["", "The computer is out of chips."])
        else:
            write(["", "You have too few chips to bet."])
    except (_LeavingError, KeyboardInterrupt, InputError) as stop:
        write(["", "The bets of this round are returned."] if chips.pot else [""])
        _say_farewell(starting_stack, settled_stack)
        if not isinstance(stop, _LeavingError):
            raise
    else:
        _say_farewell(starting_stack, settled_stack)


def _say_farewell(starting_stack: int, final_stack: int) -> None:
    write([f"You leave with {counted(final_stack, 'chip')} ({final_stack - starting_stack:+,})."])


class _PersonAtTerminal:
    """The player, as a casino game sees one (a `Bettor`): it asks for choices, and prints events.

    Each question comes with a function for its `advice`, which is called only at the answer `?`.
    """

    def __init__(self, game: Game, chips: Chips) -> None:
        self._game = game
        self._chips = chips
        self._last_stakes: dict[str, int] = {}

    def bet(self, name: str, least: int, most: int, advice: Callable[[], str]) -> int:
        """Asks how much to stake on a bet. An empty answer repeats the last stake on that bet."""
        default = min(self._last_stakes.get(name, least), most)
        question = f"{name}, {least} to {most:,} (Enter for {default:,})"
        stake = self._ask(
            question, lambda answer: read_amount(answer or str(default), least, most), advice
        )
        self._last_stakes[name] = stake
        return stake

    def choose(self, actions: Sequence[str], advice: Callable[[], Advice | str]) -> str:
        """Asks for one of the actions. An initial that is enough by itself is marked: `(f)old`."""
        initials = Counter(action[0] for action in actions)
        offers = [
            f"({action[0]}){action[1:]}" if initials[action[0]] == 1 else action
            for action in actions
        ]
        return self._ask(", ".join(offers), partial(read_action, actions=actions), advice)

    def hold(self, cards: Cards, advice: Callable[[], Advice]) -> Cards:
        """Asks which cards to keep before a draw."""
        question = f"Hold which (cards, places 1 to {len(cards)}, all, none)"
        return self._ask(question, partial(read_hold, self._game, cards=cards), advice)

    def watch(self, event: Event) -> None:
        """Prints a line on something that happened."""
        match event:
            case HandShown(owner, hand, board_size):
                # The hand ends with the board, which is not shown again.
                own_cards = hand.cards[: len(hand.cards) - board_size]
                _show_blocks(CardLine(owner, " ".join(own_cards), str(hand)))
            case CardsDealt(owner, cards):
                _show_blocks(CardLine(owner, self._game.deck.write(cards)))
            case OpponentMoved(opponent, move):
                write([f"{opponent} {move}."])
            case BetSettled(name, gain):
                write([f"{printable(name)}: {_gain_in_words(gain)}."])

    def _ask(
        self, question: str, read: Callable[[str], T], advice: Callable[[], Advice | str]
    ) -> T:
        """Asks a question until `read` accepts the answer, and returns what it read.

        The answer `?` shows the advice, and asks again.
        """
        pot = f", {self._chips.pot:,} on the table" if self._chips.pot else ""
        prompt = f"[{counted(self._chips.player, 'chip')}{pot}] {printable(question)}: "
        while True:
            answer = _next_answer(prompt)
            try:
                if answer != "?":
                    return read(answer)
                _show_advice(advice())
            except InputError as error:
                _show_blocks(Paragraph(str(error)))


def _next_answer(prompt: str) -> str:
    """Prints a prompt and returns the next line, or raises `_LeavingError` if the player leaves."""
    write_text(prompt)
    answer = next_typed_line()
    if answer is None:
        raise _LeavingError
    if not sys.stdin.isatty():  # No terminal has echoed a piped answer.
        write([printable(answer[:_LONGEST_ECHO])])
    if answer.lower() in _WORDS_TO_LEAVE:
        raise _LeavingError
    return answer


def _gain_in_words(gain: int) -> str:
    if gain == 0:
        return "a push"
    return f"you win {gain:,}" if gain > 0 else f"you lose {-gain:,}"


def _show_advice(advice: Advice | str) -> None:
    """Prints the answer to `?`: a sentence, or a ranking of the best few choices."""
    if isinstance(advice, str):
        _show_blocks(Paragraph(advice))
    else:
        _show_blocks(*best_choice_blocks(advice, _MOST_CHOICES_ADVISED))


def _show_blocks(*blocks: Block) -> None:
    """Prints headings, paragraphs or lines of cards, wrapped and coloured as a result's are."""
    write(text_lines(blocks, has_colour()))
