"""Finding which attributes a plugin's code reads, from its bytecode and without running it.

A *plugin* is a user's own ruleset. Its bytecode tells whether its rule reads `shape.own`, and
whether anything reads an attribute that it sets. `code_in` gathers code; `owners_of` searches it:

>>> def tiebreak(self, shape):
...     return len(shape.own), self.bonus
>>> codes = code_in([tiebreak], handrank.Draw)
>>> list(owners_of("own", codes)), list(owners_of("bonus", codes)), list(owners_of("wild", codes))
([('shape',)], [('self',)], [])

`Reach`, in `reach.py`, also walks a plugin's objects, but must find other things. It wants all the
*data* that a rule can use, and no code that the rule can't run or that is handrank's. This
walk wants only *code*, which includes that of the built-in games and of the plugin's whole file.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dis import Instruction, get_instructions
from functools import cached_property, partial
from itertools import pairwise
from types import CodeType, FunctionType, MethodType, ModuleType

_READ_ALL_ATTRIBUTES = ("vars", "__dict__", "asdict", "astuple", "getmembers")
"""Names through which code may read every attribute of an object."""
_AFTER_A_WHOLE_ARGUMENT = ("LOAD_CONST", "LOAD_SMALL_INT", "PRECALL", "CALL")
"""What follows the name in `getattr(x, "name")` if it is complete: a constant default, or the call.

Any other instruction may be computing a longer name, as in `getattr(x, "name" + suffix)`.
"""


def code_in(values: Iterable[object], ruleset_class: type) -> list[CodeType]:
    """Returns the code in these values, the code of the functions that it names, and so on.

    Installed libraries are left out, except those that define `ruleset_class` or its bases.
    """
    defining_packages = {package_of(base) for base in ruleset_class.__mro__}

    def is_followed(definition: object) -> bool:
        package = package_of(definition)
        return package in defining_packages or not is_library(package)

    seen: dict[int, object] = {}  # By id, since many values can't be hashed.
    waiting = list(values)
    while waiting:
        value = waiting.pop()
        if id(value) not in seen:
            seen[id(value)] = value
            waiting += _possible_code_in(value, is_followed)
    return [value for value in seen.values() if isinstance(value, CodeType)]


def _possible_code_in(value: object, is_followed: Callable[[object], bool]) -> Iterator[object]:
    """Yields what a value holds or names that may be code, or may lead to some.

    `is_followed` says whether to look inside a function or a class.
    """
    match value:
        case CodeType():
            yield from value.co_consts  # Nested functions and lambdas are among the constants.
        case FunctionType() if is_followed(value):
            yield from _used_by_function(value)
        case property():
            yield value.fget
        case classmethod() | staticmethod():
            yield value.__func__
        case MethodType():
            yield from (value.__func__, value.__self__)
        case partial():
            yield from (value.func, value.args, value.keywords)
        case tuple() | list() | dict():  # Such as a tuple of categories, which are tuples too.
            items = value.values() if isinstance(value, dict) else value
            yield from (item for item in items if callable(item) or isinstance(item, tuple))
        case type():
            if is_followed(value) and package_of(value) not in ("handrank", "builtins"):
                yield from vars(value).values()
                yield from value.__bases__
        case _ if callable(value):  # Such as a function with a cache.
            yield type(value)
            yield getattr(value, "__dict__", None)
        case cached_property():
            yield value.func


def _used_by_function(function: FunctionType) -> Iterator[object]:
    """Yields a function's code, and its named globals, defaults, attributes and closure."""
    names = function.__code__.co_names
    named_globals = [function.__globals__.get(name) for name in names]
    for value in named_globals:
        if isinstance(value, ModuleType):  # In `helpers.count`, both names are among `names`.
            yield from (vars(value).get(name) for name in names)
    yield from named_globals
    yield function.__code__
    yield function.__defaults__
    yield vars(function)
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The cell's variable has no value yet.
            yield cell.cell_contents


def owners_of(name: str, codes: Iterable[CodeType]) -> Iterator[tuple[object, ...] | None]:
    """Yields an item for each place where the code reads an attribute of this name.

    The item names the attribute's *owner*, which it is read from, in a tuple of one: for
    `self.size` it is `("self",)`. It is None if the owner can't be told, as with `getattr`.
    """
    for code in codes:
        if name not in code.co_names and name not in code.co_consts:
            continue
        reads_by_string = "getattr" in code.co_names or "attrgetter" in code.co_names
        is_class_body = "__qualname__" in code.co_names
        for previous, instruction in pairwise(get_instructions(code)):
            operation = instruction.opname
            if instruction.argval != name or not operation.startswith("LOAD"):
                continue
            is_string_for_getattr = operation == "LOAD_CONST" and reads_by_string
            # A class body reads its own attributes by their bare names, as in `spare = size - 1`.
            is_bare_attribute = operation == "LOAD_NAME" and is_class_body
            if is_string_for_getattr or is_bare_attribute:
                yield None
            elif "ATTR" in operation or "METHOD" in operation:
                # The owner was loaded just before. Newer Pythons may load two variables at once.
                loaded = previous.argval
                yield loaded[-1:] if type(loaded) is tuple else (loaded,)


def computes_names(instructions: Sequence[Instruction]) -> bool:
    """Whether a function's bytecode may read attributes without naming them, as `vars` does."""
    for index, instruction in enumerate(instructions):
        if instruction.opname == "LOAD_CONST":  # The string "vars" is not a use of `vars`.
            continue
        if instruction.argval in _READ_ALL_ATTRIBUTES:
            return True
        if instruction.argval == "getattr" and not _is_given_a_constant(instructions[index + 1 :]):
            return True
    return False


def _is_given_a_constant(arguments: Sequence[Instruction]) -> bool:
    """Whether the instructions after `getattr` are for `(self, "name")`, perhaps with a default."""
    if len(arguments) < 3:
        return False
    _owner, name, following = arguments[:3]
    return name.opname == "LOAD_CONST" and following.opname in _AFTER_A_WHOLE_ARGUMENT


def package_of(value: object) -> str:
    """Returns the top-level package of the module that defines a class or a function."""
    return str(getattr(value, "__module__", "")).partition(".")[0]


def is_library(module: str) -> bool:
    """Whether a module is handrank's, Python's or an installed package's, and not the user's."""
    package = module.partition(".")[0]
    if package == "__main__":  # It has the user's code, even if its file is a notebook's launcher.
        return False
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    if package in sys.stdlib_module_names:  # Unless a file of the user's has taken that name.
        return not file or file.startswith((sys.base_prefix, sys.base_exec_prefix))
    return package == "handrank" or "site-packages" in file or "dist-packages" in file
