"""Starting a new ruleset's file."""

import re
from contextlib import ExitStack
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
class {kind}(handrank.Holdem):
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


def write_template(name: str) -> Path:
    """Writes `NAME.py`, unless there is such a file."""
    path = Path(name.removesuffix(".py") + ".py")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_ -]*", path.stem):
        raise InputError(f"{quoted(name)} is not a name for a game; expected one such as my_game")
    words = re.findall("[A-Za-z0-9]+", path.stem)
    kind = "".join(word[0].upper() + word[1:] for word in words)
    if kind in ("None", "True", "False") or path.stem == "handrank":
        raise InputError(f"the name {quoted(path.stem)} is taken; expected another")
    try:
        with ExitStack() as undo:
            with path.open("x", encoding="utf-8") as file:
                undo.callback(path.unlink)  # A full disk must leave no cut file.
                file.write(_TEMPLATE.format(kind=kind))
            undo.pop_all()
    except FileExistsError:
        raise InputError(
            f"{path} already exists, and is left as it is; expected a new name"
        ) from None
    except OSError as error:
        raise InputError(f"{path}: can't write this file: {error.strerror}") from None
    return path
