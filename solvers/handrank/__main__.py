"""Where `solve` starts. It imports almost nothing before it can catch Ctrl-C."""

import atexit
import gc
import os
import sys


def main() -> None:
    # Most objects last until the end, so looking for garbage, often or at exit, only takes time.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # NumPy would start a thread for each core, and nothing here needs them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from handrank.cli import app

        app.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
