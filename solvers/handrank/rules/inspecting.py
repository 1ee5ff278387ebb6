"""Finding which names a plugin's code reads, without running it."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dis import Instruction, get_instructions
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


def computes_names(steps: Sequence[Instruction]) -> bool:
    """Whether a function's bytecode may read attributes without naming them, as `vars` does."""
    for index, step in enumerate(steps):
        if step.opname == "LOAD_CONST":
            continue
        if step.argval in ("vars", "__dict__", "asdict", "astuple", "getmembers"):
            return True
        if step.argval == "getattr" and not _is_given_a_constant(steps[index + 1 :]):
            return True
    return False


def _is_given_a_constant(arguments: Sequence[Instruction]) -> bool:
    """Whether the steps after `getattr` are those of `(self, "name")`, perhaps with a default."""
    if len(arguments) < 3:
        return False
    _, name, following, *_ = arguments
    is_whole = following.opname in ("LOAD_CONST", "LOAD_SMALL_INT", "PRECALL", "CALL")
    return name.opname == "LOAD_CONST" and is_whole


def tells_identities(steps: Sequence[Instruction]) -> bool:
    """Whether a function's bytecode uses `is`, with anything but None, True or False."""
    return any(
        step.opname == "IS_OP"
        and not (before.opname == "LOAD_CONST" and isinstance(before.argval, bool | None))
        for before, step in pairwise(steps)
    )


def catches_errors(steps: Sequence[Instruction]) -> bool:
    """Whether a function's bytecode has a `try` or a `with`."""
    return any(step.opname == "PUSH_EXC_INFO" for step in steps)


def code_in(values: Iterable[object], kind: type) -> list[CodeType]:
    """Returns the code in these values, and that of the functions which it names, and so on.

    It leaves out installed libraries, except those that define `kind` or one of its bases.
    """
    seen, waiting, packages = dict[int, object](), list(values), set(map(package_of, kind.__mro__))

    def is_followed(value: object) -> bool:
        package = package_of(value)
        return package in packages or not is_library(package)

    while waiting:
        if id(value := waiting.pop()) not in seen:
            seen[id(value)] = value
            waiting += _parts_of(value, is_followed)
    return [each for each in seen.values() if isinstance(each, CodeType)]


def package_of(value: object) -> str:
    return str(getattr(value, "__module__", "")).partition(".")[0]


def is_library(module: str) -> bool:
    """Whether a module is handrank's, Python's or an installed package's, and not the user's."""
    package = module.partition(".")[0]
    if package == "__main__":  # Even if that is a notebook's launcher.
        return False
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    if package in sys.stdlib_module_names:  # Unless a file of the user's has taken that name.
        return not file or file.startswith((sys.base_prefix, sys.base_exec_prefix))
    return package == "handrank" or "site-packages" in file or "dist-packages" in file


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
            if is_followed(value) and package_of(value) not in ("handrank", "builtins"):
                yield from (*vars(value).values(), *value.__bases__)
        case _ if callable(value):  # Such as a function with a cache.
            yield from (type(value), getattr(value, "__dict__", None))
        case cached_property():
            yield value.func
