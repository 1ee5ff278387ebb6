"""Rank card hands under pluggable rules. Only the names in `__init__.pyi` are public."""

import os as _os
import time as _time

from handrank.forking import make_forks_wait as _make_forks_wait

# With these, `cache.py` tells whether handrank has been upgraded while the program was running.
_IMPORTED_AT_NS = _time.time_ns()
_STATUS_AT_IMPORT = _os.stat(__file__)

_make_forks_wait()


def _modules_by_public_name() -> dict[str, str]:
    """Reads `__init__.pyi`, where each public name has a line `from MODULE import NAME as NAME`."""
    modules = {}
    with open(__file__ + "i", encoding="utf-8") as stub:
        for line in stub:
            if line.startswith("from "):
                _, module, _, name, *_ = line.split()
                modules[name] = module
    return modules


_MODULE_OF = _modules_by_public_name()
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    """Imports a public name when it is first asked for, so that the command starts quickly."""
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'handrank' has no attribute {name!r}")
    from importlib import import_module

    value = getattr(import_module(_MODULE_OF[name]), name)
    globals()[name] = value  # Python then finds the name without calling this again.
    return value


def __dir__() -> list[str]:
    """Lists the public names too, though they may not have been imported yet."""
    return sorted({*globals(), *__all__})
