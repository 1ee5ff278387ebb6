"""This module does the job of `review --hand`: it replays one hand, street by street.

Each street gets the pot so far, the equities of the players whose cards or range are known, and its
actions. A call gets its pot odds. Say that Cy bets 20 into 18, Ann calls, and Bo calls all in for
9. Bo can win the 18, and 9 from each of the three, so he needs 9 / 45 of that pot.

An `Entrant` is one player's cards and chips. *Live* chips are bets, and *dead* ones are such as
antes, which no one has to match.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from handrank.deals import FLOP_SIZE, Spot
from handrank.engine.effort import Effort
from handrank.errors import InputError, ignore, name_meant, quoted
from handrank.feedback import note, option
from handrank.judging.equity.compute import equity_at
from handrank.judging.equity.result import Equity
from handrank.reading.arguments import NamedRanges, names_and_ranges, opponent_text
from handrank.reading.histories.played_hand import (
    CALL,
    FOLD,
    HIDDEN_CARD,
    ZERO,
    Action,
    Entrant,
    PlayedHand,
)
from handrank.reading.library import read_one_spot
from handrank.reviewing.hand_view import HandView
from handrank.reviewing.review_result import HandReplay, ReviewedHand, Street, StreetAction
from handrank.rules.game import Game
from handrank.showing.records import fields_of

_CARDS_BY_STREET = {"preflop": 0, "flop": FLOP_SIZE, "turn": FLOP_SIZE + 1, "river": FLOP_SIZE + 2}


def replay_hand(
    game: Game, hand: PlayedHand, reviewed: ReviewedHand, given_ranges: NamedRanges
) -> HandReplay:
    """Returns a hand's streets, along with all that a review says of it."""
    if not game.board:
        raise InputError(
            f"{option('hand')}: this is a hand of {game.name}; expected a game with a board"
        )
    ranges = _read_ranges(game, hand, given_ranges)
    replayer = _Replayer(game, hand, ranges)
    board = hand.boards[0]
    streets = [
        replayer.play_street(name, board[:cards])
        for name, cards in _CARDS_BY_STREET.items()
        if cards <= len(board)
    ]
    range_by_name = {player.name: text for player, text in ranges.items()}
    view = HandView(game, hand, range_by_name, list(replayer.range_notes))
    return HandReplay(**fields_of(reviewed), streets=tuple(streets))._with_view(view)


def _read_ranges(game: Game, hand: PlayedHand, given: NamedRanges) -> dict[Entrant, str]:
    """Returns the text of each range that was given."""
    by_name = {player.name: player for player in hand.entrants}
    ranges: dict[Entrant, str] = {}
    for name, held in names_and_ranges(game, "range", given, "'Bo: TT+,AK'", names=list(by_name)):
        if name not in by_name:
            nearest = name_meant(name, by_name)
            guess = f" Did you mean {quoted(nearest)}?" if nearest else ""
            raise InputError(
                f"{option('range')}: {quoted(name)} is not in this hand.{guess}\n"
                f"Expected: {', '.join(map(quoted, by_name))}"
            )
        if by_name[name] in ranges:
            raise InputError(f"{option('range')}: {quoted(name)} is given twice; expected it once")
        ranges[by_name[name]] = str(opponent_text(game, held, f"{option('range')}, {name}"))
    return ranges


class _Replayer:
    """Goes through a hand's streets in order, and keeps count of the chips."""

    def __init__(self, game: Game, hand: PlayedHand, ranges: Mapping[Entrant, str]) -> None:
        self._game = game
        self._hand = hand
        self._ranges = ranges
        self._still_in = list(hand.entrants)
        self._live: dict[Entrant, Decimal] = defaultdict(Decimal)
        self._dead = ZERO
        self.range_notes: dict[str, None] = {}
        """How the ranges were read, as the keys."""
        for player, text in ranges.items():  # A range may be wrong, and yet be on no street.
            self._read_spot([text], board=[], dead=[], place=player.name)

    def play_street(self, name: str, board: list[str]) -> Street:
        hand = self._hand
        players = [player for player in self._still_in if self._holding_of(player)]
        equity = self._equity_of(players, board, name) if len(players) > 1 else None
        pot = self._pot_so_far()
        if not board:
            self._dead += hand.room_chips
        actions = [action for action in hand.actions if _cards_seen_at(action) == len(board)]
        shares = [own.equity for own in equity.hands] if equity else []
        return Street(
            name=name,
            board=tuple(board),
            pot=float(pot),
            equities=dict(zip([player.name for player in players], shares, strict=False)),
            margin=_largest_margin(equity),
            actions=tuple(self._play_actions(actions, board, name)),
        )

    def _pot_so_far(self) -> Decimal:
        """Returns the chips in the middle, leaving out a bet that no one called."""
        *_, highest_called, _ = sorted(self._live[player] for player in self._hand.entrants)
        return self._pot_up_to(highest_called)

    def _pot_up_to(self, height: Decimal) -> Decimal:
        """Returns what a player can win, whose bets in the hand come to `height`."""
        return sum((min(live, height) for live in self._live.values()), self._dead)

    def _play_actions(
        self, actions: Sequence[Action], board: list[str], street: str
    ) -> Iterator[StreetAction]:
        street_bets: dict[Entrant, Decimal] = defaultdict(Decimal)
        for _, player, kind, live, dead in actions:
            street_bets[player] += live
            self._live[player] += live
            self._dead += dead
            if kind == FOLD and player in self._still_in:
                self._still_in.remove(player)
            is_call = kind == CALL and live > 0
            need = float(live / self._pot_up_to(self._live[player])) if is_call else None
            total = float(street_bets[player])
            equity = self._equity_of_caller(player, board, street) if is_call else None
            yield StreetAction(player.name, kind, float(live + dead), total, need, equity)

    def _equity_of_caller(self, caller: Entrant, board: list[str], street: str) -> float | None:
        """Returns a player's equity against all who are still in, or None if any is unknown."""
        players = self._still_in
        if caller not in players or len(players) < 2 or not all(map(self._holding_of, players)):
            return None
        return self._equity_of(players, board, street).hands[players.index(caller)].equity

    def _holding_of(self, player: Entrant) -> str:
        """Returns a player's range, or else their cards if all are known, or else ""."""
        if player in self._ranges:
            return self._ranges[player]
        are_known = len(player.cards) in self._game.hole and HIDDEN_CARD not in player.cards
        return "".join(player.cards) if are_known else ""

    def _equity_of(self, players: list[Entrant], board: list[str], street: str) -> Equity:
        """Returns the players' equities. Every other card that is known to be dealt is dead."""
        others = [
            player
            for player in self._hand.entrants
            if player not in players and player not in self._ranges
        ]
        dead = [card for player in others for card in player.cards if card != HIDDEN_CARD]
        dead += self._hand.unowned_cards
        holdings = [self._holding_of(player) for player in players]
        spot = self._read_spot(holdings, board, dead, place=f"at the {street}")
        return equity_at(self._game, spot, Effort(seed=0))

    def _read_spot(
        self, holdings: list[str], board: list[str], dead: list[str], place: str
    ) -> Spot:
        try:
            spot = read_one_spot(self._game, holdings, board, dead, notify=ignore)
        except InputError as error:
            to_blame = option("range" if self._ranges else "hand")
            raise InputError(f"{to_blame}, {place}: {error}") from None
        for text in spot.range_notes:
            self.range_notes[text] = None
            note(text)
        return spot


def _cards_seen_at(action: Action) -> int:
    cards_seen, *_ = action
    return cards_seen


def _largest_margin(equity: Equity | None) -> float | None:
    """Returns the largest margin of some equities, or None if they weren't sampled."""
    if equity is None or equity.exact:
        return None
    return max(own.margin or 0 for own in equity.hands)
