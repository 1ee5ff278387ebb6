"""Which of a ruleset's attributes each kind of bet reads."""

from handrank.rules.ruleset import Ruleset

READ_BY_BET: dict[str, tuple[str, ...]] = {
    "": ("wins_from",),
    "draw": ("wins_from",),
    "lone": ("wins_from",),
    "machine": ("pays", "wins_from"),
    "dealer": ("dealer_needs", "dealer_shows", "raise_size", "raise_pays", "bonus", "pays"),
    "table": (
        "opening_bets",
        "decisions",
        "bets_allowed",
        "gain",
        "dealer_needs",
        "dealer_shows",
        "pays",
    ),
}
"""The attributes that each value of `betting` reads. With no dealer, `wins_from` says whether a
lone hand wins."""

BETTING_TERMS = tuple(dict.fromkeys(name for names in READ_BY_BET.values() for name in names))


def kind_of_bet(rules: Ruleset | type) -> str:
    """Returns the `betting` that is in force. A game with seats can be only a table game."""
    betting = getattr(rules, "betting", "")
    return betting if betting == "table" or not getattr(rules, "hole", ()) else ""


def is_ignored_by_bet(name: str, rules: Ruleset | type) -> bool:
    """Whether this is one of the `BETTING_TERMS`, and the ruleset's kind of bet doesn't read it.

    A `betting` that is unknown ignores nothing, since it is refused when a bet is asked for.
    """
    return name in BETTING_TERMS and name not in READ_BY_BET.get(str(kind_of_bet(rules)), [name])
