"""This module words the errors about the command line itself, so that each says what to type."""

import shlex

from more_itertools import replace

from handrank.cli.running import Command
from handrank.errors import InputError, MissingQuotesError, name_meant, quoted

_OTHER_NAMES = {
    "--board": "b flop turn river community",
    "--dead": "d exposed mucked folded burned burnt discards blockers",
    "--trials": "n iterations iters samples simulations sims runs",
    "--jobs": "j threads cores",
    "--prizes": "payouts",
    "--pays": "payouts paytable",
    "--pot": "ante antes blinds",
    "--call": "bet",
    "--shoves": "push pushes jam",
    "--bounties": "bounty",
    "--big-blind-ante": "bba bb-ante",
    "--against": "vs versus villain opponent",
    "--player": "hero",
    "--got": "answer total",
    "--explain": "v verbose",
    "--part 1": "part1",
    "--part 2": "part2",
    "--format json": "json",
    "--format csv": "csv",
    "--format html": "html",
    "--help": "h",
}
"""For what must be typed, the names that people try in its place."""

_LONGEST_COMMAND_SHOWN = 1000


def unknown_option(name: str, command: Command, flag: str) -> InputError:
    """Returns the error for a flag that `solve NAME` lacks, with a guess, or else an example."""
    flags = ["--help", *(option.flag for option in command.options)]
    meant_by = {known: known for known in flags}
    for meant, other_names in _OTHER_NAMES.items():
        if meant.split()[0] in flags:
            meant_by.update({f"--{other}": meant for other in other_names.split()})
    nearest = name_meant(flag, meant_by)
    guess = f" Did you mean {meant_by[nearest]}?" if nearest else ""
    message = (
        f"there is no option {quoted(flag)}.{guess}\n"
        f"Expected one of those in: {shlex.join(['solve', name, '--help'])}"
    )
    return InputError(message if nearest else with_example(message, command.help))


def with_example(message: str, help: str) -> str:
    """Returns a message with the first example of a command's help below it, if there is one."""
    examples = [line for line in help.splitlines() if line.startswith("Example: ")]
    return "\n".join([message, *examples[:1]])


def with_quoted_command(error: MissingQuotesError, words: list[str]) -> str:
    """Returns the error's message, and below it the command of these `words` with its quotes.

    >>> error = MissingQuotesError("Quote it.", typed=["Q7Q72", "140"], meant=["Q7Q72 140"])
    >>> print(with_quoted_command(error, ["camel", "Q7Q72", "140", "--part", "2"]))
    Quote it.
    Try: solve camel 'Q7Q72 140' --part 2
    """
    typed = tuple(error.typed)
    mended = list(replace(words, lambda *run: run == typed, error.meant, 1, len(typed)))
    command = shlex.join(["solve", *mended])
    # Nothing is mended if an option stands among the arguments.
    if mended == words or len(command) > _LONGEST_COMMAND_SHOWN:
        return str(error)
    return f"{error}\nTry: {command}"
