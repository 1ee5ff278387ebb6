"""Names the players of a game with blinds by their positions, as in `CO`, `BTN`, `SB` and `BB`."""

import re

_LATE_POSITIONS = ["LJ", "HJ", "CO", "BTN", "SB", "BB"]
_FEWEST_PLAYERS_WITH_UTG = 6

_OTHER_NAMES = {
    "BIGBLIND": "BB",
    "SMALLBLIND": "SB",
    "BUTTON": "BTN",
    "BU": "BTN",
    "BT": "BTN",
    "DEALER": "BTN",
    "CUTOFF": "CO",
    "HIJACK": "HJ",
    "LOJACK": "LJ",
    "UNDERTHEGUN": "UTG",
}


def position_names(players: int) -> list[str]:
    """Returns the positions in the order of action before the flop.

    >>> position_names(2), position_names(5)
    (['SB', 'BB'], ['HJ', 'CO', 'BTN', 'SB', 'BB'])
    >>> position_names(8)
    ['UTG', 'UTG+1', 'LJ', 'HJ', 'CO', 'BTN', 'SB', 'BB']
    """
    if players < _FEWEST_PLAYERS_WITH_UTG:
        return _LATE_POSITIONS[-players:]
    late = _LATE_POSITIONS[-(players - 1) :]
    between = [f"UTG+{number}" for number in range(1, players - len(late))]
    return ["UTG", *between, *late]


def seat_at_position(position: str, players: int) -> int | None:
    """Returns the seat, from 0, that a user means by a position; or None if there is no such seat.

    A seat may have several names. Heads-up, the button is the small blind:

    >>> [seat_at_position(position, 2) for position in ("big blind", "BTN", "CO")]
    [1, 0, None]
    """
    letters = re.sub(r"[\s_-]", "", position).upper()
    name = _OTHER_NAMES.get(letters, letters).replace("+", "")
    seat_by_name = {"BTN": 0, "UTG": 0}
    seat_by_name |= {f"UTG{seat}": seat for seat in range(1, players - 2)}
    seat_by_name |= dict(zip(reversed(_LATE_POSITIONS), reversed(range(players)), strict=False))
    return seat_by_name.get(name)
