"""Applies the lines of a room's hand, from the blinds to the payouts, to its `PlayedHand`.

`room_words.py` shows a sample hand, and has the pattern for each kind of line. A line that isn't
understood gets a note. If it has a number, it might have moved chips, so the hand is refused
instead. An `index` here is a line's position in the hand, from 0.

An `Entrant` is one player's cards and chips. A *hedge* is a cash-out of an all-in, or insurance on
it. A *run* is one of the boards of an all-in that is dealt more than once.
"""

from collections.abc import Mapping
from decimal import Decimal

from handrank.errors import quoted
from handrank.reading.histories import room_words as words
from handrank.reading.histories.played_hand import (
    BET,
    CALL,
    CHECK,
    FOLD,
    RAISE,
    ZERO,
    Entrant,
    Note,
    PlayedHand,
    UnreadError,
)
from handrank.reading.histories.room_words import Room, action_in, amount_of, cards_in

LONGEST_LINE = 5000
"""The most characters in a line. Some patterns would be slow on a much longer one."""


class PlayReader:
    """The reader of one hand's play."""

    def __init__(
        self, room: Room, hand: PlayedHand, by_name: Mapping[str, Entrant], lines: list[str]
    ) -> None:
        """`by_name` has each player under every spelling. `lines` end with the last of the play."""
        self.hand = hand
        self.splash = ZERO
        """The room's chips that are in the pot, but not in what the winners are said to collect."""
        self._room = room
        self._by_name = by_name
        self._lines = lines
        # Such a name would be cut short where a line is split. One may start with another, too.
        self._awkward_names = [name for name in by_name if room.after_name in name]
        self._awkward_names.sort(key=len, reverse=True)
        self._are_cards_dealt = False
        self._small_blind = ZERO

    def read(self, start: int) -> None:
        """Reads the lines from `start` on."""
        room = self._room
        hand = self.hand
        by_name = self._by_name
        after_name = room.after_name
        has_awkward_name = bool(self._awkward_names)
        # A review spends most of its time in this loop, so the usual actions are inline.
        for index, line in enumerate(self._lines[start:], start):
            if has_awkward_name:
                name, phrase = self._name_and_phrase(line)
            else:
                name, _, phrase = line.partition(after_name)
            player = by_name.get(name)
            if player is None:
                if line and not self._read_announcement(line):
                    self._skip_unknown_line(line, index)
                continue

            action, amount = action_in(room, phrase)
            if action is FOLD:
                hand.decide(player, FOLD)
                if phrase[-1] == "]":  # As in `folds [As Kd]`.
                    self._show(player, phrase)
            elif action is CALL or action is CHECK or action is BET:
                hand.decide(player, action, amount)
            elif action is words.RAISE_TO:
                hand.decide(player, RAISE, amount - player.street_bet)
            elif action in words.POSTS:
                self._post(player, action, amount)
                continue
            elif action is words.CALL_TO:
                hand.decide(player, CALL, amount - player.street_bet)
            elif action is words.ALL_IN and self._are_cards_dealt:
                hand.put_in(player, amount)
            else:
                if action is not None:
                    self._apply_other_action(player, action, amount, phrase)
                elif not self._read_announcement(line):
                    self._skip_unknown_line(line, index)
                continue
            if len(hand.boards) > 1:  # An all-in that is run twice has no decision after the deal.
                raise UnreadError("no ruleset is for its game, which has bets on two boards", index)

    def _name_and_phrase(self, line: str) -> tuple[str, str]:
        """Splits an action such as `Mr: X: folds`, at a table where some name is awkward.

        A line that isn't an action, such as `Mr: X collected $4 from pot`, gives no player's name.
        """
        after_name = self._room.after_name
        for name in self._awkward_names:
            if line.startswith(name + after_name):
                return name, line.removeprefix(name + after_name)
            if line.startswith(name) and line.startswith(words.AFTER_NAME_WITHOUT_COLON, len(name)):
                return "", ""
        name, _, phrase = line.partition(after_name)
        return name, phrase

    def _apply_other_action(
        self, player: Entrant, action: str, amount: Decimal, phrase: str
    ) -> None:
        """Applies an action other than a decision or a post, such as a draw or a cash-out."""
        match action:
            case words.DEALT_CARDS | words.SHOW:
                self._show(player, phrase)
            case words.DISCARD:  # A game with one draw has no line for the street after it.
                self.hand.next_street()
            case words.RETURN:
                player.bet(-amount)
            case words.COLLECT:
                player.collected += amount
            case words.HEDGE | words.HEDGE_PAYOUT:
                player.is_hedged = True
                player.hedge_net += amount
            case words.HEDGE_COST:
                player.is_hedged = True
                player.hedge_net -= amount
            case words.NO_EFFECT:  # The player may be sitting out, and so isn't marked as dealt in.
                return
            case words.ALL_IN:
                self._post(player, self._post_that_is_due(player), amount)
        player.is_dealt_in = True

    def _post(self, player: Entrant, action: str, amount: Decimal) -> None:
        """Applies an ante, or any kind of blind."""
        hand = self.hand
        match action:
            case words.ANTE:
                hand.post_ante(player, amount)
            case words.SMALL_BLIND if not hand.in_small_blind:
                hand.in_small_blind = player
                self._small_blind = amount
                hand.post_blind(player, amount)
            case words.BIG_BLIND if not hand.in_big_blind:
                hand.in_big_blind = player
                hand.post_blind(player, amount)
                self._set_big_blind(player, amount)
            case words.BUTTON_BLIND:
                hand.post_blind(player, amount)
                self._set_big_blind(player, amount)
            case words.BIG_BLIND | words.EXTRA_BLIND:
                hand.post_blind(player, amount)
            case words.STRADDLE:  # The amount is a total, which includes any blind of the player's.
                hand.post_blind(player, amount - player.street_bet)
            case words.BOTH_BLINDS | words.MISSED_BLINDS:
                is_small_blind_alone = action is words.MISSED_BLINDS and amount <= hand.big_blind
                live = ZERO if is_small_blind_alone else self._live_share_of_both_blinds(amount)
                hand.post_blind(player, live, dead=amount - live)
            case words.SMALL_BLIND | words.DEAD_BLIND:  # A second small blind is a missed one.
                hand.post_blind(player, live=ZERO, dead=amount)

    def _set_big_blind(self, player: Entrant, posted: Decimal) -> None:
        """Notes the size of the big blind. If its player is all in, they may have posted less.

        Otherwise the post is believed, since GGPoker's header may give the next level already.
        """
        hand = self.hand
        if player.put_in < player.stack:
            hand.big_blind = posted
        else:
            hand.big_blind = max(posted, hand.big_blind or 2 * self._small_blind)

    def _post_that_is_due(self, player: Entrant) -> str:
        """Returns the forced bet that a player is making, by going all in before the deal."""
        hand = self.hand
        has_antes = any(map(words.ANY_ANTE.search, self._lines))
        if has_antes and not (player.ante or hand.in_small_blind or hand.in_big_blind):
            return words.ANTE
        is_big_blind = hand.in_small_blind or hand.in_big_blind or player.name == "Big Blind"
        return words.BIG_BLIND if is_big_blind else words.SMALL_BLIND

    def _live_share_of_both_blinds(self, amount: Decimal) -> Decimal:
        """Returns how much of `posts small & big blinds` is the big blind. The rest is dead."""
        if amount <= 2 * self.hand.big_blind:
            return min(amount, self.hand.big_blind)
        # The size of the big blind is unknown. It is usually twice the small blind, which makes it
        # two thirds of the two together.
        return amount * 2 / 3

    def _show(self, player: Entrant, phrase: str) -> None:
        """Records the cards in a phrase as the player's."""
        record_shown_cards(player, cards_in(phrase))

    def _read_announcement(self, line: str) -> bool:
        """Reads a line of the play that isn't a player's action. Returns whether it was understood.

        Such a line starts a street, deals hole cards, returns an uncalled bet, pays a pot or a
        cash-out, or adds the room's chips to the pot. Or it has no effect, as chat has none.
        """
        players = self._by_name
        if line[0] == "*" and (street := words.STREET.fullmatch(line)):
            self._start_street(line, *street.groups())
        elif (dealt := words.DEALT.fullmatch(line)) and dealt["name"] in players:
            name, cards = dealt.groups()
            players[name].is_dealt_in = True
            players[name].cards = tuple(cards_in(cards)) if cards else ()
            if cards:
                self.hand.hero = self.hand.hero or players[name]
        elif (returned := words.RETURNED.fullmatch(line)) and returned["name"] in players:
            players[returned["name"]].bet(-amount_of(returned["amount"]))
        elif (win := words.COLLECTED.fullmatch(line)) and win["name"] in players:
            player = players[win["name"]]
            player.collected += amount_of(win["amount"])
            player.is_dealt_in = True
        elif (cash_out := words.CASHED_OUT.fullmatch(line)) and cash_out["name"] in players:
            player = players[cash_out["name"]]
            player.hedge_net += amount_of(cash_out["amount"])
            player.is_hedged = True
            self.hand.is_awarded = False  # If this player wins, the room keeps their share.
        elif promotion := words.ROOM_CHIPS.fullmatch(line):
            self.hand.room_chips += amount_of(promotion["amount"])
        elif splash := words.SPLASH.fullmatch(line):
            self.hand.room_chips += amount_of(splash["amount"])
            self.splash += amount_of(splash["amount"])
        else:
            return bool(words.HARMLESS.search(line))
        return True

    def _start_street(self, line: str, first_word: str, cards: str | None) -> None:
        if line.startswith(words.FIRST_STREETS):
            self._are_cards_dealt = True
            return
        self.hand.next_street()
        if cards:
            self._are_cards_dealt = True
            add_to_board(self.hand, words.RUN_BY_WORD.get(first_word, 0), cards_in(cards))

    def _skip_unknown_line(self, line: str, index: int) -> None:
        """Notes a line that isn't understood, or refuses the hand if the line may move chips.

        Any digit could be an amount, unless it is in the name of a player who starts the line.
        """
        name_length = max((len(name) for name in self._by_name if line.startswith(name)), default=0)
        if any(character.isdigit() for character in line[name_length:]):
            problem = f"this line may move chips, and isn't understood: {quoted(line)}"
            raise UnreadError(problem, index)
        self.hand.notes += (skipped_line_note(line, index),)


def add_to_board(hand: PlayedHand, run: int, cards: list[str]) -> None:
    """Adds cards to the board of a run, from 0.

    Each street's line repeats the cards before it, so only the new cards are added. Those that a
    later run shares with the first are left for `complete_later_runs` to add.
    """
    boards = hand.boards
    while len(boards) <= run:
        boards.append([])
    board = boards[run]
    for card in cards:
        if card not in board and card not in boards[0]:
            board.append(card)


def complete_later_runs(hand: PlayedHand) -> None:
    """Gives each later run, which has only its own cards so far, those that it shares."""
    first_board, *later_boards = hand.boards
    for board in later_boards:
        board[:0] = first_board[: len(first_board) - len(board)]


def record_shown_cards(player: Entrant, cards: list[str]) -> None:
    """Records the cards that a player shows, unless more of their cards are known already."""
    if len(cards) >= len(player.cards):
        player.cards = tuple(cards)


def check_line_lengths(lines: list[str]) -> None:
    if max(map(len, lines)) > LONGEST_LINE:
        raise UnreadError(f"a line is too long; expected at most {LONGEST_LINE:,} characters")


def skipped_line_note(line: str, index: int) -> Note:
    return Note(f"skipped {quoted(line)}, which isn't understood", index)
