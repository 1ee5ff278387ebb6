"""Finding all that a plugin's rule can reach, and telling whether any of it has changed.

A rule's answers are kept, so they must be dropped when anything that it uses is changed. Take

    def worth(shape):
        return settings.BONUS * WEIGHTS[shape.faces[0]]

The search starts from the ruleset, and comes to `worth`. It watches that function's code and the
globals `settings` and `WEIGHTS`, and goes on to their values: the module's `BONUS`, and the dict's
contents. It follows closures, default arguments, classes and instances in the same way.

It doesn't look into the code of handrank or of an installed library. Of a module, or of a library's
object, it watches only the attributes that the rule's code names.
"""

import builtins
import sys
from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, MutableSequence
from contextlib import suppress
from dis import Instruction, get_instructions
from functools import cached_property, partial
from inspect import getattr_static, isdatadescriptor
from itertools import chain
from numbers import Number
from operator import call, is_
from types import (
    BuiltinMethodType,
    CellType,
    CodeType,
    FunctionType,
    MappingProxyType,
    MemberDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
    NoneType,
)
from typing import Any

from handrank.rules.checks import is_ruleset
from handrank.rules.inspecting import is_library, package_of
from handrank.rules.ruleset import Ruleset, is_as_written, is_ours
from handrank.rules.snapshots import Snapshot

_UNCHANGING = (str, int, float, NoneType, bytes, range, CodeType, Number)
_ABSENT = object()
_WRITING_STEPS = {"STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR", "STORE_SUBSCR", "IMPORT_NAME"}
_WRITING_METHODS = {"add", "append", "extend", "setdefault", "update"}


class Reach:
    """All that some rulesets can reach, as the parts that a program could change."""

    def __init__(self, rulesets: Iterable[Ruleset | type[Ruleset]]) -> None:
        self.references: list[Callable[[], object]] = []
        """Functions that each return what a global, a cell or an attribute is bound to now."""
        self.copies: list[Callable[[], object]] = []
        """Functions that each return a new copy of some data, such as an array's."""
        self.objects_in: list[Collection[object]] = []
        self.values_in: list[Collection[object]] = []
        """The rule's own lists, sets and dict views. `objects_in` has those with any objects in
        them, and `values_in` those with only plain values such as numbers."""
        self.built_in_classes: list[type] = []
        self.steps: dict[CodeType, list[Instruction]] = {}
        """The bytecode of each of the plugin's functions."""

        self._waiting: list[object] = list(rulesets)
        kinds = [root if isinstance(root, type) else type(root) for root in self._waiting]
        games = [base for kind in kinds for base in kind.__mro__ if _is_plugins_game(base)]
        self._packages = set(map(package_of, games)) - sys.stdlib_module_names
        """The packages that define the rulesets. They are looked into, even if they are
        installed."""
        self._found: dict[int, object] = {}
        self._names: set[str] = set()
        """The attributes that the plugin's code names."""
        self._outsiders: list[tuple[object, set[str]]] = []
        """Modules and libraries' objects, each with the names that have been looked for in it."""
        while self._waiting:
            self._visit_waiting()
            for outsider, tried in self._outsiders:
                self._visit_named_attributes(outsider, tried)

    def includes(self, *objects: object) -> bool:
        """Whether the rule can reach any of these objects."""
        return any(id(wanted) in self._found for wanted in objects)

    @cached_property
    def may_write(self) -> bool:
        """Whether the rule may itself change what it reaches, as a memo or a counter does."""
        return (
            any(step.opname in _WRITING_STEPS for step in chain(*self.steps.values()))
            or not self._names.isdisjoint(_WRITING_METHODS)
            or any(isinstance(found, defaultdict) for found in self._found.values())
        )

    def _visit_waiting(self) -> None:
        while self._waiting:
            value = self._waiting.pop()
            if not isinstance(value, _UNCHANGING) and id(value) not in self._found:
                self._found[id(value)] = value
                self._visit(value)

    def _visit(self, value: Any) -> None:
        match value:
            case FunctionType():
                self._visit_function(value)
            case type():
                self._visit_class(value)
            case ModuleType():
                self._outsiders.append((value, set()))
                if not is_library(value.__name__):  # It may gain an attribute that `hasattr` seeks.
                    self.copies.append(vars(value).__len__)
            case MethodType():
                self._waiting += value.__func__, value.__self__
            case BuiltinMethodType() | MethodWrapperType():  # Such as `WORTH.get`.
                self._waiting.append(value.__self__)
            case classmethod() | staticmethod():
                self._waiting.append(value.__func__)
            case property():
                self._waiting.append(value.fget)
            case cached_property():
                self._waiting.append(value.func)
            case partial():
                self._waiting += value.func, value.args, value.keywords
            case _:
                self._visit_contents(value)
                self._visit_attributes(value)

    def _visit_function(self, function: FunctionType) -> None:
        if package_of(function) == "handrank":
            return
        # Even a library's function may hold one of the plugin's, as a decorator's wrapper does.
        for cell in function.__closure__ or ():
            self._follow(partial(_contents_of, cell))
        if not self._is_plugins(function):
            self._waiting.append(vars(function).get("__wrapped__"))
            return
        for name in "__code__", "__defaults__", "__kwdefaults__":
            self._follow(partial(getattr, function, name))
        self._follow_all(vars(function).values())
        global_names = set()
        for code in _with_inner_code(function.__code__):
            steps = list(get_instructions(code))
            self.steps[code] = steps
            for step in steps:
                if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                    global_names.add(step.argval)
                elif step.opname == "IMPORT_NAME":
                    self._follow(partial(sys.modules.get, step.argval))
                    self._follow(partial(sys.modules.get, step.argval.partition(".")[0]))
                elif isinstance(step.argval, str) and "FAST" not in step.opname:
                    self._names.add(step.argval)
        if global_names & {"globals", "eval"}:
            global_names |= {name for name in function.__globals__ if not name.startswith("__")}
        for name in global_names:
            self._follow(partial(function.__globals__.get, name, vars(builtins).get(name)))

    def _visit_class(self, kind: type) -> None:
        if self._is_plugins(kind):
            self._follow_all(vars(kind))
            self._follow_all(vars(kind).values())
            self._waiting += kind.__bases__
        elif is_ruleset(kind):
            self.built_in_classes.append(kind)
            self._waiting += kind.__bases__
            if not is_as_written(kind):
                self._waiting += vars(kind).values()

    def _visit_contents(self, value: Any) -> None:
        if isinstance(value, tuple | frozenset):
            self._waiting += value
        elif isinstance(value, dict | MappingProxyType):
            self._follow_all(value.keys())
            self._follow_all(value.values())
            self._waiting.append(getattr(value, "default_factory", None))
        elif isinstance(value, list | set | deque):
            self._follow_all(value)
        elif isinstance(value, Mapping):
            self.copies.append(lambda: list(value.items()))
            self._waiting += value.values()
        elif isinstance(value, MutableSequence | array):
            self.copies.append(partial(list, value))
            self._waiting += value
        elif hasattr(type(value), "__array__"):
            self.copies.append(partial(_copy_of_array, value))

    def _visit_attributes(self, value: object) -> None:
        kind = type(value)
        attributes = getattr(value, "__dict__", {})
        if self._is_plugins(kind) or isinstance(value, Ruleset):
            self._waiting.append(kind)
            self._follow_all(attributes.keys())
            self._follow_all(attributes.values())
            for name in _slots_of(kind):
                self._follow(partial(getattr, value, name, _ABSENT))
        elif not is_ours(kind) and package_of(kind) != "builtins":
            self._outsiders.append((value, set()))
            if callable(value):  # It may wrap one of the plugin's functions, as `lru_cache` does.
                self._waiting += filter(callable, attributes.values())

    def _visit_named_attributes(self, outsider: object, tried: set[str]) -> None:
        attributes = getattr(outsider, "__dict__", {})
        names = set(self._names)
        is_installed_module = isinstance(outsider, ModuleType) and is_library(outsider.__name__)
        if not is_installed_module and (self.includes(getattr, vars) or "__dict__" in names):
            names |= {name for name in attributes if not name.startswith("__")}
        for name in names - tried:
            tried.add(name)
            if name in attributes:
                self._follow(partial(attributes.get, name, _ABSENT))
            elif not name.startswith("__") and isdatadescriptor(getattr_static(outsider, name, 0)):
                self._visit_property(partial(getattr, outsider, name, _ABSENT))

    def _visit_property(self, read: Callable[[], object]) -> None:
        """Watches a library's property, unless it makes a new object each time."""
        with suppress(Exception):
            if isinstance(read(), _UNCHANGING):
                self.copies.append(read)
            elif read() is read():
                self._follow(read)

    def _follow(self, read: Callable[[], object]) -> None:
        self.references.append(read)
        self._waiting.append(read())

    def _follow_all(self, items: Collection[object]) -> None:
        if items and all(map(_is_plain, items)):
            self.values_in.append(items)
        else:
            self.objects_in.append(items)
            self._waiting += items

    def _is_plugins(self, definition: object) -> bool:
        """Whether a class or a function is the plugin's own, or one of its helpers."""
        if _is_plugins_game(definition):
            return True
        package = package_of(definition)
        if isinstance(definition, FunctionType):  # `wraps` gives a wrapper another `__module__`.
            package = str(definition.__globals__.get("__name__")).partition(".")[0]
        return package in self._packages or not is_library(package)


class Dependencies:
    """The state of all that some rulesets can reach, at one moment."""

    def __init__(self, rulesets: Iterable[Ruleset | type[Ruleset]]) -> None:
        self._rulesets = list(rulesets)
        self._record()

    def is_current(self) -> bool:
        # The lengths are among the values, so equal values mean as many objects as before.
        try:
            return (
                self._built_in_classes.is_current()
                and self._values() == self._recorded_values
                and self._has_same_objects()
            )
        except Exception:  # Such as an array in a list, since arrays compare item by item.
            return False

    def accept_changes(self) -> None:
        """Takes the state as it is now for the one that the rule's answers hold for."""
        has_as_many = len(list(self._objects())) == len(self._recorded_objects)
        if has_as_many and self._has_same_objects():
            self._recorded_values = self._values()  # There is nothing new to look into.
        else:
            self._record()

    def _has_same_objects(self) -> bool:
        return all(map(is_, self._objects(), self._recorded_objects))

    def _record(self) -> None:
        self._reach = Reach(self._rulesets)
        self.may_write = self._reach.may_write
        self._collections = self._reach.values_in + self._reach.objects_in
        self._built_in_classes = Snapshot(self._reach.built_in_classes)
        self._recorded_values = self._values()
        self._recorded_objects: list[object] = list(self._objects())

    def _values(self) -> list[object]:
        """Returns what is compared by equality, which is far quicker for a large table."""
        values = [*map(len, self._collections), *map(call, self._reach.copies)]
        for items in self._reach.values_in:
            values += items
        return values

    def _objects(self) -> Iterator[object]:
        """Yields what is compared by identity."""
        return chain(map(call, self._reach.references), *self._reach.objects_in)


def _is_plugins_game(value: object) -> bool:
    return is_ruleset(value) and not is_ours(value)


def _is_plain(value: object) -> bool:
    """Whether a value can never change, and any that equals it would serve as well."""
    return isinstance(value, _UNCHANGING) or (type(value) is tuple and all(map(_is_plain, value)))


def _with_inner_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner_code(constant)


def _contents_of(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:  # Its variable has no value yet.
        return _ABSENT


def _slots_of(kind: type) -> Iterator[str]:
    for base in kind.__mro__:
        for name, value in vars(base).items():
            if isinstance(value, MemberDescriptorType) and not name.startswith("__"):
                yield name


def _copy_of_array(data: Any) -> object:
    """Returns the items of a NumPy array or the like, with the labels that pandas gives them."""
    items = data.__array__()
    labels = [list(axis) for axis in getattr(data, "axes", ())]
    contents = items.tolist() if items.dtype.hasobject else items.tobytes()
    return items.shape, items.dtype, contents, labels
