"""This module reads the code of a Jupyter notebook."""

import json
import re
from pathlib import Path

from handrank.errors import InputError

_OTHER_LANGUAGE = r"\s*%%(?:bash|sh|script|html|javascript|js|latex|markdown|writefile)\b"
"""Matches the start of a cell that Jupyter doesn't run as Python."""
_TIMED_STATEMENT = r"(?m)^([ \t]*)%time[ \t]+"
_MAGIC_OR_SHELL_LINE = r"(?m)^([ \t]*)(?:%%?[A-Za-z]|!(?!=)).*"
"""Matches `%%time` and `!pip install`, but not an expression that goes on with `% 2` or `!= 0`."""


def is_notebook(file: Path) -> bool:
    return file.suffix.lower() == ".ipynb"


def code_in_notebook(notebook: bytes) -> str:
    """Returns a notebook's code cells as one script, without the lines that only Jupyter can run.

    >>> code_in_notebook(b'{"cells": [{"cell_type": "code", "source": ["!ls\\\\n", "x = 1"]}]}')
    'pass\\nx = 1'
    """
    try:
        cells = json.loads(notebook)["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError("the notebook is damaged; expected one that Jupyter saved") from None
    code = "\n".join(source for source in sources if not re.match(_OTHER_LANGUAGE, source))
    code = re.sub(_TIMED_STATEMENT, r"\1", code)
    # A block may have no other line, so `pass` takes the place of each.
    return re.sub(_MAGIC_OR_SHELL_LINE, r"\1pass", code)
