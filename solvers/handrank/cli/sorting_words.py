"""Giving each word of a command line its place, before either parser sees it.

A shell splits `--prizes 50 30 20` into four words, and a parser would give the option only the
`50`. A parser would also let a second `--pot` replace the first. Here such lists are put together
again, and such repeats are refused, so that no word is lost or taken for something else.
"""

from collections import deque
from itertools import takewhile
from typing import NamedTuple

from handrank.api import shell_words
from handrank.api.games import find
from handrank.cli.options import HAND, LINES, RANGE, RULESET, Items, Option
from handrank.cli.running import Command
from handrank.errors import InputError


class Words(NamedTuple):
    """The words that follow a command's name, divided into options and arguments."""

    options: list[tuple[Option, str]]
    """Each option with its whole value, which is empty for a switch such as `--exact`."""
    arguments: list[str]

    def spelt_out(self) -> list[str]:
        """Returns a command line with each option as one word, such as `--prizes=50 30 20`."""
        options = [
            option.flag if option.kind is bool else f"{option.flag}={value}"
            for option, value in self.options
        ]
        return [*options, "--", *self.arguments]


def sorted_words(name: str, command: Command, words: list[str]) -> Words | None:
    """Sorts the `words` after a command's `name`. Returns None if only Typer can answer them."""
    end = words.index("--") if "--" in words else len(words)
    line = _Line(name, command)
    if not line.read(words[:end]):
        return None
    if command.after_dashes:
        line.options += [(command.after_dashes, word) for word in words[end + 1 :]]
    else:
        line.arguments += words[end + 1 :]

    if RANGE in command.arguments:
        line.arguments = shell_words.joined_at_commas(line.arguments)
    elif LINES in command.arguments and any("," in word for word in line.inputs):
        shell_words.refuse_split_seat(find(line.ruleset), line.inputs)
    return Words(line.options, line.arguments)


class _Line:
    """Sorts the words of one command line into options and arguments."""

    def __init__(self, name: str, command: Command) -> None:
        self.options: list[tuple[Option, str]] = []
        self.arguments: list[str] = []
        self._name = name
        self._command = command
        self._takes_ruleset = RULESET in command.arguments

    @property
    def ruleset(self) -> str:
        return self.arguments[0] if self._takes_ruleset else self._name

    @property
    def inputs(self) -> list[str]:
        """The arguments so far, without the ruleset."""
        return self.arguments[1:] if self._takes_ruleset else self.arguments

    def read(self, words: list[str]) -> bool:
        """Sorts the words into `options` and `arguments`, and returns whether it could.

        It can't at `--help`, an unknown option, or a value that is missing or unwanted.
        """
        by_flag = {option.flag: option for option in self._command.options}
        left = deque(words)
        while left:
            word = left.popleft()
            if word == "-" or not word.startswith("-"):
                self.arguments.append(word)
                continue
            flag, has_value, value = word.partition("=")
            option = by_flag.get(flag)
            if not option:
                return False
            if self._values_of(option) and not option.is_repeatable:
                raise InputError(f"{flag} is given twice; expected it once")
            if option.kind is bool and not has_value:
                self.options.append((option, ""))
            elif option.kind is not bool and (has_value or left):
                self._add(option, value if has_value else left.popleft(), left)
            else:
                return False
        return True

    def _values_of(self, option: Option) -> list[str]:
        return [value for given, value in self.options if given is option]

    def _add(self, option: Option, value: str, left: deque[str]) -> None:
        """Adds an option, with any of the words `left` that continue its value."""
        following = list(takewhile(lambda word: not word.startswith("-"), left))
        if option.items is Items.PARTS:
            more = list(takewhile(lambda word: word in ("1", "2"), following))
            values = [part for text in (value, *more) for part in text.strip(",").split(",")]
        else:
            more = following[: self._count_more(option, value, following)]
            values = [" ".join([value, *more])]
        for _ in more:
            left.popleft()
        self.options += [(option, text) for text in values]

    def _count_more(self, option: Option, value: str, following: list[str]) -> int:
        """Counts the `following` words that belong to an option's list."""
        if not (option.items and following):
            return 0
        lacks_ruleset = self._takes_ruleset and not self.arguments
        if not (lacks_ruleset or self._takes_more_inputs()):
            return len(following)
        if linked := shell_words.count_linked_by_commas(value, following):
            value = " ".join([value, *following[:linked]])
        if lacks_ruleset:
            return linked

        so_far = " ".join([*self._values_of(option), value])
        split = shell_words.SplitList(option.flag, so_far, following[linked:], len(self.inputs))
        match option.items:
            case Items.DIGITS:
                return linked + shell_words.count_more_digits(split)
            case Items.AMOUNTS:
                return linked + shell_words.count_more_amounts(split)
            case Items.BOARD | Items.DEAD_CARDS:
                game = find(self.ruleset)
                is_board = option.items is Items.BOARD
                takes_hand = HAND in self._command.arguments
                return linked + shell_words.count_more_cards(game, split, is_board, takes_hand)
        return linked

    def _takes_more_inputs(self) -> bool:
        """Whether the command has room for another argument after those so far.

        A command that takes seats always has. One that takes a single hand, range or list of stacks
        has room only until that has begun.
        """
        wanted = [argument for argument in self._command.arguments if argument is not RULESET]
        return LINES in wanted or (bool(wanted) and not self.inputs)
