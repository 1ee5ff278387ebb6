"""Shows the result of `pushfold`: a table of the players, and a grid for each decision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from math import ceil, log10

from more_itertools import partition

from handrank.feedback import option
from handrank.reading.push_fold import Focus, PushFoldSpot
from handrank.rules.game import Game
from handrank.shoving.result import PushFold, PushFoldDecision
from handrank.showing.blocks import (
    FIGURES,
    Block,
    Column,
    Columns,
    HandGains,
    Heading,
    PageOnly,
    Paragraph,
    Question,
    Sentence,
    SideBySide,
    TextOnly,
)
from handrank.showing.grids import share_grid
from handrank.showing.results import View
from handrank.stakes.figures import format_amounts

_MOST_PLAYERS_SHOWN_IN_FULL = 3
"""With more players, the text leaves out the calls against two all-ins."""


@dataclass
class PushFoldView(View[PushFold]):
    game: Game
    spot: PushFoldSpot
    focus: Focus
    every_decision: Sequence[PushFoldDecision]
    """The decisions, including those that are out of focus."""
    values_before: Sequence[float]
    """What each player's stack is worth before the hand."""
    big_blind: float
    """What a big blind is worth, in the unit of the values."""
    all_in_already: Sequence[int]

    def __post_init__(self) -> None:
        # How an option is spelt is known only while the job runs.
        self._advice = (
            f"The calls against two all-ins are left out. For all of one player's ranges and no"
            f" others, give a position as {option('player')}. For what a hand such as K7o gains,"
            f" give it as {option('hand')}."
        )

    def question(self, result: PushFold) -> Question:
        given = [("Game", self.game.description), *self._stakes().items()]
        return Question(f"Push or fold in {self.game.name}", given)

    def _stakes(self) -> dict[str, str]:
        """Returns each kind of amount that was given, but the stacks, by its label."""
        spot = self.spot
        amounts = {
            "Blinds": [spot.small_blind, spot.big_blind],
            "Ante": [spot.ante],
            "Big-blind ante": [spot.big_blind_ante],
            "Prizes": spot.prizes,
            "Other stacks": spot.others,
            "Bounties": spot.bounties,
        }
        return {
            label: "/".join(f"{float(amount):,.15g}" for amount in values)
            for label, values in amounts.items()
            if any(values)
        }

    def blocks(self, result: PushFold) -> Iterator[Block]:
        stakes = " ".join(f"{label} {text}." for label, text in self._stakes().items())
        yield TextOnly([Paragraph(stakes)])
        yield self._players(result)
        for seat in self.all_in_already:
            yield Sentence(f"{result.players[seat].name} is all in from posting.")
        yield from self._accuracy(result)

        if self.focus.hands:
            yield from self._chosen_hands(result.decisions, self.focus.hands)
        elif len(result.players) > _MOST_PLAYERS_SHOWN_IN_FULL and self.focus.seat is None:
            yield from self._full_table(result.decisions)
        else:
            yield SideBySide([self._decision(decision) for decision in result.decisions])

    def _full_table(self, decisions: Sequence[PushFoldDecision]) -> Iterator[Block]:
        overcalls, earlier = map(list, partition(self._faces_at_most_one, decisions))
        yield from self._shares_of_calls(earlier)
        yield from self._by_player(earlier)
        if overcalls:
            yield PageOnly([Heading("Against two all-ins"), *self._by_player(overcalls)])
            yield TextOnly([Sentence(), Paragraph(self._advice)])

    def _chosen_hands(
        self, decisions: Sequence[PushFoldDecision], hands: Sequence[str]
    ) -> Iterator[Block]:
        """Yields a table of what each of some hands does at each decision, and gains by it."""
        rows = list(product(decisions, hands))
        if not rows:
            return
        gains = [f"{decision.gains[hand]:+z,.{self._decimals}f}" for decision, hand in rows]
        yield Heading(f"What going all in gains over folding, {self._unit}")
        yield Columns(
            [
                Column("Decision", [self._name_of(decision) for decision, _ in rows]),
                Column("Range", [f"{decision.share:.1%}" for decision, _ in rows], FIGURES),
                Column("Hand", [hand for _, hand in rows]),
                Column("Play", [_play_of(decision.hands[hand]) for decision, hand in rows]),
                Column("Gain", gains, FIGURES),
            ]
        )

    @property
    def _decimals(self) -> int:
        """How many decimals show a value to about a thousandth of a big blind."""
        return max(ceil(3 - log10(self.big_blind)), 0)

    @property
    def _unit(self) -> str:
        return "in prizes" if self.spot.prizes else "in chips"

    def _players(self, result: PushFold) -> Columns:
        """Returns a row for each player, with how often they shove, and what the hand is worth."""
        players = result.players
        decimals = self._decimals
        values = [player.value for player in players]
        changes = [value - before for value, before in zip(values, self.values_before, strict=True)]
        shoves = {
            decision.name: f"{decision.share:.1%}"
            for decision in self.every_decision
            if not self._shoves_faced(decision)
        }
        title = "Expected prize" if self.spot.prizes else "Expected chips"
        columns = [
            Column("Player", [player.name for player in players]),
            Column("Stack", format_amounts([player.stack for player in players]), FIGURES),
            Column("Shoves", [shoves.get(player.name, "") for player in players], FIGURES),
            Column(title, [f"{value:,.{decimals}f}" for value in values], FIGURES),
            Column("Change", [f"{change:+z,.{decimals}f}" for change in changes], FIGURES),
        ]
        return Columns([column for column in columns if any(column.cells)])

    def _accuracy(self, result: PushFold) -> Iterator[Block]:
        """Yields how near the ranges are to an equilibrium, and what that takes for granted."""
        decimals = self._decimals + 1
        at_most = max(ceil(result.gap * 10**decimals), 1) / 10**decimals
        is_any_held = any(decision.held for decision in self.every_decision)
        who = "Where they are not held, no player" if is_any_held else "No player"
        limit = f"{at_most:,.{decimals}f} {self._unit}"
        yield Paragraph(f"{who} can gain over {limit} by playing otherwise.")
        if len(result.players) > 2:
            yield Paragraph(
                "That leaves folded cards in the deck, and samples 3-way all-ins"
                f" (seed {result.seed})."
            )
        elif result.seed is not None:
            yield Paragraph(f"That samples the all-ins (seed {result.seed}).")

    def _shares_of_calls(self, decisions: Sequence[PushFoldDecision]) -> Iterator[Block]:
        """Yields a table of how often each player calls each other player's shove."""
        shares = {
            (faced, decision.name): f"{decision.share:.1%}"
            for decision in decisions
            for faced in self._shoves_faced(decision)
        }
        if not shares:
            return
        shovers = [name for name in self.spot.names if any(name == key[0] for key in shares)]
        callers = [name for name in self.spot.names if any(name == key[1] for key in shares)]
        columns = [
            Column(caller, [shares.get((shover, caller), "") for shover in shovers], FIGURES)
            for caller in callers
        ]
        yield Heading("How often each player calls a shove")
        yield Columns([Column("Shove by", shovers), *columns])

    def _by_player(self, decisions: Sequence[PushFoldDecision]) -> Iterator[Block]:
        for _, own_decisions in groupby(decisions, key=lambda decision: decision.seat):
            yield SideBySide([self._decision(decision) for decision in own_decisions])

    def _decision(self, decision: PushFoldDecision) -> list[Block]:
        """Returns a decision's heading, its grid and its range as text."""
        heading = f"{self._name_of(decision)}: {decision.share:.1%}"
        if decision.held:
            heading += ", as held"
        in_range = {hand: chance for hand, chance in decision.hands.items() if chance}
        grid = share_grid(self.game.deck, in_range, self._gains_of(decision))
        text = decision.range.replace(",", ", ") or "no hands"
        return [Heading(heading), *grid, Paragraph(text, indent=2)]

    def _name_of(self, decision: PushFoldDecision) -> str:
        faced = self._shoves_faced(decision)
        action = f"calls {' and '.join(faced)}" if faced else "shoves"
        return f"{decision.name} {action}"

    def _gains_of(self, decision: PushFoldDecision) -> HandGains:
        """Returns the gains in a unit that keeps them short enough for a grid's cells."""
        if self.spot.prizes:
            unit = "percent of the prizes"
            size = float(sum(self.spot.prizes)) / 100
        else:
            unit = "big blinds"
            size = self.big_blind
        return HandGains({hand: gain / size for hand, gain in decision.gains.items()}, unit)

    def _shoves_faced(self, decision: PushFoldDecision) -> list[str]:
        """Returns the names of the players who chose to go all in before this decision."""
        seats = [number - 1 for number in decision.facing]
        return [self.spot.names[seat] for seat in seats if seat not in self.all_in_already]

    def _faces_at_most_one(self, decision: PushFoldDecision) -> bool:
        return len(self._shoves_faced(decision)) <= 1


def _play_of(chance: float) -> str:
    if chance == 0:
        return "fold"
    return "all in" if chance == 1 else f"all in {chance:.0%}"
