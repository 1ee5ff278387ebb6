"""Making `os.fork`, and so `multiprocessing`, safe while another thread is in handrank.

A child has only the thread that forked. Any lock that another thread held stays locked there for
ever. So a fork waits while a thread of ours is importing, compiling, or filling a cached property,
which takes a lock in Python 3.11.
"""

import os
import sys
import time
from _thread import get_ident
from types import FrameType

_MOST_SECONDS = 60
"""In case that thread is itself waiting for the one that forks."""
_OURS = os.path.dirname(__file__)


def make_forks_wait() -> None:
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=_wait)


def _wait() -> None:
    deadline = time.monotonic() + _MOST_SECONDS
    while time.monotonic() < deadline and any(
        thread != get_ident() and _holds_a_lock(frame)
        for thread, frame in sys._current_frames().items()
    ):
        time.sleep(0.005)


def _holds_a_lock(frame: FrameType | None) -> bool:
    """`frame` is a thread's innermost. Only what our own code has called counts."""
    is_locked = False
    while frame:
        code = frame.f_code
        is_locked |= code.co_qualname in ("_find_and_load", "code_for", "cached_property.__get__")
        if is_locked and code.co_filename.startswith(_OURS):
            return True
        frame = frame.f_back
    return False
