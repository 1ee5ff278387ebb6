"""This module does the job of `narrow`: it keeps the combos of a range that fit some words.

It lists the range's live combos (those that the board and the dead cards leave), asks `filters.py`
which of them fit, and has `range_text.py` write those as a range again.

The question comes as a *spot* with two players, or *seats*: the range, and an opponent for any word
about equity. For such a word the engine keeps *sums by combo*: the weight of the deals that have
each combo, and its shares of their pots. It can't if the seat has too many unknown cards.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from handrank.deals import Spot
from handrank.engine.breakdown_sums import combos_numbered, has_sums_by_combo, pooled_over_suits
from handrank.engine.deal_space import DealSpace
from handrank.engine.effort import Effort
from handrank.errors import InputError, counted
from handrank.feedback import listener, note, option
from handrank.lookup import multisets
from handrank.lookup.multisets import Array
from handrank.rules.game import Game
from handrank.showing.blocks import Block, Excerpt, PageOnly, Question, Verdict
from handrank.showing.grids import range_grid
from handrank.showing.records import Sheet, sheet_of
from handrank.showing.results import FixedView, Result
from handrank.studying.breaking_down import break_down
from handrank.studying.combos import LiveCombos, known_board, live_combos, spell_combos
from handrank.studying.filters import ComboFilter
from handrank.studying.range_text import range_text

FilterWords = str | Iterable[str] | None
"""The value of `keep` or `drop`, such as `"set, flush draw"`; or None, if it wasn't given."""

# The two seats of the spot.
_RANGE = 0
_OPPONENT = 1

_WEIGHT_DIGITS = 12


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Narrowed(Result):
    """What `narrow` keeps of a range."""

    range: str
    """The kept combos as a range. With this board and these dead cards, it gives `weights`."""
    combinations: int
    """How many combos were kept."""
    of: int
    """How many combos the board and the dead cards left to choose from."""
    weights: dict[str, float] = field(repr=False)
    """The weight of each kept combo, by its name, such as `AsKs`."""

    def _sheet(self) -> Sheet:
        """Returns the CSV, with a row for each kept combo. It has its header even with no rows."""
        rows = ({"combination": name, "weight": weight} for name, weight in self.weights.items())
        return sheet_of(rows)._replace(header=["combination", "weight"])


def narrow_range(
    game: Game, spot: Spot, keep: FilterWords, drop: FilterWords, effort: Effort, has_opponent: bool
) -> Narrowed:
    """Returns the combos of a spot's first seat that fit a word of `keep`, and none of `drop`.

    The second seat is the opponent. Unless the user `has_opponent`, it is only a placeholder.
    """
    space = DealSpace(game, spot)
    # A seat with no range, such as `? ? ? ? ?`, stands for every way to fill in its cards.
    if not (spot.players[_RANGE].range or has_sums_by_combo(space, _RANGE)):
        raise InputError(
            "this hand has too many combos to narrow; expected a range that names cards"
        )
    live = live_combos(game, spot, _RANGE)

    find_equities = partial(_combo_equities, space, live, effort) if has_opponent else None
    combo_filter = ComboFilter(game, live.cards, known_board(spot), find_equities)
    factors = np.ones(len(live.weights))
    if keep is not None:
        factors *= combo_filter.shares_picked("keep", keep)
    if drop is not None:
        factors *= 1 - combo_filter.shares_picked("drop", drop)
    if has_opponent and not combo_filter.has_used_equities:
        note(f"{option('against')} has no effect, since no word is about equity")

    return _narrowed_to(factors, live, game, spot, _question(game, spot, keep, drop, has_opponent))


def _narrowed_to(
    factors: Array, live: LiveCombos, game: Game, spot: Spot, question: Question
) -> Narrowed:
    """Returns the result for the live combos, once each one's weight is multiplied by a factor."""
    new_weights = _multiplied(live.weights, factors)
    is_kept = new_weights > 0
    kept = np.flatnonzero(is_kept)
    # `lexsort` compares the last row first, and a combo's highest card is in the first.
    lowest_first = kept[np.lexsort(live.cards[::-1, kept])]
    cards = live.cards[:, lowest_first[::-1]]
    weights = new_weights[lowest_first[::-1]].tolist()

    weight_by_combo = dict(zip(map(tuple, cards.T.tolist()), weights, strict=True))
    text = range_text(game, weight_by_combo, gone=[*known_board(spot), *spot.dead])
    result = Narrowed(
        range=text.replace("\n", ","),
        combinations=live.total_of(is_kept),
        of=live.total(),
        weights=dict(zip(spell_combos(game.deck, cards), weights, strict=True)),
    )
    count = f"{result.combinations:,} of {counted(result.of, 'combo')}"
    if len({*live.weights.tolist(), *weights}) > 1:  # Then the count alone would mislead.
        count += f", and {new_weights @ live.ways / (live.weights @ live.ways):.0%} of the weight"
    listener().remark(f"kept {count}")

    on_the_page: list[Block] = [Verdict(f"Kept {count}.")]
    if len(live.cards) == 2:  # The grid has a cell only for two cards.
        dropped = live._replace(weights=live.weights - new_weights).weight_by_combo()
        on_the_page.append(range_grid(game.deck, weight_by_combo, dropped))
    # With no title, the text format prints the bare range, which can be piped to another command.
    blocks: list[Block] = [PageOnly(on_the_page), Excerpt(title="", lines=text.splitlines())]
    return result._with_view(FixedView(question, blocks))


def _multiplied(weights: Array, factors: Array) -> Array:
    """Returns the weights times the factors, without the noise that makes 0.1 x 0.7 not 0.07."""
    products: Array = weights * factors
    is_changed = (factors > 0) & (factors < 1)
    distinct_products, numbers = np.unique(products[is_changed], return_inverse=True)
    rounded = [float(f"{product:.{_WEIGHT_DIGITS}g}") for product in distinct_products]
    products[is_changed] = np.array(rounded).take(numbers)
    return products


def _combo_equities(space: DealSpace, live: LiveCombos, effort: Effort) -> Array:
    """Returns each live combo's equity against the opponent, for a word such as `equity over 60`.

    A combo that the opponent's cards make impossible gets NaN, which is neither over nor under any
    limit.
    """
    if not has_sums_by_combo(space, _RANGE):  # With 52 cards, the limit is four unknown in a seat.
        raise InputError(
            "this range's hands have too many cards to find the equity of each; expected at most"
            " four cards, or no word about equity"
        )
    breakdown = break_down(space, effort)
    seed = breakdown.seed
    if seed is not None:
        note(
            f"the equities are sampled, with seed {seed}, so a combo near the limit may be"
            " wrongly kept or dropped"
        )
    # Combos that differ only in interchangeable suits have one equity, so their sums are averaged.
    # That steadies a sample, and completes a count that dealt only one of each set of such boards.
    unknown_count = len(space.slots_of(_RANGE))
    sums, _pool_sizes = pooled_over_suits(space, breakdown.sums.by_combo[_RANGE], unknown_count)
    weights, shares, _squares = sums
    dealt = np.flatnonzero(weights)
    equities = shares[dealt] / weights[dealt]

    # The sums are numbered by a seat's unknown cards alone, so both lists of combos are numbered
    # afresh, by all their cards, to be matched up.
    card_codes = space.game.deck.card_codes
    dealt_numbers = multisets.number_of(card_codes, combos_numbered(space, _RANGE, dealt))
    live_numbers = multisets.number_of(card_codes, live.cards)
    equity_by_number = dict(zip(dealt_numbers.tolist(), equities.tolist(), strict=True))
    return np.array([equity_by_number.get(number, np.nan) for number in live_numbers.tolist()])


def _question(
    game: Game, spot: Spot, keep: FilterWords, drop: FilterWords, has_opponent: bool
) -> Question:
    """Returns what was asked, for the top of a web page. Inputs that are empty are left out."""
    deck = game.deck
    inputs = {
        "Game": game.description,
        "Range": spot.players[_RANGE].written(deck),
        "Against": spot.players[_OPPONENT].written(deck) if has_opponent else "",
        "Board": deck.write(known_board(spot)),
        "Dead": deck.write(spot.dead),
        "Keep": _as_one_text(keep),
        "Drop": _as_one_text(drop),
    }
    given = [(label, text) for label, text in inputs.items() if text]
    return Question(f"A narrowed range in {game.name}", given, spot.range_notes)


def _as_one_text(words: FilterWords) -> str:
    if words is None:
        return ""
    return words if isinstance(words, str) else ", ".join(words)
