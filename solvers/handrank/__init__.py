"""Rank card hands under pluggable rules. Only the names in `__init__.pyi` are public."""

import os as _os
import time as _time

from handrank.forking import make_forks_wait as _make_forks_wait

# With these, `cache.py` tells whether handrank has been upgraded while the program was running.
_IMPORTED_AT_NS = _time.time_ns()
_STATUS_AT_IMPORT = _os.stat(__file__)

_make_forks_wait()

with open(__file__ + "i", encoding="utf-8") as _stub:
    _MODULE_OF = {words[3]: words[1] for words in map(str.split, _stub) if words[:1] == ["from"]}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    """A name is imported only when it is asked for, so that the command starts quickly."""
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'handrank' has no attribute {name!r}")
    from importlib import import_module

    found = globals()[name] = getattr(import_module(_MODULE_OF[name]), name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
