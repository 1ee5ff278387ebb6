"""Ctrl-C and the like, handled so that programs are stopped and files removed before we end."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]


class Stops:
    def __init__(self) -> None:
        self.received: list[int] = []
        self._delaying: set[int] = set()
        """The threads that are in a `delayed` block."""

    @contextmanager
    def handled(self) -> Iterator[None]:
        """A signal ends the block as Ctrl-C would, and then has its usual effect."""
        is_main = threading.current_thread() is threading.main_thread()
        defaults = signal.SIG_DFL, signal.default_int_handler
        usual = {each: signal.getsignal(each) for each in _STOP_SIGNALS if is_main}
        usual = {each: handler for each, handler in usual.items() if handler in defaults}
        for each in usual:
            signal.signal(each, self._receive)
        try:
            yield
        finally:
            for each, handler in usual.items():
                signal.signal(each, handler)
            for number in self.received:
                signal.raise_signal(number)

    @contextmanager
    def delayed(self) -> Iterator[None]:
        """Within this block, a signal is only added to `received`. Any thread may use it."""
        self._delaying.add(threading.get_ident())
        try:
            yield
        finally:
            self._delaying.discard(threading.get_ident())
        self.raise_if_received()

    def raise_if_received(self) -> None:
        """Raises `KeyboardInterrupt` if a signal has come.

        A signal interrupts only the main thread, so the others call this in each long loop.
        """
        if self.received:
            raise KeyboardInterrupt

    def _receive(self, number: int, frame: object) -> None:
        self.received.append(number)
        if threading.get_ident() not in self._delaying:
            raise KeyboardInterrupt
