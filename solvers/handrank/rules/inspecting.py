"""Finding which names a plugin's code reads, without running it."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import pairwise
from types import CodeType, FunctionType, MethodType, ModuleType


def owners_of(name: str, codes: Iterable[CodeType]) -> Iterator[tuple[object, ...] | None]:
    """Yields an item for each place where the code reads an attribute of this name.

    In `self.size`, the item has what the attribute is read from, `self`. It is None if that can't
    be told, as with `getattr`.
    """
    for code in codes:
        if name not in code.co_names and name not in code.co_consts:
            continue
        from dis import get_instructions

        for before, step in pairwise(get_instructions(code)):
            if step.argval != name or not step.opname.startswith("LOAD"):
                continue
            if step.opname == "LOAD_CONST" and {"getattr", "attrgetter"} & {*code.co_names}:
                yield None
            elif step.opname == "LOAD_NAME" and "__qualname__" in code.co_names:
                yield None  # In a class's body, it is an attribute.
            elif "ATTR" in step.opname or "METHOD" in step.opname:
                # Newer Pythons load two variables in one step.
                yield before.argval[-1:] if type(before.argval) is tuple else (before.argval,)


def code_in(values: Iterable[object], kind: type) -> list[CodeType]:
    """Returns the code in these values, and that of the functions which it names, and so on.

    It leaves out installed libraries, except those that define `kind` or one of its bases.
    """
    seen, waiting, packages = dict[int, object](), list(values), set(map(_package_of, kind.__mro__))

    def is_followed(value: object) -> bool:
        package = _package_of(value)
        file = str(getattr(sys.modules.get(package), "__file__", ""))
        is_installed = package in sys.stdlib_module_names or "-packages" in file
        return package in packages or not is_installed

    while waiting:
        if id(value := waiting.pop()) not in seen:
            seen[id(value)] = value
            waiting += _parts_of(value, is_followed)
    return [each for each in seen.values() if isinstance(each, CodeType)]


def _package_of(value: object) -> str:
    return str(getattr(value, "__module__", "")).partition(".")[0]


def _parts_of(value: object, is_followed: Callable[[object], bool]) -> Iterator[object]:
    match value:
        case CodeType():
            yield from value.co_consts
        case FunctionType() if is_followed(value):
            named = [value.__globals__.get(each) for each in value.__code__.co_names]
            for module in (each for each in named if isinstance(each, ModuleType)):
                yield from map(vars(module).get, value.__code__.co_names)
            yield from (*named, value.__code__, value.__defaults__, vars(value))
            for cell in value.__closure__ or ():
                with suppress(ValueError):  # Its variable has no value yet.
                    yield cell.cell_contents
        case property():
            yield value.fget
        case classmethod() | staticmethod():
            yield value.__func__
        case MethodType():
            yield from (value.__func__, value.__self__)
        case partial():
            yield from (value.func, value.args, value.keywords)
        case tuple() | list() | dict():  # Such as a ladder, and its categories.
            items = value.values() if isinstance(value, dict) else value
            yield from (each for each in items if callable(each) or isinstance(each, tuple))
        case type():
            if is_followed(value) and _package_of(value) not in ("handrank", "builtins"):
                yield from (*vars(value).values(), *value.__bases__)
        case _ if callable(value):  # Such as a function with a cache.
            yield from (type(value), getattr(value, "__dict__", None))
        case cached_property():
            yield value.func
