"""Which files make up a student's program, in a folder that may hold other students' too."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from more_itertools import ilen, longest_common_prefix

from handrank.tutoring.running.folders import contents_of

DATA_SUFFIX = r"\.(?i:txt|in|dat|data|input|csv)"
_MOST_BYTES_READ = 5_000_000
_PROJECT_FILES = "package.json", "node_modules", "go.mod"
_IMPORT = (
    r"\b(?:import|from|require|require_relative|include|use|mod|source|load|dofile"
    r"|import_module|__import__)\b.*"
)
_START_OF_A_PATH = r"""["'`](?:\.?/)?([\w-]++)["'`/\\]|(?<![\w-])([\w-]++)/"""
_COMMENT_OR_STRING = (
    r'(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"'
    r"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'"
)


def text_of(path: Path) -> str:
    """Returns a file's text, or '' if it can't be read. A compiled program gives its strings."""
    if not os.path.isfile(path):
        return ""
    with suppress(OSError), path.open("rb") as file:
        return file.read(_MOST_BYTES_READ).decode("utf-8-sig", errors="replace")
    return ""


def code_in(text: str) -> str:
    """Returns C or Java with spaces for its comments and strings. All else keeps its place."""
    return re.sub(_COMMENT_OR_STRING, lambda found: " " * len(found[0]), text)


def has_own_folder(program: Path, programs: Collection[Path]) -> bool:
    """Whether a program's folder holds no other student's program, nor the current folder."""
    others = (path for path in (Path.cwd(), *programs) if path != program)
    return not any(path.is_relative_to(program.parent) for path in others)


def files_named_by(program: Path, programs: Collection[Path]) -> list[Path]:
    """Returns a program, and the entries of its folder that it names, and that those name.

    A bare word is not enough: many a program has a `key` or a `solution` of its own.
    """
    entries = contents_of(program.parent)
    needed = [program, *(entry for entry in entries if entry.name in _PROJECT_FILES)]
    for file in needed:
        text = text_of(file)
        # Java needs no import for a class in the same folder.
        imports = code_in(text) if file.suffix == ".java" else " ".join(re.findall(_IMPORT, text))
        imported = set(re.findall(r"[\w-]+", imports))
        in_paths = set(map("".join, re.findall(_START_OF_A_PATH, text)))
        for entry in entries:
            if os.path.isdir(entry):
                is_named = entry.name in imported or entry.name in in_paths
                is_named = is_named and not any(entry in path.parents for path in programs)
            else:
                is_code = not re.fullmatch(DATA_SUFFIX, entry.suffix)
                is_imported = is_code and entry.name.split(".")[0] in imported
                is_named = is_imported or _has_name(text, entry.name)
            if is_named and entry not in needed:
                needed.append(entry)
    return needed


def _has_name(text: str, name: str) -> bool:
    """Whether a program's text names a file.

    A name with no suffix could be any word, so it counts only in quotes or in a path.
    """
    edge = r"[\w-]" if "." in name else r"""[^"'`/]"""
    return name in text and bool(re.search(rf"(?<!{edge}){re.escape(name)}(?!{edge})", text))


def files_in(folders: Iterable[Path], suffixes: Collection[str]) -> Iterator[Path]:
    for folder in dict.fromkeys(folders):
        for entry in sorted(contents_of(folder)):
            is_hidden = entry.name.startswith(".")
            if entry.suffix.lower() in suffixes and not is_hidden and os.path.isfile(entry):
                yield entry


def owner_of(file: Path) -> str:
    """Returns the first word of a file's name: `ann` for `ann_hand.c`, and for `Ann Lee.c`."""
    return re.split(r"[-_ .]", file.name.casefold())[0]


def not_named_for_others(files: Iterable[Path], program: Path, mains: Sequence[Path]) -> list[Path]:
    """Leaves out `bo_hand.c`, if `bo.c` is among the other programs, `mains`.

    Those whose names start most like the program's come first.
    """
    others = set(map(owner_of, mains)) - {owner_of(program)}
    kept = [file for file in files if owner_of(file) not in others]
    return sorted(kept, key=lambda file: -ilen(longest_common_prefix([file.name, program.name])))
