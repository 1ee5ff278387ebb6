"""Finding all the code and data that a plugin's rule can reach.

A *plugin* is a user's own ruleset. Its rule's answers are cached, so they must be dropped when
anything that it uses is changed. Take

    def worth(shape):
        return settings.BONUS * WEIGHTS[shape.faces[0]]

The search starts from the ruleset, and comes to `worth`. It notes that function's code and the
globals `settings` and `WEIGHTS`, and goes on to their values: the module's `BONUS`, and the dict's
contents. It follows closures, default arguments, classes and instances in the same way. For each
thing that a program could change, it keeps a way to read that thing again, which is to *watch* it.
`registry/changes.py` does the reading, and compares the results with those of the last call.

It doesn't look into the code of handrank or of an installed library. A module, or a library's
object, is an *outsider*: only those of its attributes that the rule's code names are watched.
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
from typing import Any, NamedTuple

from handrank.rules.checks import is_ruleset
from handrank.rules.inspecting import is_library, package_of
from handrank.rules.ruleset import Ruleset, is_as_written, is_our_class

_IMMUTABLE = (str, int, float, NoneType, bytes, range, CodeType, Number)
_UNBOUND = object()
"""What is read from an attribute or a cell that has no value."""
_WRITING_OPERATIONS = {"STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR", "STORE_SUBSCR", "IMPORT_NAME"}
_WRITING_METHODS = {"add", "append", "extend", "setdefault", "update"}


class _Outsider(NamedTuple):
    """A module or a library's object, which is too large to search whole."""

    value: object
    names_tried: set[str]
    """The attributes that have been looked for in it so far."""


class Reach:
    """All that some rulesets can reach, as the things that a program could change."""

    def __init__(self, rulesets: Iterable[Ruleset | type[Ruleset]]) -> None:
        self.bindings: list[Callable[[], object]] = []
        """Functions that each return what a global, a cell or an attribute is bound to now."""
        self.copiers: list[Callable[[], object]] = []
        """Functions that each return a new copy of some data, such as an array's."""
        self.value_collections: list[Collection[object]] = []
        """The rule's lists, sets and dict views that hold only immutable values, like numbers."""
        self.object_collections: list[Collection[object]] = []
        """The rule's other lists, sets and dict views."""
        self.built_in_classes: list[type] = []
        """The classes of handrank's own games that the rule uses."""
        self.bytecode: dict[CodeType, list[Instruction]] = {}
        """The bytecode of each of the plugin's functions."""

        roots = list(rulesets)
        self._plugin_packages = _packages_defining(roots)
        """The packages that define the rulesets. They are searched even if they are installed."""
        self._waiting: list[object] = list(roots)
        self._visited: dict[int, object] = {}
        """Each object by its id. Holding the object keeps its id from being used again."""
        self._attribute_names: set[str] = set()
        """The attributes that the plugin's code names, and its other constant strings."""
        self._outsiders: list[_Outsider] = []
        # An outsider's attribute may be a function, whose code names more attributes of outsiders.
        while self._waiting:
            self._visit_all_waiting()
            for outsider in self._outsiders:
                self._visit_named_attributes(outsider)

    def includes(self, *objects: object) -> bool:
        """Whether the rule can reach any of these objects."""
        return any(id(wanted) in self._visited for wanted in objects)

    @cached_property
    def may_write(self) -> bool:
        """Whether the rule may itself change what it reaches, as with a cache or a counter.

        A change is then not always the user's doing. Merely reading a `defaultdict` can add to it.
        """
        instructions = chain.from_iterable(self.bytecode.values())
        return (
            any(instruction.opname in _WRITING_OPERATIONS for instruction in instructions)
            or not self._attribute_names.isdisjoint(_WRITING_METHODS)
            or any(isinstance(value, defaultdict) for value in self._visited.values())
        )

    def _visit_all_waiting(self) -> None:
        while self._waiting:
            value = self._waiting.pop()
            if not isinstance(value, _IMMUTABLE) and id(value) not in self._visited:
                self._visited[id(value)] = value
                self._visit(value)

    def _visit(self, value: Any) -> None:
        """Watches whatever can change in one object, and queues the objects that it leads to."""
        match value:
            case FunctionType():
                self._visit_function(value)
            case type():
                self._visit_class(value)
            case ModuleType():
                self._outsiders.append(_Outsider(value, set()))
                if not is_library(value.__name__):
                    # Watch its number of attributes, since it may gain one that `hasattr` seeks.
                    self.copiers.append(vars(value).__len__)
            case MethodType():
                self._waiting += [value.__func__, value.__self__]
            case BuiltinMethodType() | MethodWrapperType():  # Such as `WEIGHTS.get`.
                self._waiting.append(value.__self__)
            case classmethod() | staticmethod():
                self._waiting.append(value.__func__)
            case property():
                self._waiting.append(value.fget)
            case cached_property():
                self._waiting.append(value.func)
            case partial():
                self._waiting += [value.func, value.args, value.keywords]
            case _:
                self._visit_contents(value)
                self._visit_attributes(value)

    def _visit_function(self, function: FunctionType) -> None:
        """Watches a function's closure; and if it is the plugin's, its code and what it names."""
        if package_of(function) == "handrank":
            return
        # Even a library's function may hold one of the plugin's, as a decorator's wrapper does.
        for cell in function.__closure__ or ():
            self._watch_binding(partial(_contents_of_cell, cell))
        if not self._belongs_to_plugin(function):
            self._waiting.append(vars(function).get("__wrapped__"))
            return

        for name in ("__code__", "__defaults__", "__kwdefaults__"):
            self._watch_binding(partial(getattr, function, name))
        self._watch_collection(vars(function).values())
        global_names: set[str] = set()
        for code in _with_nested_code(function.__code__):
            global_names |= self._read_bytecode(code)
        if global_names & {"globals", "eval"}:  # With those it may read any global.
            global_names |= {name for name in function.__globals__ if not name.startswith("__")}
        for name in global_names:
            builtin = vars(builtins).get(name)
            self._watch_binding(partial(function.__globals__.get, name, builtin))

    def _read_bytecode(self, code: CodeType) -> set[str]:
        """Records a function's bytecode, imports and attribute names. Returns its global names."""
        self.bytecode[code] = list(get_instructions(code))
        global_names = set()
        for instruction in self.bytecode[code]:
            operation = instruction.opname
            argument = instruction.argval
            if operation in ("LOAD_GLOBAL", "LOAD_NAME"):
                global_names.add(argument)
            elif operation == "IMPORT_NAME":  # `import a.b` gives access to both `a.b` and `a`.
                self._watch_binding(partial(sys.modules.get, argument))
                self._watch_binding(partial(sys.modules.get, argument.partition(".")[0]))
            elif isinstance(argument, str) and "FAST" not in operation:  # FAST is for locals.
                self._attribute_names.add(argument)
        return global_names

    def _visit_class(self, cls: type) -> None:
        """Watches a plugin's class, or lists a built-in game's. Any other class is left alone."""
        if self._belongs_to_plugin(cls):
            self._watch_collection(vars(cls).keys())
            self._watch_collection(vars(cls).values())
            self._waiting += cls.__bases__
        elif is_ruleset(cls):
            self.built_in_classes.append(cls)
            self._waiting += cls.__bases__
            if not is_as_written(cls):  # A program has put its own code or data into it.
                self._waiting += vars(cls).values()

    def _visit_contents(self, value: Any) -> None:
        """Watches a container's items: in place for a dict, list, set or deque, or else by copying.

        A tuple or a frozenset can't change, so its items are only queued.
        """
        if isinstance(value, tuple | frozenset):
            self._waiting += value
        elif isinstance(value, dict | MappingProxyType):
            self._watch_collection(value.keys())
            self._watch_collection(value.values())
            self._waiting.append(getattr(value, "default_factory", None))
        elif isinstance(value, list | set | deque):
            self._watch_collection(value)
        elif isinstance(value, Mapping):
            self.copiers.append(lambda: list(value.items()))
            self._waiting += value.values()
        elif isinstance(value, MutableSequence | array):
            self.copiers.append(partial(list, value))
            self._waiting += value
        elif hasattr(type(value), "__array__"):
            self.copiers.append(partial(_copy_of_array, value))

    def _visit_attributes(self, value: object) -> None:
        """Watches every attribute of a plugin's object. A library's object becomes an outsider."""
        cls = type(value)
        attributes = getattr(value, "__dict__", {})
        if self._belongs_to_plugin(cls) or isinstance(value, Ruleset):
            self._waiting.append(cls)
            self._watch_collection(attributes.keys())
            self._watch_collection(attributes.values())
            for name in _member_names(cls):
                self._watch_binding(partial(getattr, value, name, _UNBOUND))
        elif not is_our_class(cls) and package_of(cls) != "builtins":
            self._outsiders.append(_Outsider(value, set()))
            if callable(value):  # It may wrap one of the plugin's functions, as `lru_cache` does.
                self._waiting += filter(callable, attributes.values())

    def _visit_named_attributes(self, outsider: _Outsider) -> None:
        """Watches those of an outsider's attributes that the plugin's code may read."""
        value = outsider.value
        attributes = getattr(value, "__dict__", {})
        names = set(self._attribute_names)
        is_installed_module = isinstance(value, ModuleType) and is_library(value.__name__)
        may_compute_names = self.includes(getattr, vars) or "__dict__" in names
        if may_compute_names and not is_installed_module:  # Then the code may read any attribute.
            names |= {name for name in attributes if not name.startswith("__")}
        for name in names - outsider.names_tried:
            outsider.names_tried.add(name)
            if name in attributes:
                self._watch_binding(partial(attributes.get, name, _UNBOUND))
            elif not name.startswith("__") and isdatadescriptor(getattr_static(value, name, None)):
                self._watch_property(partial(getattr, value, name, _UNBOUND))

    def _watch_property(self, read: Callable[[], object]) -> None:
        """Watches a library's property, unless it fails, or makes a new object each time."""
        with suppress(Exception):
            if isinstance(read(), _IMMUTABLE):
                self.copiers.append(read)
            elif read() is read():  # It gives the same object each time.
                self._watch_binding(read)

    def _watch_binding(self, read: Callable[[], object]) -> None:
        """Watches which object `read` returns, and queues that object."""
        self.bindings.append(read)
        self._waiting.append(read())

    def _watch_collection(self, items: Collection[object]) -> None:
        """Watches which items a collection has, and queues any that could themselves change."""
        if items and all(map(_is_immutable_value, items)):
            self.value_collections.append(items)
        else:
            self.object_collections.append(items)
            self._waiting += items

    def _belongs_to_plugin(self, definition: object) -> bool:
        """Whether a class or a function is the plugin's own, or one of its helpers."""
        if _is_plugin_ruleset(definition):
            return True
        package = package_of(definition)
        if isinstance(definition, FunctionType):  # `wraps` gives a wrapper another `__module__`.
            package = str(definition.__globals__.get("__name__")).partition(".")[0]
        return package in self._plugin_packages or not is_library(package)


def _packages_defining(rulesets: Iterable[Ruleset | type[Ruleset]]) -> set[str]:
    """Returns the top-level packages that define these rulesets and their bases, not handrank."""
    packages = set()
    for ruleset in rulesets:
        cls = ruleset if isinstance(ruleset, type) else type(ruleset)
        packages |= {package_of(base) for base in cls.__mro__ if _is_plugin_ruleset(base)}
    # A class that `types.new_class` made claims to be from `types`, which is not the plugin's.
    return packages - sys.stdlib_module_names


def _is_plugin_ruleset(value: object) -> bool:
    return is_ruleset(value) and not is_our_class(value)


def _is_immutable_value(value: object) -> bool:
    """Whether a value can never change, and any that equals it would serve as well."""
    if isinstance(value, _IMMUTABLE):
        return True
    return type(value) is tuple and all(map(_is_immutable_value, value))


def _with_nested_code(code: CodeType) -> Iterator[CodeType]:
    """Yields some code, and that of every function, lambda and comprehension within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested_code(constant)


def _contents_of_cell(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:  # The cell's variable has no value yet.
        return _UNBOUND


def _member_names(cls: type) -> Iterator[str]:
    """Yields the attributes that a class's instances keep in `__slots__`, and not in a dict."""
    for base in cls.__mro__:
        for name, value in vars(base).items():
            if isinstance(value, MemberDescriptorType) and not name.startswith("__"):
                yield name


def _copy_of_array(data: Any) -> object:
    """Copies a NumPy array or the like, with any pandas labels, to a form that `==` can compare."""
    items = data.__array__()
    labels = [list(axis) for axis in getattr(data, "axes", ())]
    contents = items.tolist() if items.dtype.hasobject else items.tobytes()
    return items.shape, items.dtype, contents, labels
