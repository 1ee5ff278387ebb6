"""This module finds what each all-in was worth, and keeps those in which luck mattered most.

A player's *expected net* is their equity in each pot times its size, after the rake, less what they
put in. Say that Ann puts in 50 with 80% equity, and that the pot of 100 pays 5 in rake. She expects
0.8 * 95 - 50 = 26. If she loses, her net is -50, and her *luck* is -50 - 26 = -76.

Each pot has a *spot*: its contenders' cards, the board at the last action, and any dead cards. The
engine finds equities far more quickly for many spots at once, so all-ins wait until there are
enough of them. Here a `player` is an index among a hand's *entrants*, the players who were dealt
in. A pot's `seats` are its contenders' indexes, from the largest bet to the smallest.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from heapq import nlargest
from typing import NamedTuple

from handrank.deals import UNKNOWN, Spot
from handrank.engine.effort import Effort
from handrank.engine.methods.by_runouts import runout_groups
from handrank.judging.equity.many_spots import equity_array
from handrank.reading.amounts.numbers import clearly_decimal
from handrank.reading.histories.played_hand import PlayedHand
from handrank.reviewing.hand_log import HandLog, LoggedHand
from handrank.reviewing.settling import Settlement
from handrank.rules.game import Game
from handrank.showing.blocks import NextCommand
from handrank.stakes.side_pots import SidePot

_ALL_INS_AT_ONCE = 1000
_MAX_SWINGS = 5
_DECIMAL_PLACES = 6
"""Digits past these are only the error of arithmetic."""


class AllInHand(NamedTuple):
    """A hand that ended in an all-in, with all that is needed to value it."""

    game: Game
    hand: PlayedHand
    settlement: Settlement
    """The hand's pots, the main pot first, and a spot for each."""
    logged: LoggedHand
    """The hand's entry in the log, where its expected nets are to go."""

    @property
    def contenders(self) -> Sequence[int]:
        """The players who didn't fold, all of whom contend for the main pot."""
        return self.settlement.pots[0].seats


class Swing(NamedTuple):
    """An all-in, as it turned out for one player."""

    size: float
    """How far the player's net was from their expected net, in either direction."""
    player: int
    all_in: AllInHand


class _WaitingPot(NamedTuple):
    """One pot of an all-in that is being valued."""

    pot: SidePot[Decimal]
    spot: Spot
    winnings: list[float]
    """What each player expects to win before the rake. A hand's pots all add to this one list."""


class AllInValuer:
    """A queue of all-ins, which puts their expected nets into the log when it values them."""

    def __init__(self, log: HandLog, chosen_name: str | None) -> None:
        """Takes the log of the hands. With a `chosen_name`, only that player's swings count."""
        self._log = log
        self._chosen_name = chosen_name
        self._waiting: list[AllInHand] = []
        self.largest_swings: dict[str, list[Swing]] = {}
        """The few largest swings so far, the largest first, for each unit such as `USD`."""

    def add(self, all_in: AllInHand) -> None:
        self._waiting.append(all_in)

    @property
    def is_full(self) -> bool:
        """Whether enough all-ins are waiting that it is time to call `value_waiting`."""
        return len(self._waiting) >= _ALL_INS_AT_ONCE

    def value_waiting(self) -> None:
        """Values every all-in that is waiting, and empties the queue."""
        for all_in, winnings in zip(self._waiting, _expected_winnings(self._waiting), strict=True):
            self._log_expected_nets(all_in, winnings)
            self._keep_swing_if_large(all_in)
        self._waiting = []

    def _log_expected_nets(self, all_in: AllInHand, winnings: list[float]) -> None:
        """Logs each contender's expected net, given what each player expects before the rake."""
        hand = all_in.hand
        share_after_rake = float(1 - hand.rake / (hand.pot or 1))  # `or 1` is for a pot of 0.
        for player in all_in.contenders:
            entrant = hand.entrants[player]
            if entrant.is_hedged:
                continue  # A player who cashed out or insured keeps their net as the expected net.
            expected_net = winnings[player] * share_after_rake - float(entrant.put_in)
            self._log.set_expected(all_in.logged, player, expected_net, hand.has_totals(entrant))

    def _keep_swing_if_large(self, all_in: AllInHand) -> None:
        """Adds the hand's largest swing to `largest_swings`, if it is among the largest so far."""
        logged = all_in.logged
        kept = self.largest_swings.setdefault(logged.unit, [])
        swings = []
        for player in all_in.contenders:
            has_totals = all_in.hand.has_totals(all_in.hand.entrants[player])
            if has_totals and self._chosen_name in (None, logged.names[player]):
                luck = logged.net(player) - logged.expected_net(player)
                swings.append(Swing(round(abs(luck), _DECIMAL_PLACES), player, all_in))
        largest = max(swings, key=_size_of_swing, default=None)
        if largest and largest.size > 0:
            kept[:] = nlargest(_MAX_SWINGS, [*kept, largest], key=_size_of_swing)


def _size_of_swing(swing: Swing) -> float:
    return swing.size


def _expected_winnings(all_ins: Sequence[AllInHand]) -> list[list[float]]:
    """Returns, for each all-in, what each player expects to win from its pots, before the rake."""
    winnings_by_hand = []
    # The engine takes many spots at once if they have one game and one number of players.
    pots_by_form: dict[tuple[Game, int], list[_WaitingPot]] = defaultdict(list)
    for all_in in all_ins:
        settlement = all_in.settlement
        winnings = [0.0] * len(all_in.hand.entrants)
        winnings_by_hand.append(winnings)
        for pot, spot in zip(settlement.pots, settlement.all_in_spots, strict=True):
            pots_by_form[all_in.game, len(pot.seats)].append(_WaitingPot(pot, spot, winnings))
    for (game, _player_count), pots in pots_by_form.items():
        equities_by_pot = _exact_equities(game, [waiting.spot for waiting in pots])
        for waiting, equities in zip(pots, equities_by_pot, strict=True):
            for player, equity in zip(waiting.pot.seats, equities, strict=True):
                waiting.winnings[player] += float(waiting.pot.size) * equity
    return winnings_by_hand


def _exact_equities(game: Game, spots: list[Spot]) -> list[list[float]]:
    """Returns each player's equity in each of some spots, which all have as many players."""
    if len(spots[0].players) == 1:
        return [[1.0]] * len(spots)  # A pot's only contender is sure to win it.
    effort = Effort(exact=True, jobs=1)  # Each spot is too brief to gain from threads.
    groups = runout_groups(spots)  # The spots that are alike enough to be counted together.
    equities: list[list[float]] = equity_array(game, spots, groups, effort).tolist()
    return equities


def command_to_reproduce(all_in: AllInHand) -> NextCommand:
    """Returns a `solve` command that gives an all-in's pots and equities, with no rake.

    For example: `solve holdem Th9h KsKd --board Jh8h2s --stacks 42.75/42.75 --pot 0.5 --exact`.
    """
    game = all_in.game
    spot = all_in.settlement.all_in_spots[0]  # The main pot's spot has every contender.
    words = [game.name]
    words += [game.deck.word(player.cards) for player in spot.players]
    board = game.deck.word(spot.board).replace(UNKNOWN, "")
    if board:
        words += ["--board", board]
    if spot.dead:
        words += ["--dead", game.deck.word(spot.dead)]
    words += _options_for_pots(all_in)
    words.append("--exact")
    return NextCommand(words)


def _options_for_pots(all_in: AllInHand) -> Iterator[str]:
    """Yields the `--stacks` and `--pot` that make the same pots as an all-in had.

    The command has no folded players. So their chips in a side pot are shared among the stacks of
    its contenders, and their chips in the main pot are given as `--pot`, along with any antes.
    """
    main_pot, *side_pots = all_in.settlement.pots
    smallest_bet = all_in.hand.entrants[main_pot.seats[-1]].stake
    if smallest_bet:  # It is 0 if a contender put in only an ante, and then no stacks are given.
        stacks = []
        for player in main_pot.seats:
            in_side_pots = sum(
                pot.size / len(pot.seats) for pot in side_pots if player in pot.seats
            )
            stacks.append(_amount_as_word(smallest_bet + in_side_pots))
        yield from ("--stacks", "/".join(stacks))
    dead_chips = main_pot.size - smallest_bet * len(main_pot.seats)
    if dead_chips:
        yield from ("--pot", _amount_as_word(dead_chips))


def _amount_as_word(amount: Decimal) -> str:
    """Returns an amount with no exponent or needless zeros, in a form that the command accepts.

    >>> _amount_as_word(Decimal("42.7500")), _amount_as_word(Decimal("1E+3"))
    ('42.75', '1000')
    """
    rounded = round(amount, _DECIMAL_PLACES).normalize()
    return clearly_decimal(f"{rounded:f}")  # `1.125` could mean thousands, so it becomes `1.1250`.
