"""Reads the arguments of `icm`: a tournament's players, with their stacks, and its prizes.

The stacks may be a bare list, such as `5000,3000`; players with names; or a file of either. A shell
splits an unquoted `Ann: 6100 Bo: 3900` into four words, so words that are not each a player are
joined, and read as one line.

>>> read_tournament(CommandLine(["Ann:", "6,100", "Bo:", "3.9k"]), "70,30")
Tournament(names=['Ann', 'Bo'], stacks=[6100.0, 3900.0], prizes=[70.0, 30.0])
"""

import os
import re
from collections.abc import Iterable, Mapping, Set
from itertools import pairwise
from typing import Any, NamedTuple

from more_itertools import duplicates_everseen

from handrank.errors import InputError, quoted
from handrank.feedback import note, option
from handrank.reading.amounts.named_stacks import (
    EXPECTED_PLAYER,
    WrittenStack,
    has_names,
    named_stacks_in,
)
from handrank.reading.amounts.numbers import (
    Amounts,
    amount_words,
    as_one_list,
    read_amounts,
    read_cell,
    read_one_amount,
    refuse_dotted_thousands,
)
from handrank.reading.amounts.stack_files import StackFile, gives_prizes, is_total, read_stack_file
from handrank.reading.amounts.stakes import check_tournament
from handrank.reading.arguments import CommandLine, file_meant, with_path_advice
from handrank.reading.library import (
    Money,
    amounts_as_text,
    line_of_argument,
    stake_options,
    without_arrays,
)
from handrank.reading.range_values import is_series
from handrank.reading.source import from_file, from_text
from handrank.reading.vocabulary import PRIZES, STACKS

_MOST_LINES = 10_000


class Tournament(NamedTuple):
    """The players who are left in a tournament, and the prizes that are still to be won."""

    names: list[str]
    """Each player's name, or "" if they have none."""
    stacks: list[float]
    prizes: list[float]


def read_tournament(stacks: object, prizes: Money) -> Tournament:
    """Reads and checks the stacks, in any form that `icm` takes, and the prizes."""
    written, prizes_in_file = _written_stacks(stacks)
    players = [stack for stack in written if not is_total(stack)]
    if not players:
        raise InputError(f"{STACKS}: there are none; {EXPECTED_PLAYER}")
    amounts = _amounts_of(players)
    for total in filter(is_total, written):
        _compare_total(total, amounts)
    names = [player.name for player in players]
    for name in duplicates_everseen(filter(None, names)):
        note(f"{quoted(name)} is listed again, and is taken for another player")

    prize_amounts = _prizes_of(prizes, prizes_in_file)
    check_tournament(amounts, prize_amounts)
    return Tournament(names, [*map(float, amounts.values)], [*map(float, prize_amounts.values)])


def _written_stacks(given: Any) -> StackFile:
    """Returns the players in the argument, or in the file that it names, and that file's prizes."""
    if isinstance(given, CommandLine):
        if path := file_meant(given.arguments):
            return read_stack_file(from_file(path, _MOST_LINES))
        return _stacks_in_words(given.arguments, in_shell=True)
    if isinstance(given, os.PathLike):
        return read_stack_file(from_file(os.fspath(given), _MOST_LINES))
    if isinstance(given, Mapping) or (is_series(given) and _has_named_values(given.items())):
        return StackFile([_stack_of_item(name, stack) for name, stack in given.items()], None)

    value = without_arrays("" if given is None else given)
    is_list = isinstance(value, Iterable) and not isinstance(value, str | bytes | Set)
    words = [amounts_as_text(STACKS, [item]) for item in (value if is_list else [value])]
    try:
        return _stacks_in_words(words, in_shell=False)
    except InputError as error:
        raise with_path_advice(error, given) from None


def _has_named_values(items: Iterable[tuple[object, object]]) -> bool:
    """Whether a Series has names in its index. Otherwise it is just a list."""
    return any(isinstance(label, str) for label, _ in items)


def _stack_of_item(name: object, stack: object) -> WrittenStack:
    """Returns the player for an item of a dict or a Series."""
    amount = amounts_as_text(STACKS, [stack])
    return WrittenStack(line_of_argument(STACKS, f"{name}: {amount}"), str(name), amount.strip())


def _stacks_in_words(words: list[str], in_shell: bool) -> StackFile:
    """Reads a command's arguments, or the items of a Python list."""
    whole = line_of_argument(STACKS, " ".join(words))
    if not has_names(whole.text):
        return StackFile(_unnamed_stacks(words, in_shell), None)
    if any("\n" in word or gives_prizes(word) for word in words):  # These are a file's lines.
        text = "\n".join(word.removesuffix("\n") for word in words)
        return read_stack_file(from_text(text, _MOST_LINES))

    stacks = _player_in_each_word(words)
    if not stacks and not _has_name_without_stack(words):
        stacks = named_stacks_in(whole)
    if stacks:
        return StackFile(stacks, None)
    if in_shell and len(words) == 1 and re.search(r"\.[A-Za-z]\w+$|[A-Za-z]/", whole.text):
        raise InputError(f"there is no file {quoted(whole.text, 300)}; expected stacks, or a file")
    raise whole.error(f"{EXPECTED_PLAYER}; or only stacks, as in 6100,3900")


def _unnamed_stacks(words: list[str], in_shell: bool) -> list[WrittenStack]:
    """Reads a list of amounts. A shell may have split one amount, as in `12 500`."""
    # A space within a quoted word may separate thousands, so semicolons then divide the words.
    if in_shell and not any(" " in word for word in words):
        text = " ".join(words)
    else:
        text = "; ".join(word.rstrip(", ") for word in words)
    line = line_of_argument(STACKS, text)
    return [WrittenStack(line, "", word) for word in amount_words(line, line.text, 2)]


def _player_in_each_word(words: list[str]) -> list[WrittenStack]:
    """Returns the players, if each word is complete by itself, as in `'Ann: 6100' 3900`; or []."""
    stacks = []
    for word in words:
        line = line_of_argument(STACKS, word)
        if not has_names(line.text):
            stacks.append(WrittenStack(line, "", line.text.rstrip(",;")))
        elif players := named_stacks_in(line):
            stacks += players
        else:
            return []
    for before, after in pairwise(stacks):
        if not after.name and _could_be_one_player(before, after):
            return []
    return stacks


def _has_name_without_stack(words: list[str]) -> bool:
    """Whether a name comes just before a whole player in quotes, as in `Bo 'Cy: 500'`."""

    def is_player(word: str) -> bool:
        return bool(named_stacks_in(line_of_argument(STACKS, word)))

    return any(
        has_names(before) and not is_player(before) and " " in after and is_player(after)
        for before, after in pairwise(words)
    )


def _could_be_one_player(before: WrittenStack, after: WrittenStack) -> bool:
    """Whether a number with no name may belong to the word before: `'Ann 2' 500`, `Ann=6 100`."""
    if not before.name:
        return _could_be_thousands(before, after)
    was_quoted = " " in before.line.text
    return not before.link or (not was_quoted and _could_be_thousands(before, after))


def _could_be_thousands(before: WrittenStack, after: WrittenStack) -> bool:
    return bool(re.fullmatch(r"\D?[0-9]{1,3} [0-9]{3}\D*", f"{before.amount} {after.amount}"))


def _amounts_of(stacks: list[WrittenStack]) -> Amounts:
    """Reads the amounts of these players as one list."""
    texts = [stack.amount for stack in stacks]
    amounts = []
    for stack in stacks:
        refuse_dotted_thousands(stack.line, [stack.amount], others=texts)
        read = read_cell if stack.is_cell else read_one_amount
        amounts.append(read(stack.line, stack.amount))
    return as_one_list(amounts)


def _compare_total(total: WrittenStack, stacks: Amounts) -> None:
    """Gives a note if a total is not the sum of the stacks, since a player may be missing."""
    chips = sum(stacks.values)
    if _amounts_of([total]).values != (chips,):
        line = total.line
        note(
            f"{line.place}: skipped {quoted(line.text)}; the stacks add up to {float(chips):,.15g}"
        )


def _prizes_of(given: Money, in_file: Amounts | None) -> Amounts:
    """Returns the prizes, which must be given either as an option or in the file."""
    if given is None:
        if in_file is None:
            flag = option(PRIZES)
            raise InputError(f"there are no prizes; expected {flag}, with first place first")
        return in_file
    [entry] = stake_options(prizes=given)
    if in_file:
        raise entry.line.error(f"prizes is given here too: {in_file.line.place}; expected it once")
    return read_amounts(entry.line, entry.label)
