"""Where `solve` starts. It imports almost nothing before it can catch Ctrl-C."""

import sys


def main() -> None:
    try:
        from handrank.cli import app

        app.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
