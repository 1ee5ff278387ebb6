"""Writing the commented file with which `solve new` starts the author of a ruleset."""

import re
from pathlib import Path

from handrank.errors import InputError, quoted

_TEMPLATE = '''"""A game for handrank. Its docs/plugins.md lists all that a ruleset can change."""

import handrank
from handrank import FLUSH, FULL_HOUSE, HIGH_CARD, PAIR, QUADS
from handrank import STRAIGHT, STRAIGHT_FLUSH, TRIPS, TWO_PAIR

# A category is a name, and a test of five cards' ranks, groups, straight and flush.
# Ranks have values: 2 to 10, then 11 for a jack, up to 14 for an ace.
BLAZE = handrank.Category("blaze", lambda shape: all(11 <= rank <= 13 for rank in shape.ranks))


# Start from the nearest game: Draw, Holdem, Omaha, Stud, Threecard, Camel...
class {class_name}(handrank.Holdem):
    """Hold'em in which five court cards beat two pair."""

    # Lowest first. A hand has the highest category that fits it.
    ladder = (
        HIGH_CARD, PAIR, TWO_PAIR, BLAZE, TRIPS,
        STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH,
    )

    # Others to try:
    # ranks = "6789TJQKA"
    # lowest_wins = True

    def tiebreak(self, shape):
        """Orders hands of one category. These are the ranks, larger groups first."""
        return shape.ranks
'''
_GAME_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_ -]*")
"""Matches `my_game` and `Big 2`, but not `7stud`, from which no class could be named."""


def write_template(name: str) -> Path:
    """Writes a ruleset to start from as `NAME.py`, and returns its path. It replaces no file."""
    path = Path(name.removesuffix(".py") + ".py")
    if not _GAME_NAME.fullmatch(path.stem):
        raise InputError(f"{quoted(name)} is not a name for a game; expected one such as my_game")
    words = re.findall("[A-Za-z0-9]+", path.stem)
    class_name = "".join(word[0].upper() + word[1:] for word in words)
    # No class can be named for a keyword, and a file `handrank.py` could hide the package.
    if class_name in ("None", "True", "False") or path.stem == "handrank":
        raise InputError(f"the name {quoted(path.stem)} is taken; expected another")
    try:
        _write_new_file(path, _TEMPLATE.format(class_name=class_name))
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
