"""`odds`, `edge` and `advise`, and the start of `play`. NumPy is imported only on a call."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from handrank.api.warning import warns
from handrank.engine.effort import Effort, whole_number
from handrank.errors import InputError, counted
from handrank.feedback import option
from handrank.reading.paytable_text import Payouts, read_paytable
from handrank.reading.values import Text, read_known_hand, read_shown
from handrank.registry import RulesetLike, find, names
from handrank.rules.faults import RuleError
from handrank.rules.game import Game
from handrank.rules.paytables import OwnTable, Paytable

if TYPE_CHECKING:
    from handrank.casino.advice import Advice
    from handrank.casino.chips import Chips
    from handrank.casino.house import House
    from handrank.casino.odds import Odds

MAX_CHIPS = 10**12


@warns
def odds(ruleset: RulesetLike, *, pays: Payouts | None = None, seed: int | None = None) -> "Odds":
    """How many hands are dealt in each category: `odds("draw").counts["flush"]` is 5108.

    `pays` adds the house's `edge` for those payouts, to one. `seed` repeats a sample, which is
    taken only if counting would take minutes.
    """
    from handrank.casino.odds import odds_of

    game, effort = find(ruleset), Effort(seed=seed)
    return odds_of(game, _paytable(game, "pays", pays, "odds"), effort)


@warns
def edge(ruleset: RulesetLike, *, bonus: Payouts | None = None, pays: Payouts | None = None) -> Any:
    """The house's edge in a whole game, at best play: `edge("jacks-or-better").return_`.

    `pays` replaces a machine's payouts, for one; or those of a raise against a dealer, to one.
    `bonus` replaces a dealer's ante bonus.
    """
    lacks = f"draw and no dealer; for a paytable's edge, use odds with {option('pays')}"
    house = _house_with("edge", game := find(ruleset), lacks)
    return house.edge(_paytable(game, "pays", pays), _paytable(game, "bonus", bonus))


@warns
def advise(
    ruleset: RulesetLike, hand: Text, *, pays: Payouts | None = None, dealer: Text = ""
) -> "Advice":
    """Every way to hold a hand, or to play or fold it, with its exact value; the best first.

    `pays` is as for `edge`. `dealer` is the cards that a dealer shows.
    """
    paytable = _paytable(game := find(ruleset), "pays", pays)
    house = _house_with("advise", game, "draw, and no choice to play or fold")
    cards, _ = read_known_hand(game, hand, "")
    if len(cards) != game.size:
        found = counted(len(cards), "card")
        raise InputError(f"hand: {hand!r:.80}: {found}; expected the {game.size} dealt")
    shown = read_shown(game, dealer, house.cards_shown, cards)
    result: Advice = (
        house.advise(cards, paytable, shown) if shown else house.advise(cards, paytable)
    )
    return result


def sit_down(ruleset: RulesetLike, chips: int, seed: int | None) -> "tuple[House[Any], Chips, int]":
    """Returns what `play` starts with: the game's house, the chips, and the seed."""
    house = _house_with("play_round", find(ruleset), "bets")
    stack = whole_number("chips", chips, 1, MAX_CHIPS)
    return house, house.starting_chips(stack), Effort(seed=seed).seed


def _paytable(game: Game, name: str, given: Payouts | None, use: str = "") -> Paytable | None:
    from handrank.casino.bet_kinds import house_of

    if given is None:
        return None
    own = OwnTable()
    with suppress(RuleError):  # A game whose bet can't be played still has odds.
        own = house.own_table(use or name) if (house := house_of(game)) else own
    return read_paytable(game, name, given, own)


def _house_with(method: str, game: Game, lacks: str) -> Any:
    """Returns the game's house. If that lacks the method, the error lists games that have it."""
    from handrank.casino.bet_kinds import house_of

    if not hasattr(house := house_of(game), method):
        games = [name for name in names() if hasattr(house_of(find(name)), method)]
        raise InputError(f"{game.name} has no {lacks}.\nExpected: {', '.join(games)}")
    return house
