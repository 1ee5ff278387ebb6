"""This module handles the signals that ask handrank to stop, so that it cleans up before it ends.

Left alone, SIGTERM would end Python at once, leaving the programs under test running and their
temporary files on disk. And Ctrl-C could arrive in the middle of the cleaning up. So the work is
arranged like this:

    signals = StopSignals()
    with signals.handled():       # A signal raises KeyboardInterrupt, so `finally` clauses run.
        ...
        with signals.delayed():   # A signal waits until this step is complete.
            remove_the_files()
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STOP_SIGNAL_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
"""The signals that are handled, where the system has them. Windows lacks the last two."""
_DEFAULT_HANDLERS = (signal.SIG_DFL, signal.default_int_handler)


class StopSignals:
    """A record of the stop signals that have arrived, which all the threads of one job share."""

    def __init__(self) -> None:
        self.received: list[int] = []
        """The numbers of the signals that have arrived, in order."""
        self._delaying_threads: set[int] = set()
        """The identifiers of the threads that are inside `delayed`."""

    @contextmanager
    def handled(self) -> Iterator[None]:
        """Turns a stop signal into `KeyboardInterrupt`, for the length of a `with` statement.

        Afterwards the signal is sent again, so that it has its usual effect and exit status.
        """
        previous_handlers = {number: signal.getsignal(number) for number in _signals_to_take_over()}
        for number in previous_handlers:
            signal.signal(number, self._receive)
        try:
            yield
        finally:
            for number, handler in previous_handlers.items():
                signal.signal(number, handler)
            for received_number in self.received:
                signal.raise_signal(received_number)

    @contextmanager
    def delayed(self) -> Iterator[None]:
        """Keeps stop signals from interrupting the body of a `with` statement, in any thread.

        A signal is only added to `received`, and `KeyboardInterrupt` is raised when the body ends.
        """
        self._delaying_threads.add(threading.get_ident())
        try:
            yield
        finally:
            self._delaying_threads.discard(threading.get_ident())
        self.raise_if_received()

    def raise_if_received(self) -> None:
        """Raises `KeyboardInterrupt` if a stop signal has arrived.

        A signal interrupts only the main thread, so the others call this in every long loop.
        """
        if self.received:
            raise KeyboardInterrupt

    def _receive(self, number: int, frame: object) -> None:
        """Records a signal, and interrupts the main thread unless that is inside `delayed`.

        This is the signals' handler. Python calls it in the main thread, with an unused `frame`.
        """
        self.received.append(number)
        if threading.get_ident() not in self._delaying_threads:
            raise KeyboardInterrupt


def _signals_to_take_over() -> list[signal.Signals]:
    """Returns the stop signals whose handlers may be replaced.

    A signal that the calling application handles or ignores, as under `nohup`, is left alone.
    """
    if threading.current_thread() is not threading.main_thread():
        return []  # Python lets only the main thread set a handler.
    return [
        number
        for number in signal.Signals
        if number.name in _STOP_SIGNAL_NAMES and signal.getsignal(number) in _DEFAULT_HANDLERS
    ]
