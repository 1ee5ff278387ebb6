"""This module tells which files make up a student's program, in a folder that may hold others'.

A student who has a folder of their own gets all of it. In a shared folder, a program could pass by
using a classmate's work, so it gets only the files that it imports or names. No language is parsed
for this: a few patterns find the names in any of them.
"""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from more_itertools import ilen, longest_common_prefix

from handrank.errors import InputError
from handrank.tutoring.classroom.notebooks import code_in_notebook, is_notebook
from handrank.tutoring.running.copying import contents_of

DATA_SUFFIX = r"\.(?i:txt|in|dat|data|input|csv)"
"""Matches the suffix of a file that holds data and not code, such as `.txt`."""
_MAX_BYTES_READ = 5_000_000
_PROJECT_ENTRIES = ("package.json", "node_modules", "go.mod")
"""Files and folders that a program needs without ever naming them."""
_IMPORT_STATEMENT = (
    r"\b(?:import|from|require|require_relative|include|use|mod|source|load|dofile"
    r"|import_module|__import__)\b.*"
)
"""Matches from an import's keyword to the end of its line, as in `from hand import key`."""
_LINE_OF_COMMENT = r"(?m)^[ \t]*(?://|#(?![ \t]*include)).*"
_START_OF_PATH = (
    r"""["'`](?:\.?/)?([\w-]++)["'`/\\]"""  # "data" or "./data/day7.txt"
    r"|(?<![\w-])([\w-]++)/"  # data/day7.txt, with no quotes
)
"""Captures what may be the first folder of a path: `data`, in these examples."""
_COMMENT_OR_STRING = (
    r"(?s)//[^\n]*"  # A comment to the end of its line
    r"|/\*.*?(?:\*/|\Z)"  # A comment between /* and */
    r'|""".*?(?:"""|\Z)'  # Java's string of several lines
    r'|"(?:\\.|[^"\\\n])*+"'  # A string
    r"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'"  # A character, such as '}' or '\n'
)


def entries_for_program(program: Path, programs: Collection[Path]) -> list[Path]:
    """Returns the entries of a program's folder to put into the temporary copy where it runs.

    `programs` are the paths of the whole class's programs.
    """
    if _has_own_folder(program, programs):
        return contents_of(program.parent)
    return _entries_in_shared_folder(program, programs)


def _has_own_folder(program: Path, programs: Collection[Path]) -> bool:
    """Whether a program's folder holds no other student's program, nor the current folder.

    The current folder is the teacher's, and may well have a model solution.
    """
    others = [path for path in (Path.cwd(), *programs) if path != program]
    return not any(path.is_relative_to(program.parent) for path in others)


def _entries_in_shared_folder(program: Path, programs: Collection[Path]) -> list[Path]:
    """Returns a program, the entries of its folder that it refers to, and those they refer to."""
    entries = contents_of(program.parent)
    needed = [program, *(entry for entry in entries if entry.name in _PROJECT_ENTRIES)]
    for file in needed:  # The list grows, so the files that are added get their turn too.
        references = References(file)
        for entry in entries:
            if os.path.isdir(entry):
                is_needed = references.names_folder(entry) and not _contains_any(entry, programs)
            else:
                is_needed = references.names_file(entry)
            if is_needed and entry not in needed:
                needed.append(entry)
    return needed


def _contains_any(folder: Path, programs: Collection[Path]) -> bool:
    """Whether a folder has one of the class's programs under it, and so is a student's own."""
    return any(folder in program.parents for program in programs)


class References:
    """The names by which one source file may refer to other files and folders.

    A bare word is not enough: many a program has a `key` or a `solution` of its own.
    """

    def __init__(self, file: Path) -> None:
        self._text = source_text(file)
        self._is_shell_script = file.suffix in (".sh", ".bash")
        if file.suffix == ".java":  # Java needs no import for a class in the same folder.
            imports = without_comments_and_strings(self._text)
        else:
            code = re.sub(_LINE_OF_COMMENT, "", self._text)
            imports = " ".join(re.findall(_IMPORT_STATEMENT, code))
        self._imported_words = set(re.findall(r"[\w-]+", imports))
        self._starts_of_paths = {
            in_quotes or bare for in_quotes, bare in re.findall(_START_OF_PATH, self._text)
        }

    def names_folder(self, folder: Path) -> bool:
        """Whether the source imports a folder, or has a path that starts with it."""
        return folder.name in self._imported_words or folder.name in self._starts_of_paths

    def uses(self, file: Path) -> bool:
        """Whether the source imports another, or is a shell script that runs it."""
        if self._is_shell_script:
            return self._has_whole_name(file.name)
        return file.stem in self._imported_words

    def names_file(self, file: Path) -> bool:
        """Whether the source imports this file as code, or has its whole name.

        `import hand` refers to `hand.py`, but not to the data file `hand.txt`.
        """
        module_name = file.name.split(".")[0]
        if module_name in self._imported_words and not is_data_file(file):
            return True
        return self._has_whole_name(file.name)

    def _has_whole_name(self, name: str) -> bool:
        """Whether the text has a file's name, other than within a longer name.

        A name with no suffix could be any word, so it counts only in quotes or in a path.
        """
        if name not in self._text:
            return False  # This saves compiling a pattern for each file of a large folder.
        wrong_neighbour = r"[\w-]" if "." in name else r"""[^"'`/]"""
        pattern = rf"(?<!{wrong_neighbour}){re.escape(name)}(?!{wrong_neighbour})"
        return bool(re.search(pattern, self._text))


def is_data_file(path: Path) -> bool:
    return bool(re.fullmatch(DATA_SUFFIX, path.suffix))


def source_text(path: Path) -> str:
    """Returns a file's text, or "" if it can't be read.

    A compiled program comes out mostly garbled, but the strings in it can still be searched. A
    notebook's text is its code.
    """
    if not os.path.isfile(path):
        return ""
    try:
        if is_notebook(path):
            return code_in_notebook(path.read_bytes())
        with path.open("rb") as file:
            return file.read(_MAX_BYTES_READ).decode("utf-8-sig", errors="replace")
    except (OSError, InputError):
        return ""


def without_comments_and_strings(text: str) -> str:
    """Returns C or Java with its comments and strings blanked, so that a search finds only code.

    They are replaced by as many spaces, so every position in the text stays the same.

    >>> without_comments_and_strings('puts("}"); /* main() { */ return;')
    'puts(   );                return;'
    """
    return re.sub(_COMMENT_OR_STRING, lambda match: " " * len(match[0]), text)


def files_with_suffixes(folders: Iterable[Path], suffixes: Collection[str]) -> Iterator[Path]:
    """Yields the folders' files that have one of the suffixes, except hidden or nested ones."""
    for folder in dict.fromkeys(folders):
        for entry in sorted(contents_of(folder)):
            is_hidden = entry.name.startswith(".")
            if entry.suffix.lower() in suffixes and not is_hidden and os.path.isfile(entry):
                yield entry


def owner_of(file: Path) -> str:
    """Returns the first word of a file's name, which in a shared folder is often its student's.

    >>> owner_of(Path("ann_hand.c")), owner_of(Path("Ann Lee.c"))
    ('ann', 'ann')
    """
    return re.split(r"[-_ .]", file.name.casefold())[0]


def not_named_for_others(
    files: Iterable[Path], program: Path, main_files: Sequence[Path]
) -> list[Path]:
    """Returns the files that aren't named for another student, those most like `program` first.

    They are the candidates to compile with `program`. The other students are known by their
    `main_files`, which are the nearby sources that have a `main`.

    >>> files = [Path("util.c"), Path("bo_hand.c"), Path("ann_hand.c")]
    >>> [file.name for file in not_named_for_others(files, Path("ann.c"), [Path("bo.c")])]
    ['ann_hand.c', 'util.c']
    """

    def shared_letters(file: Path) -> int:
        return ilen(longest_common_prefix([file.name, program.name]))

    other_owners = {owner_of(file) for file in main_files} - {owner_of(program)}
    kept = [file for file in files if owner_of(file) not in other_owners]
    return sorted(kept, key=shared_letters, reverse=True)
