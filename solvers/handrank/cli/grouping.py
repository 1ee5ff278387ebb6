"""This module divides a command line's words into options and arguments.

Both parsers start from these groups: Typer, and the quicker one in `shortcut.py`.

A shell splits `--prizes 50 30 20` into four words, and a parser would give the option only the
`50`. A parser would also let a second `--pot` replace the first. Here such lists are put together
again, and such repeats are refused, so that no word is lost or taken for something else:

>>> from handrank.cli.commands import COMMANDS
>>> group_words("icm", COMMANDS["icm"], "4200 2600 1900 --prizes 50 30 20".split()).for_typer()
['--prizes=50 30 20', '--', '4200', '2600', '1900']

The hard case is a list that comes before the arguments: in `--board Kh 7s 2c AsKs QQ`, the board
must stop after `2c`. Telling that takes a knowledge of cards, which is in `reading/`.

Of the arguments, `RANGE` is one range, `HAND` is one hand, and `LINES` is any number of lines of
input, such as *seats*: each player's cards or range.
"""

import re
from collections import deque
from itertools import takewhile
from typing import NamedTuple

from handrank.api.command_support import (
    SplitList,
    count_linked_by_commas,
    count_more_amounts,
    count_more_cards,
    count_more_digits,
    find,
    joined_at_commas,
    refuse_split_seat,
)
from handrank.cli.options import (
    BONUS,
    HAND,
    LINES,
    PAYS,
    PLAYERS_HANDS,
    RANGE,
    RULESET,
    ListOf,
    Option,
)
from handrank.cli.running import Command
from handrank.cli.usage import unknown_option
from handrank.errors import InputError

_ENDS_WITH_ODDS = r"(?i)[0-9](?: ?: ?|[ -]?(?:to|for)[ -]?)(?:[0-9]+|one)[,;.]?$"
"""Matches text that ends with a printed payout: `4 to 1`, `3:2` or `40-for-1,`."""


class OptionText(NamedTuple):
    """One use of an option on a command line."""

    option: Option
    text: str
    """The whole value as it was typed. It is empty for a switch, such as `--exact`."""


class GroupedWords(NamedTuple):
    """The words that follow a command's name, divided into options and arguments."""

    options: list[OptionText]
    arguments: list[str]

    def for_typer(self) -> list[str]:
        """Returns words that Typer can't misread: one for each option, and the rest after `--`."""
        options = [
            option.flag if option.kind is bool else f"{option.flag}={text}"
            for option, text in self.options
        ]
        return [*options, "--", *self.arguments]


def group_words(name: str, command: Command, words: list[str]) -> GroupedWords | None:
    """Groups the `words` that follow `name`, which is the name of a command or of a ruleset.

    Returns None at `--help`, or a value that is missing or unwanted. Only Typer has an answer for
    those. An unknown option is refused.
    """
    dashes = words.index("--") if "--" in words else len(words)
    grouper = _WordGrouper(name, command, words[:dashes])
    if not grouper.read_all():
        return None
    for word in words[dashes + 1 :]:
        if command.after_dashes:  # As in `grade`, these words are the values of an option.
            grouper.options.append(OptionText(command.after_dashes, word))
        else:
            grouper.arguments.append(word)

    # Without quotes, `QQ+, AKs` is two words. A command that takes one range joins them. One that
    # takes several seats refuses them, since they could be one seat or two.
    if RANGE in command.arguments:
        return GroupedWords(grouper.options, joined_at_commas(grouper.arguments))
    if _takes_lines(command) and any("," in word for word in grouper.inputs):
        refuse_split_seat(find(grouper.ruleset), grouper.inputs)
    return GroupedWords(grouper.options, grouper.arguments)


def _takes_lines(command: Command) -> bool:
    return LINES in command.arguments or PLAYERS_HANDS in command.arguments


class _WordGrouper:
    """Goes through the words of one command line, and puts each in `options` or `arguments`."""

    def __init__(self, name: str, command: Command, words: list[str]) -> None:
        self.options: list[OptionText] = []
        self.arguments: list[str] = []
        self._name = name
        self._command = command
        self._unread = deque(words)
        self._takes_ruleset = RULESET in command.arguments

    @property
    def ruleset(self) -> str:
        """The ruleset's name: the first argument, or in `solve holdem ...`, the command itself."""
        return self.arguments[0] if self._takes_ruleset else self._name

    @property
    def inputs(self) -> list[str]:
        """The arguments so far, without the ruleset."""
        return self.arguments[1:] if self._takes_ruleset else self.arguments

    def read_all(self) -> bool:
        """Reads every word, and returns True; or stops at an option that it can't read."""
        while self._unread:
            word = self._unread.popleft()
            if word == "-" or not word.startswith("-"):  # A lone `-` means standard input.
                self.arguments.append(word)
            elif not self._read_option(word):
                return False
        return True

    def _read_option(self, word: str) -> bool:
        """Reads the option that starts with this word, and returns whether it could."""
        flag, equals_sign, value = word.partition("=")
        option = next((option for option in self._command.options if option.flag == flag), None)
        if flag == "--help":
            return False
        if option is None:
            raise unknown_option(self._name, self._command, flag)
        if self._texts_of(option) and not option.is_repeatable:
            raise InputError(f"{flag} is given twice; expected it once")

        if option.kind is bool:
            self.options.append(OptionText(option, ""))
            return not equals_sign  # A switch takes no value, so `--exact=1` is left to Typer.
        if not equals_sign:
            if not self._unread:
                return False
            value = self._unread.popleft()

        if option.list_of is ListOf.PARTS:
            self._read_parts(option, value)
        else:
            if flag in (PAYS.flag, BONUS.flag):
                value = self._joined(value, self._count_printed_rows(value))
            text = self._joined(value, self._count_more_words(option, value))
            self.options.append(OptionText(option, option.respell(text)))
        return True

    def _joined(self, value: str, count: int) -> str:
        """Reads `count` more words, and returns an option's `value` with them after it."""
        return " ".join([value, *(self._unread.popleft() for _ in range(count))])

    def _count_printed_rows(self, value: str) -> int:
        """Counts the unread words up to a paytable's last odds, as in `--pays Flush 4 to 1 AhKhQh`.

        No ruleset or hand has odds in it, so all those words are the paytable's.
        """
        words = [value, *takewhile(lambda word: word == "-" or word[:1] != "-", self._unread)]
        for count in range(len(words) - 1, 0, -1):
            last_three = words[max(count - 2, 0) : count + 1]  # As many as `4 to 1` has.
            if re.search(_ENDS_WITH_ODDS, " ".join(last_three)):
                return count
        return 0

    def _read_parts(self, option: Option, value: str) -> None:
        """Reads a puzzle's parts, `--part 1 2` or `--part 1,2`, as `--part 1 --part 2`."""
        parts = value.strip(",").split(",")
        while self._unread and self._unread[0] in ("1", "2"):
            parts.append(self._unread.popleft())
        self.options += [OptionText(option, part) for part in parts]

    def _count_more_words(self, option: Option, value: str) -> int:
        """Counts the unread words that continue an option's list, which starts with `value`."""
        following = list(takewhile(lambda word: not word.startswith("-"), self._unread))
        if not (option.list_of and following):
            return 0
        awaits_ruleset = self._takes_ruleset and not self.arguments
        if not (awaits_ruleset or self._has_room_for_input()):
            return len(following)  # The command takes no more arguments, so all are in the list.

        linked = count_linked_by_commas(value, following)
        if awaits_ruleset:
            return linked  # No card can be recognised until the game is known.
        list_so_far = " ".join([*self._texts_of(option), value, *following[:linked]])
        split = SplitList(
            flag=option.flag,
            value=list_so_far,
            following=following[linked:],
            seats_before=len(self.inputs),
        )
        return linked + self._count_more_items(option.list_of, split)

    def _count_more_items(self, list_of: ListOf, split: SplitList) -> int:
        """Counts the words that continue a list with no comma, judging by what they look like."""
        match list_of:
            case ListOf.DIGITS:
                return count_more_digits(split)
            case ListOf.AMOUNTS:
                return count_more_amounts(split)
            case ListOf.BOARD_CARDS | ListOf.DEAD_CARDS:
                is_board = list_of is ListOf.BOARD_CARDS
                # A hand may be typed as a word for each card, so a lone card might belong to it.
                takes_hand = HAND in self._command.arguments
                game = find(self.ruleset)
                return count_more_cards(game, split, is_board, cards_are_apart=takes_hand)
            case _:  # Only a comma continues a list of other words.
                return 0

    def _has_room_for_input(self) -> bool:
        """Whether the command could take another argument after those so far.

        A command that takes seats always could. One that takes a single hand, range or list of
        stacks could only until that has begun.
        """
        wanted = [argument for argument in self._command.arguments if argument is not RULESET]
        return _takes_lines(self._command) or (bool(wanted) and not self.inputs)

    def _texts_of(self, option: Option) -> list[str]:
        """Returns the value of each use of an option so far."""
        return [text for used, text in self.options if used is option]
