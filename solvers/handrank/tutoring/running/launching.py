"""The ways to give a program its input. `check` is told the way, and `grade` must find it."""

from collections.abc import Sequence

from handrank.tutoring.running.complaints import lacks_argument, lacks_file
from handrank.tutoring.running.program import Program, Ran


class Launcher:
    """This base class knows only the way that the user gave."""

    def __init__(self, first: Program) -> None:
        self.first = first

    def next_way(self, tried: Sequence[Program], last: Ran) -> Program | None:
        return None

    def advice(self, ran: Ran, is_unread: bool) -> str:
        """Returns how else to run it, if `ran` suggests that it didn't get its input; or ''."""
        tested, words = self.first, list[str]()
        is_silent_crash = ran.status and not (ran.err.strip() or ran.out.strip() or ran.has_read)
        is_unsure = is_unread or is_silent_crash
        if not tested.takes_path and "{}" in ran.err and any("{}" in it for it in tested.command):
            return "{} stands for the input's path only as a whole word, or at an option's end."
        if is_unsure or lacks_file(ran, tested.command):
            words.append(
                f"It was given its input as {tested.input_name}. Is that the path that it opens,"
                " from this folder?"
                if tested.input_name
                else "If it opens a file by name, add --input NAME, and it will find ours there."
            )
        if (is_unsure or lacks_argument(ran)) and not tested.takes_path:
            words.append("If it takes a path, put '{}' for that in the command.")
        return " ".join(words)
