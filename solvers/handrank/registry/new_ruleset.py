"""Writing the commented file with which `solve new` starts the author of a ruleset.

Each kind of game has a file in `templates/`, in which `$game` stands for the name of its class.
"""

import re
from importlib.resources import files
from pathlib import Path
from string import Template

from handrank.errors import InputError, quoted

_GAME_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_ -]*")
"""Matches `my_game` and `Big 2`, but not `7stud`, from which no class could be named."""


def write_template(name: str, kind: str) -> Path:
    """Writes a ruleset to start from as `NAME.py`, and returns its path. It replaces no file."""
    path = Path(name.removesuffix(".py") + ".py")
    if not _GAME_NAME.fullmatch(path.stem):
        raise InputError(f"{quoted(name)} is not a name for a game; expected one such as my_game")
    words = re.findall("[A-Za-z0-9]+", path.stem)
    class_name = "".join(word[0].upper() + word[1:] for word in words)
    # No class can be named for a keyword, and a file `handrank.py` could hide the package.
    if class_name in ("None", "True", "False") or path.stem == "handrank":
        raise InputError(f"the name {quoted(path.stem)} is taken; expected another")
    template = files("handrank.registry") / "templates" / f"{kind}.txt"
    code = Template(template.read_text(encoding="utf-8")).substitute(game=class_name)
    try:
        _write_new_file(path, code)
    except FileExistsError:
        problem = f"{path} already exists, and is left as it is; expected a new name"
        raise InputError(problem) from None
    except OSError as error:
        raise InputError(f"{path}: can't write this file: {error.strerror}") from None
    return path


def _write_new_file(path: Path, text: str) -> None:
    """Creates a file that must not exist yet. If the writing fails, the file is removed."""
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink()
        raise
