"""Runs one question in a thread, and streams what it says as lines of JSON.

The page stops a job, or replaces it with a newer one, by dropping the connection. The job's
listener then raises an error at its next report of progress.

Each line has one of the keys `described`, `progress`, `answers`, `error` and `isDone`. One of
the last two ends the stream.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from secrets import token_hex
from threading import Thread
from typing import Any

from handrank.errors import InputError
from handrank.feedback import Listener, NoteLimit, Progress, listening
from handrank.showing.html import answer_lines, page_lines
from handrank.showing.markup import escaped
from handrank.showing.results import blocks_of, question_of
from handrank.web.asking import Answer, Described, PageForm, Part

_SECONDS_BETWEEN_REPORTS = 0.1
_MOST_ROWS = 1000
_MOST_ANSWERS_KEPT = 12
_LABELS = {"big_blind_ante": "Big-blind ante", "others": "Other stacks", "got": "Your answer"}
"""What the page calls an option, where that isn't just its name with a capital."""


class _StoppedError(BaseException):
    """Ends a job that no one is waiting for. A rule's `except Exception` doesn't catch it."""


class PageListener(Listener):
    """Keeps a job's notes and its latest progress, and stops the job when told to."""

    def __init__(self) -> None:
        self.is_stopped = False
        self.latest: Progress | None = None
        self._limit = NoteLimit()
        self._notes: list[str] = []

    @property
    def notes(self) -> list[str]:
        return [*self._notes, *self._limit.summaries()]

    def note(self, text: str) -> None:
        if self._limit.admits(text):
            self._notes.append(text)

    def progress(self, progress: Progress) -> None:
        if self.is_stopped:
            raise _StoppedError
        self.latest = progress

    def option(self, name: str) -> str:
        return _LABELS.get(name, name.capitalize())


class KeptAnswers:
    """The latest answers, each of which can be saved as a page without being worked out again."""

    def __init__(self) -> None:
        self._by_key: dict[str, Answer] = {}

    def keep(self, answer: Answer) -> str:
        """Returns the key under which the answer is kept."""
        key = token_hex(8)
        self._by_key[key] = answer
        for old_key in list(self._by_key)[:-_MOST_ANSWERS_KEPT]:
            self._by_key.pop(old_key, None)
        return key

    def page_of(self, key: str) -> str | None:
        """Returns what `--format html` prints for an answer, or None if it is no longer kept."""
        answer = self._by_key.get(key)
        if answer is None:
            return None
        lines = page_lines(question_of(answer.result), blocks_of(answer.result))
        return "\n".join(lines).replace(escaped(answer.hidden_folder), "")


class PageJob:
    """One question, from when it is asked until its answer is sent or no longer wanted."""

    def __init__(self, part: Part, form: PageForm, kept: KeptAnswers) -> None:
        self._part = part
        self._form = form
        self._kept = kept
        self._listener = PageListener()
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        """The lines that are yet to be sent, and then None."""

    async def lines(self, is_server_stopping: Callable[[], bool]) -> AsyncIterator[str]:
        """Starts the job, and yields its lines. Closing the generator stops the job."""
        # As a daemon, even a rule that never returns can't keep the server from ending.
        Thread(target=self._run, daemon=True).start()
        try:
            while not is_server_stopping():
                try:
                    line = await asyncio.wait_for(self._lines.get(), _SECONDS_BETWEEN_REPORTS)
                except TimeoutError:
                    line = self._progress_line()
                if line is None:
                    return
                yield line
        finally:
            self._listener.is_stopped = True

    def _progress_line(self) -> str:
        latest = self._listener.latest
        return _line_of(progress={"done": latest.done, "doing": latest.doing} if latest else {})

    def _run(self) -> None:
        try:
            with listening(self._listener):
                self._send_messages()
            self._send(_line_of(isDone=True))
        except InputError as error:
            field_error = self._form.field_error(error)
            self._send(_line_of(error=str(field_error), field=field_error.field_name))
        except _StoppedError:
            pass
        except Exception:
            logging.exception("handrank failed on a question from the page")
            self._send(_line_of(error="handrank failed; its terminal has the details", field=""))
        finally:
            self._send(None)

    def _send_messages(self) -> None:
        for message in self._part(self._form):
            if self._listener.is_stopped:
                return
            if isinstance(message, Described):
                self._send(_line_of(described=message.by_field))
                continue
            answers = [self._rendered(answer) for answer in message.answers]
            notes = self._listener.notes
            for answer in message.answers:
                notes = [note.replace(answer.hidden_folder, "") for note in notes]
            self._listener.latest = None
            self._send(_line_of(answers=answers, notes=notes))

    def _rendered(self, answer: Answer) -> dict[str, str]:
        question = question_of(answer.result)
        blocks = answer.change_blocks(blocks_of(answer.result))
        # The form shows the inputs already.
        lines = answer_lines(question._replace(given=()), blocks, _MOST_ROWS)
        return {
            "title": question.title,
            "html": "\n".join(lines).replace(escaped(answer.hidden_folder), ""),
            "command": answer.command.text,
            "key": self._kept.keep(answer),
        }

    def _send(self, line: str | None) -> None:
        with suppress(RuntimeError):  # The loop is closed if the server has ended.
            self._loop.call_soon_threadsafe(self._lines.put_nowait, line)


def _line_of(**items: Any) -> str:
    return json.dumps(items) + "\n"
