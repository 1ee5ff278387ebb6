"""This module chooses the files to compile with a Java program, and the class to run.

Java wants each file named for its public class, but a file that is handed in is often renamed for
its student. So `Ann Lee.java`, which declares `public class Day7`, is compiled as `Day7.java`.

The program's folder may hold classmates' files too, so its *helpers*, the files that declare the
other types that it uses, are added only as far as they are needed. If `cy_Main.java` uses `Hand`,
it is first compiled alone; then with `Hand.java`, if there is one; and then with a file of any
name that declares `Hand`, such as `cy_Hand.java`.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from handrank.tutoring.classroom.source_files import (
    files_with_suffixes,
    not_named_for_others,
    source_text,
    without_comments_and_strings,
)

_IDENTIFIER = r"[\w$]++"
_DOTTED_NAME = rf"{_IDENTIFIER}(?:\.(?:{_IDENTIFIER}|\*))++"
"""Matches `aoc.util.Out` and `aoc.util.*`, whether in an import or elsewhere."""
_PACKAGE_DECLARATION = r"\bpackage\s++([\w$.]++)"
_STRUCTURE_TOKEN = (
    r"(?P<public>\bpublic\b)"
    rf"|\b(?:class|interface|enum|record)\s++(?P<type>{_IDENTIFIER})"
    r"|(?P<main>\bvoid\s++main\s*+\()"
    r"|[{}]"
)
"""Matches the few tokens that show which types a file declares, and where its `main` is."""
_IMPLICIT_CLASS = "Main"
"""The name that we give to a file whose `main` is in no class, as newer versions of Java allow."""


class _TopLevelType(NamedTuple):
    """A class, interface, enum or record that is not inside another."""

    name: str
    public_at: int | None
    """The position of the type's `public` in the file's text, or None if it isn't public."""


class JavaFile:
    """A Java source file, with what a rough scan shows of its types and the names it uses."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = source_text(path)
        code = without_comments_and_strings(self._text)
        declaration = re.search(_PACKAGE_DECLARATION, code)
        self.package = declaration[1].split(".") if declaration else []
        """The package's name as a list, such as `["aoc", "day7"]`."""
        self.identifiers = set(re.findall(_IDENTIFIER, code))
        self.dotted_names = set(re.findall(_DOTTED_NAME, code))
        self.declared_types: set[str] = set()
        """The names of all the file's types, including nested ones."""
        self.main_methods: list[list[str]] = []
        """For each `main`, the names of the types that it is in, from the outermost."""
        self._top_level_types: list[_TopLevelType] = []
        self._scan_declarations(code)

    def _scan_declarations(self, code: str) -> None:
        """Finds the file's types and `main` methods, by following how its braces nest."""
        open_braces: list[str] = []  # For each, the name of the type whose body it starts, or "".
        type_awaiting_brace = ""
        public_at = None
        for token in re.finditer(_STRUCTURE_TOKEN, code):
            if token["public"]:
                public_at = token.start()
            elif token["type"]:
                type_awaiting_brace = token["type"]
                self.declared_types.add(token["type"])
                if not open_braces:
                    self._top_level_types.append(_TopLevelType(token["type"], public_at))
            elif token["main"]:
                self.main_methods.append([name for name in open_braces if name])
            elif token[0] == "{":
                open_braces.append(type_awaiting_brace)
                type_awaiting_brace = ""
            else:  # A closing brace. Any `public` before it can't belong to the next type.
                public_at = None
                if open_braces:  # A file that doesn't compile may have a brace too many.
                    open_braces.pop()

    @property
    def main_class(self) -> str:
        """The full name of the class to run, such as `aoc.Day7`, or `Day7$Solver` if it is nested.

        If several classes have a `main`, one within the file's primary type is preferred.
        """
        primary = self._primary_type()
        mains_in_classes = [types for types in self.main_methods if types]
        mains_in_primary = [types for types in mains_in_classes if types[0] == primary]
        if mains_in_primary:
            nesting = mains_in_primary[0]
        elif self.main_methods and self.main_methods[0]:  # The first `main` is in another class.
            nesting = self.main_methods[0]
        else:  # No `main` was found, or the first is outside any class.
            nesting = [primary]
        return ".".join([*self.package, "$".join(nesting)])

    def write_into(self, folder: Path) -> Path:
        """Copies the file as the compiler wants it, and returns the copy's path.

        The copy is in UTF-8, in its package's folder, and named for its primary type. Any other
        type loses its `public`, since a file may have only one public type.
        """
        primary = self._primary_type()
        text = self._text
        for name, public_at in self._top_level_types:
            if public_at is not None and name != primary:
                # Spaces take the word's place, so that the other positions stay right.
                text = text[:public_at] + text[public_at:].replace("public", " " * len("public"), 1)
        copy = folder.joinpath(*self.package, f"{primary}.java")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(text.encode())
        return copy

    def _primary_type(self) -> str:
        """Returns the name of the *primary type*, which the file should be named for.

        That is a public type, or else one with a `main`, or else any. Among several, the one that
        the file is already named for is preferred.
        """
        has_main_outside_class = [] in self.main_methods
        if has_main_outside_class:
            return _IMPLICIT_CLASS
        public = [name for name, public_at in self._top_level_types if public_at is not None]
        with_main = [types[0] for types in self.main_methods]
        every_type = [name for name, _ in self._top_level_types]
        names = public or with_main or every_type or [_IMPLICIT_CLASS]
        return self.path.stem if self.path.stem in names else names[0]


class _PossibleHelper(NamedTuple):
    """A nearby file, which is compiled with a program that needs any of its `offered_types`."""

    file: JavaFile
    offered_types: set[str]


_HelperSearch = Callable[[JavaFile, JavaFile], list[_PossibleHelper]]
"""A function that returns a file's possible helpers, given it and the program's main file."""


def java_attempts(program: JavaFile) -> Iterator[list[JavaFile]]:
    """Yields ever longer lists of files to compile, each for when the one before fails."""
    files = [program]
    yield files
    for search in _helpers_named_for_types, _helpers_of_any_name:
        more_files = _with_helpers(program, search)
        if len(more_files) > len(files):
            files = more_files
            yield files


def _with_helpers(program: JavaFile, search: _HelperSearch) -> list[JavaFile]:
    """Returns the program, the helpers that declare the types it lacks, and their helpers in turn.

    `search` gives the possible helpers to choose from.
    """
    files = [program]
    for file in files:  # The list grows, so the files that are added get their turn too.
        for helper, offered_types in search(file, program):
            missing = file.identifiers - file.declared_types
            # If a chosen file declares a type in the helper's package, a second would clash.
            for chosen in files:
                if chosen.package == helper.package:
                    missing -= chosen.declared_types
            if offered_types & missing and _can_see(file, helper):
                files.append(helper)
    return files


def _helpers_named_for_types(file: JavaFile, program: JavaFile) -> list[_PossibleHelper]:
    """Returns the nearby files that are named for a type that `file` uses, such as `Hand.java`."""
    helpers = []
    for path in _java_paths_near(file, program):
        if path.stem in file.identifiers:
            helper = JavaFile(path)
            helpers.append(_PossibleHelper(helper, helper.declared_types & {path.stem}))
    return helpers


def _helpers_of_any_name(file: JavaFile, program: JavaFile) -> list[_PossibleHelper]:
    """Returns the nearby files that could declare a type for `file`, whatever they are called.

    A file with its own `main` is another student's program, unless it is named for the type.
    """
    nearby = {path: JavaFile(path) for path in _java_paths_near(file, program)}
    main_files = [path for path, other in nearby.items() if other.main_methods]
    without_main = sorted(nearby.keys() - main_files)
    others = [
        _PossibleHelper(nearby[path], nearby[path].declared_types)
        for path in not_named_for_others(without_main, program.path, main_files)
    ]
    return _helpers_named_for_types(file, program) + others


def _java_paths_near(file: JavaFile, program: JavaFile) -> Iterator[Path]:
    """Yields the Java files in a file's own folder, and in those of the packages that it names."""
    return files_with_suffixes([file.path.parent, *_package_folders(file, program)], [".java"])


def _package_folders(file: JavaFile, program: JavaFile) -> Iterator[Path]:
    """Yields where the packages that `file` names would be, if folders are named for packages.

    For a program in `src/aoc/day7` and the package `aoc.day7`, the root is `src`. Then the name
    `aoc.util.Out` gives `src/aoc` and `src/aoc/util`.
    """
    root = program.path.parent
    for name in reversed(program.package):
        if root.name == name:
            root = root.parent
    for dotted_name in sorted(file.dotted_names):
        folder = root
        for name in dotted_name.split(".")[:-1]:
            folder /= name
            yield folder


def _can_see(file: JavaFile, helper: JavaFile) -> bool:
    """Whether a file can use a helper's types: it is in the helper's package, or names that."""
    if helper.package == file.package:
        return True
    prefix = ".".join(helper.package) + "."
    return any(dotted_name.startswith(prefix) for dotted_name in file.dotted_names)
