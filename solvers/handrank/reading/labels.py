"""The words before some cards: a player's name, or a sign that they are the board or are dead."""

import re

from handrank.errors import quoted
from handrank.rules.game import Game, cached_in_game

# The roles of a line's segments. `SEAT` is a hand in a row that the header makes a matchup.
HAND, SEAT, BID, DEAD, BOARD, FLOP = "hand", "seat", "bid", "dead", "board", "flop"
FLOP_SIZE = 3

KEYWORDS = {
    **dict.fromkeys(["board", "community", "common", "shared", "table"], BOARD),
    **{street: street for street in [FLOP, "turn", "river"]},
    **dict.fromkeys(["dead", "burnt", "burned", "burn", "folded", "mucked", "muck"], DEAD),
    **dict.fromkeys(["discards", "discarded"], DEAD),
}
_FILLERS = {"the", "card", "cards", "hand", "hands", "is", "are", "so", "far", "on", "after", "and"}
_WORD = r"[^\W_][\w'\u2019]*+"
_MARKUP = r"[\[<]/?[bius][\]>]|^\W*+(?:[0-9]++|[a-z]\))"
_PLAYER = (
    r"(?i)hero|villain ?[0-9]*|opponent|me|you|(?:player|seat|p) ?#?[0-9]+"
    r"|[sb]b|btn|co|[hl]j|[em]p|utg"
)


@cached_in_game(1024)
def role_of(game: Game, label: str) -> str:
    """Returns what a label's cards are, from its first word, or its last as in `Final board`."""
    words = _words(label) or [""]
    if game.board and words[0] not in KEYWORDS and words[-1] in (BOARD, FLOP):
        return words[-1]
    role = KEYWORDS.get(words[0], HAND)
    if role == DEAD:
        return HAND if re.match("(?i)dead man", label) else DEAD  # It names aces and eights.
    # Without seats, `Table 2` can only be a name.
    return role if game.hole or is_keyword(label) else HAND


def is_keyword(label: str) -> bool:
    """Whether the label says only what the cards are for, as `Board (turn)` does."""
    first, *others = _words(label) or [""]
    return first in KEYWORDS and all(word in _FILLERS or word in KEYWORDS for word in others)


def names_a_player(label: str) -> bool:
    """Whether the label is a usual word for a player, such as `Hero`, `P2` or `BTN`."""
    return bool(re.fullmatch(_PLAYER, label.strip()))


@cached_in_game(1024)
def doubt_about(game: Game, label: str) -> str:
    """Returns a note if the label could mean something other than `role_of` says; else ""."""
    role = role_of(game, label)
    if role != HAND and not is_keyword(label):
        meaning = "dead cards" if role == DEAD else f"the {role}"
        return f"{quoted(label)} is taken for {meaning}, and not for a player"
    if role == HAND and game.hole and not KEYWORDS.keys().isdisjoint(_words(label)):
        return f"{quoted(label)} is taken for a player, and not for the board or dead cards"
    return ""


def _words(label: str) -> list[str]:
    """Returns the label's words in lower case, less `the`. `board_cards` and `flop1` lose their
    ends."""
    text = re.sub(_MARKUP, " ", label.lower())
    words = [re.sub(r"(?<=[a-z])_?(?:cards?)?[0-9]?_*$", "", w) for w in re.findall(_WORD, text)]
    return words[words[:1] == ["the"] :]
