"""Which files to compile with a Java program, under what names, and which class to run."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from handrank.tutoring.classroom.source_files import (
    code_in,
    files_in,
    not_named_for_others,
    text_of,
)

_NAME = r"[\w$]++"
_TOKEN = (
    rf"(?P<public>\bpublic\b)|\b(?:class|interface|enum|record)\s++(?P<type>{_NAME})"
    r"|(?P<main>\bvoid\s++main\s*+\()|[{}]"
)
_UNNAMED = "Main"
"""The class of a file whose `main` is in no class, as newer Javas allow."""


class JavaType(NamedTuple):
    name: str
    public_at: int | None
    """Where the type's `public` starts in the file's text, if it has one."""


class JavaFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = text_of(path)
        code = code_in(self._text)
        package = re.search(r"\bpackage\s++([\w$.]++)", code)
        self.package = package[1].split(".") if package else []
        self.words = set(re.findall(_NAME, code))
        self.dotted_names = set(re.findall(rf"{_NAME}(?:\.(?:{_NAME}|\*))++", code))
        self.types: list[JavaType] = []
        """The types at the file's top level."""
        self.declared = set[str]()
        """The names of all its types, however deep."""
        self.mains: list[list[str]] = []
        """For each `main`, the types that it is in, from the outermost."""
        self._scan(code)

    @property
    def main_class(self) -> str:
        """The class to run. If several have a `main`, it is the one that the file is named for."""
        own = (types for types in self.mains if types[:1] == [self._namesake])
        types = next(own, self.mains[0] if self.mains else []) or [self._namesake]
        return ".".join([*self.package, "$".join(types)])

    def write_into(self, folder: Path) -> Path:
        """Copies the file as the compiler wants it: in UTF-8, and named for its one public type."""
        text = self._text
        for name, public_at in self.types:
            if public_at is not None and name != self._namesake:
                text = text[:public_at] + text[public_at:].replace("public", "      ", 1)
        copy = folder.joinpath(*self.package, f"{self._namesake}.java")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(text.encode())
        return copy

    @property
    def _namesake(self) -> str:
        if [] in self.mains:
            return _UNNAMED
        public = [name for name, public_at in self.types if public_at is not None]
        with_main = [types[0] for types in self.mains]
        names = public or with_main or [declared.name for declared in self.types] or [_UNNAMED]
        return self.path.stem if self.path.stem in names else names[0]

    def _scan(self, code: str) -> None:
        blocks: list[str] = []  # For each open brace, the type that it starts, or ''.
        opening = ""
        public_at = None
        for token in re.finditer(_TOKEN, code):
            if token["public"]:
                public_at = token.start()
            elif token["type"]:
                opening = token["type"]
                self.declared.add(opening)
                if not blocks:
                    self.types.append(JavaType(opening, public_at))
            elif token["main"]:
                self.mains.append(list(filter(None, blocks)))
            elif token[0] == "{":
                blocks.append(opening)
                opening = ""
            else:
                del blocks[-1:]
                public_at = None


class _Offer(NamedTuple):
    file: JavaFile
    names: set[str]
    """The file is compiled if the program uses any of these types."""


def java_attempts(program: JavaFile) -> Iterator[list[JavaFile]]:
    """Yields ever more files, each for when those before don't compile: the program alone; with
    the files that are named for the types that it uses; and with any that declare them."""
    files = [program]
    yield files
    for offers_to in _named_for_types, _of_any_name:
        more = _with_helpers(program, offers_to)
        if len(more) > len(files):
            files = more
            yield files


def _with_helpers(
    program: JavaFile, offers_to: Callable[[JavaFile, JavaFile], list[_Offer]]
) -> list[JavaFile]:
    files = [program]
    for file in files:
        for helper, names in offers_to(file, program):
            wanted = file.words - file.declared
            for other in files:
                if other.package == helper.package:
                    wanted -= other.declared
            if names & wanted and _can_see(file, helper):
                files.append(helper)
    return files


def _named_for_types(file: JavaFile, program: JavaFile) -> list[_Offer]:
    named = (JavaFile(path) for path in _paths_near(file, program) if path.stem in file.words)
    return [_Offer(helper, helper.declared & {helper.path.stem}) for helper in named]


def _of_any_name(file: JavaFile, program: JavaFile) -> list[_Offer]:
    """Returns the nearby files that could declare a type for `file`, whatever they are called.

    A file with its own `main` is another program, unless it is named for the type.
    """
    by_path = {path: JavaFile(path) for path in _paths_near(file, program)}
    mains = [path for path, other in by_path.items() if other.mains]
    free = not_named_for_others(sorted(by_path.keys() - mains), program.path, mains)
    offers = [_Offer(by_path[path], by_path[path].declared) for path in free]
    return _named_for_types(file, program) + offers


def _paths_near(file: JavaFile, program: JavaFile) -> Iterator[Path]:
    return files_in([file.path.parent, *_package_folders(file, program)], [".java"])


def _package_folders(file: JavaFile, program: JavaFile) -> Iterator[Path]:
    """Yields where the packages that `file` names would be, if folders are named for packages."""
    root = program.path.parent
    for name in reversed(program.package):
        if root.name == name:
            root = root.parent
    for dotted in sorted(file.dotted_names):
        folder = root
        for name in dotted.split(".")[:-1]:
            folder /= name
            yield folder


def _can_see(file: JavaFile, helper: JavaFile) -> bool:
    prefix = ".".join(helper.package) + "."
    is_imported = any(dotted.startswith(prefix) for dotted in file.dotted_names)
    return helper.package == file.package or is_imported
