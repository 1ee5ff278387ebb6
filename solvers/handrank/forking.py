"""Making `os.fork`, and so `multiprocessing`, safe while another thread is in handrank.

A child has only the thread that forked. Any lock that another thread held stays locked there for
ever. So a fork waits until no other thread holds a lock on handrank's behalf. The functions on a
thread's stack show whether it does.

`import handrank` loads this file, so it avoids slow imports such as `threading`.
"""

import os
import sys
import time
from _thread import get_ident
from types import FrameType

_LOCKING_FUNCTIONS = (
    "_find_and_load",  # Python is importing a module.
    "code_address",  # `engine/jit/` is compiling machine code.
    "cached_property.__get__",  # This takes a lock in Python 3.11.
)
"""The functions that hold a lock. They are matched by name, so a renaming must be copied here."""
_MOST_SECONDS = 60
"""The longest wait, in case the other thread is itself waiting for the one that forks."""
_SECONDS_BETWEEN_LOOKS = 0.005
_PACKAGE_FOLDER = os.path.dirname(__file__)


def make_forks_wait() -> None:
    """Makes every later fork of this process wait until it is safe. Windows has no forks."""
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=_wait_for_other_threads)


def _wait_for_other_threads() -> None:
    """Runs before each fork, and waits until the fork is safe or `_MOST_SECONDS` have passed."""
    deadline = time.monotonic() + _MOST_SECONDS
    while time.monotonic() < deadline and _another_thread_holds_a_lock():
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def _another_thread_holds_a_lock() -> bool:
    frames = sys._current_frames()
    return any(_holds_a_lock(frame) for thread, frame in frames.items() if thread != get_ident())


def _holds_a_lock(frame: FrameType | None) -> bool:
    """Whether a thread is in a locking function that handrank called, directly or not.

    `frame` is the thread's innermost frame, from which the search goes outwards to its callers.
    """
    is_in_locking_function = False
    while frame:
        code = frame.f_code
        if code.co_qualname in _LOCKING_FUNCTIONS:
            is_in_locking_function = True
        if is_in_locking_function and code.co_filename.startswith(_PACKAGE_FOLDER):
            return True
        frame = frame.f_back
    return False
