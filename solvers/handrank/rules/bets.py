"""A game's bet, as one checked and frozen value, with a class for each kind of bet.

An author writes a bet as flat attributes of a `Ruleset`: `betting`, `pays`, `dealer_needs` and so
on. `compile_bet` checks those and turns them into the value that `Game.bet` gives:

>>> from handrank.registry import find
>>> find("jacks-or-better").bet
MachineBet(pays=(800, 50, 25, 9, 6, 4, 3, 2, 1))

`betting = "dealer"` is a short way to write a table game with one decision, to fold or to play:

>>> stud = find("caribbean-stud").bet
>>> type(stud).__name__, stud.decisions, stud.bets_allowed(0, ())
('TableBet', (0,), ('fold', 2))

A *paytable* lists payouts from the best category down. A payout *to one* is won on top of the
stake, and a payout *for one* includes the stake. A bet's *terms* are the attributes that state it.

A ruleset's *ladder* lists its categories, lowest first. A *rung* is a category's number, from 0 for
the weakest. `fault` makes the error for a bad attribute, with the author's file and line.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from numbers import Real
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple

from handrank.rules.categories import Category, Ladder
from handrank.rules.checks import is_int_between, is_sequence_of
from handrank.rules.endings import FOLD, Bets, Ending, Gain
from handrank.rules.faults import fault, running_plugin
from handrank.rules.ruleset import Ruleset, betting_in_force
from handrank.rules.thresholds import ANY_HAND, Threshold, threshold_of

MAX_BET = 1000
"""The largest bet at a table game, in antes."""
MAX_PAYOUT = 10**9
_MOST_DEALERS_CARDS = 10

Paytable = Sequence[float]
"""Payouts from the best category down. The list may stop short of the weakest category."""


class Bet:
    """The base of the kinds of bet. Its class attributes say what a kind needs of its game."""

    hands_in_a_round: ClassVar[int] = 2
    """How many hands' worth of cards one round may take from the deck, draws included."""
    has_draw: ClassVar[bool] = False
    """Whether the player may replace cards."""
    ignores_points: ClassVar[bool] = False
    """Whether the bet pays by category alone, even in a game that has points."""


@dataclass(frozen=True)
class DrawBet(Bet):
    """Heads-up draw poker against the computer. A ruleset states no terms for it."""

    hands_in_a_round = 4
    has_draw = True


@dataclass(frozen=True)
class MachineBet(Bet):
    """Video poker: one draw, and a payout for the final hand."""

    has_draw = True
    ignores_points = True

    pays: Paytable
    """The payouts, for one."""


@dataclass(frozen=True)
class LoneBet(Bet):
    """An even-money bet that one hand, as dealt, will be good enough."""

    hands_in_a_round = 1
    ignores_points = True

    wins_from: Category
    """The weakest category that wins."""


@dataclass(frozen=True, kw_only=True)
class TableBet(Bet):
    """A table game: opening bets, then decisions as the board is turned, against the house."""

    opening_bets: Mapping[str, int]
    """The antes that are bet before the deal, by each bet's name."""
    decisions: tuple[int, ...]
    """How many of the board's cards are out at each of the player's decisions."""
    bets_allowed: Callable[[int, Bets], Iterable[int | str]]
    """Returns the options at a decision, given how many board cards are out and the bets so far.

    It may be a plugin's own method, so the caller must check its answers.
    """
    gain: Callable[[Ending], Gain]
    """Returns the antes won by a player who didn't fold. The caller must check its answers too."""
    pays: Paytable
    """The paytable that `gain` reads as `ending.payout`."""
    dealer_needs: Threshold
    """The least with which the dealer qualifies."""
    dealer_hole: int
    """How many cards the dealer gets."""
    dealer_shows: int
    """How many of those the player sees before deciding."""
    bet_needs: Mapping[int, Threshold] = field(default_factory=dict)
    """For some amounts, the least that the player must have so far, to bet that much."""
    bonus: Paytable = ()
    """What one ante wins besides the `gain`, win or lose, if the player doesn't fold."""
    side_bet: Paytable = ()
    """The payouts, to one, of an optional bet on the player's hand alone."""
    is_ante_and_play: bool = False
    """Whether the bet was written as `betting = "dealer"`, which has its own output and options."""


def kind_of_bet(ruleset: Ruleset) -> type[Bet] | None:
    """Returns the class of the ruleset's bet, or None if it has none or an unknown one.

    The terms aren't checked, so a caller can learn the kind of bet even if they are faulty.
    """
    betting = betting_in_force(ruleset)
    is_known = isinstance(betting, str) and betting in _BETTINGS
    return _BETTINGS[betting].kind if is_known else None


def compile_bet(ruleset: Ruleset) -> Bet | None:
    """Returns the ruleset's bet, or None if it has none. A faulty term raises `RuleError`."""
    if ruleset.betting not in ("", *_BETTINGS):
        expected = f"one of {', '.join(_BETTINGS)}"
        raise fault(ruleset, f"betting is {ruleset.betting!r:.60}; expected {expected}")
    betting = betting_in_force(ruleset)  # It is "" for an inherited bet that doesn't apply.
    return _BETTINGS[betting].compile(ruleset) if betting else None


def paytable_problem(pays: Paytable, ladder: Ladder, game_name: str) -> str | None:
    """Returns the reason why a paytable can't be used with a game's ladder, or None if it can.

    It checks both a ruleset's own paytables, and one that a user gives in their place.
    """
    if len(pays) > len(ladder):
        return (
            f"this paytable has {len(pays)} payouts; expected at most {len(ladder)}, one for each"
            f" category of {game_name}"
        )
    if not all(0 <= payout <= MAX_PAYOUT for payout in pays):
        return f"expected payouts from 0 to {MAX_PAYOUT:,}"
    return None


def _draw_bet(ruleset: Ruleset) -> DrawBet:
    return DrawBet()


def _machine_bet(ruleset: Ruleset) -> MachineBet:
    if not ruleset.pays:
        problem = "pays is empty; expected the machine's payouts, from the best category down"
        raise fault(ruleset, problem)
    return MachineBet(_checked_paytable(ruleset, "pays"))


def _lone_bet(ruleset: Ruleset) -> LoneBet:
    if not ruleset.wins_from:
        raise fault(ruleset, "wins_from is None; expected the weakest category that wins the bet")
    return LoneBet(ruleset.wins_from)


def _table_bet(ruleset: Ruleset) -> TableBet:
    """Compiles `betting = "table"`, where the author states the whole round."""
    _refuse_points(ruleset)
    return TableBet(
        opening_bets=_checked_opening_bets(ruleset),
        decisions=_checked_decisions(ruleset),
        bets_allowed=_checked_method(ruleset, "bets_allowed"),
        gain=_checked_method(ruleset, "gain"),
        dealer_hole=_checked_dealer_hole(ruleset),
        dealer_shows=_checked_dealer_shows(ruleset),
        pays=_checked_paytable(ruleset, "pays", allows_fractions=True),
        dealer_needs=_checked_dealer_needs(ruleset),
        bet_needs=_checked_bet_needs(ruleset),
    )


def _ante_and_play_bet(ruleset: Ruleset) -> TableBet:
    """Compiles `betting = "dealer"`: the player antes, and then folds or makes the play bet.

    In such a ruleset, `pays` is the paytable of the side bet, such as Pair Plus, so it becomes
    `TableBet.side_bet`. `raise_pays` is that of the play bet, so it becomes `TableBet.pays`.
    """
    _refuse_points(ruleset)
    side_bet = _checked_paytable(ruleset, "pays")
    bonus = _checked_paytable(ruleset, "bonus")
    raise_size = _checked_number(ruleset, "raise_size", 1, MAX_BET)
    return TableBet(
        opening_bets=MappingProxyType({"ante": 1}),
        decisions=(0,),  # There is one decision, before any card of the board is out.
        bets_allowed=lambda cards_out, bets: (FOLD, raise_size),
        gain=_ante_and_play_gain,
        dealer_hole=_checked_dealer_hole(ruleset),
        dealer_shows=_checked_dealer_shows(ruleset),
        pays=_checked_paytable(ruleset, "raise_pays"),
        dealer_needs=_checked_dealer_needs(ruleset),
        bonus=bonus,
        side_bet=side_bet,
        is_ante_and_play=True,
    )


def _ante_and_play_gain(ending: Ending) -> Gain:
    """Returns the gain of each bet. If the dealer doesn't qualify, only the ante wins."""
    if not ending.dealer_qualifies:
        return {"ante": 1, "play": 0}
    [play_bet] = ending.bets
    # The result is 1 for a win, 0 for a tie and -1 for a loss. Only a win uses the paytable.
    to_one = ending.payout(otherwise=1) if ending.result > 0 else ending.result
    return {"ante": ending.result, "play": play_bet * to_one}


class _Betting(NamedTuple):
    """What one value of `Ruleset.betting` means: a kind of bet, and how to compile its terms."""

    kind: type[Bet]
    compile: Callable[[Ruleset], Bet]


# An attribute that one of these functions reads must also be in `_TERMS_READ_BY`, in `unread.py`.
_BETTINGS = {
    "draw": _Betting(DrawBet, _draw_bet),
    "machine": _Betting(MachineBet, _machine_bet),
    "dealer": _Betting(TableBet, _ante_and_play_bet),
    "lone": _Betting(LoneBet, _lone_bet),
    "table": _Betting(TableBet, _table_bet),
}


def _refuse_points(ruleset: Ruleset) -> None:
    """Refuses a table game whose hands are ranked by points, and not by their categories."""
    if ruleset.points:
        raise fault(ruleset, "it has points; expected a ladder alone, to play against the house")


def _checked_dealer_hole(ruleset: Ruleset) -> int:
    """Returns how many cards the dealer gets. With the board, they must be enough for a hand."""
    if ruleset.dealer_hole is None:
        return ruleset.dealt_size
    fewest = max((ruleset.fewest or ruleset.size) - ruleset.board, 1)
    return _checked_number(ruleset, "dealer_hole", fewest, _MOST_DEALERS_CARDS)


def _checked_dealer_shows(ruleset: Ruleset) -> int:
    shown = _checked_number(ruleset, "dealer_shows", 0, _checked_dealer_hole(ruleset))
    if shown and ruleset.ordered:
        raise fault(
            ruleset,
            "the order of its cards matters; expected a dealer who shows none: dealer_shows = 0",
        )
    return shown


def _checked_opening_bets(ruleset: Ruleset) -> Mapping[str, int]:
    """Returns a read-only copy of `opening_bets`, which must name at least one bet."""
    bets = ruleset.opening_bets
    has_names = isinstance(bets, Mapping) and bets and all(isinstance(name, str) for name in bets)
    if not (has_names and all(is_int_between(antes, 1, MAX_BET) for antes in bets.values())):
        raise fault(
            ruleset,
            f"opening_bets is {bets!r:.60}; expected whole numbers of antes by name, from 1"
            f' to {MAX_BET:,}, such as {{"ante": 1, "blind": 1}}',
        )
    return MappingProxyType(dict(bets))


def _checked_decisions(ruleset: Ruleset) -> tuple[int, ...]:
    """Returns `decisions`, which must be rising numbers of the board's cards."""
    decisions = ruleset.decisions
    is_valid = (
        decisions
        and is_sequence_of(decisions, int)
        and all(0 <= cards_out <= ruleset.board for cards_out in decisions)
        and all(earlier < later for earlier, later in pairwise(decisions))
    )
    if not is_valid:
        raise fault(
            ruleset,
            f"decisions is {decisions!r:.60}; expected how many of the board's cards are out at"
            f" each: a tuple of rising numbers from 0 to {ruleset.board}, such as (0,)",
        )
    return tuple(decisions)


def _checked_dealer_needs(ruleset: Ruleset) -> Threshold:
    if ruleset.dealer_needs == "":
        return ANY_HAND
    return _checked_threshold(ruleset, "dealer_needs", ruleset.dealer_needs)


def _checked_bet_needs(ruleset: Ruleset) -> Mapping[int, Threshold]:
    needs = ruleset.bet_needs
    if not (isinstance(needs, Mapping) and all(is_int_between(bet, 0, MAX_BET) for bet in needs)):
        raise fault(
            ruleset,
            f"bet_needs is {needs!r:.60}; expected what each bet needs, by its number of antes,"
            ' such as {3: "AA"}',
        )
    return {
        bet: _checked_threshold(ruleset, f"bet_needs[{bet}]", stated)
        for bet, stated in needs.items()
    }


def _checked_threshold(ruleset: Ruleset, name: str, stated: object) -> Threshold:
    with running_plugin(ruleset._defined_at, f"in judging {name}"):
        try:
            return threshold_of(ruleset, stated)
        except ValueError as error:
            problem = f"{name} is {error}"
    raise fault(ruleset, problem)


def _checked_paytable(
    ruleset: Ruleset, attribute: str, *, allows_fractions: bool = False
) -> Paytable:
    """Returns the paytable that an attribute states, as a tuple of ints and floats."""
    pays = getattr(ruleset, attribute)
    if not is_sequence_of(pays, Real if allows_fractions else int):
        numbers = "numbers" if allows_fractions else "whole numbers"
        raise fault(ruleset, f"{attribute} is {pays!r:.60}; expected {numbers}, such as (5, 4, 1)")
    problem = paytable_problem(pays, ruleset.ladder, ruleset.name)
    if problem:
        raise fault(ruleset, f"{attribute}: {problem}")
    return tuple(payout if isinstance(payout, int) else float(payout) for payout in pays)


def _checked_number(ruleset: Ruleset, attribute: str, least: int, most: int) -> int:
    value: int = getattr(ruleset, attribute)
    if not is_int_between(value, least, most):
        expected = f"a whole number, {least} to {most}"
        raise fault(ruleset, f"{attribute} is {value!r:.60}; expected {expected}")
    return value


def _checked_method(ruleset: Ruleset, name: str) -> Callable[..., Any]:
    method: Callable[..., Any] = getattr(ruleset, name)
    if not callable(method):
        raise fault(ruleset, f"{name} is {method!r:.60}; expected a method")
    return method
