"""This is where `solve` starts. It imports almost nothing before it can catch Ctrl-C.

`cli/__init__.py` follows a command from here to its result.
"""

import atexit
import gc
import os
import sys

_INTERRUPTED = 130
"""The status that a shell gives a program which Ctrl-C has ended."""


def main() -> None:
    """Tunes Python for a short run, and runs the command line. Ctrl-C ends it with no traceback."""
    # Most objects last until the end, so looking for garbage, often or at exit, only takes time.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # NumPy would start a thread for each core, which slows the start of every command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from handrank.cli.app import run_command_line

        run_command_line(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
