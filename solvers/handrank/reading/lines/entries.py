"""This module turns a line's tokens into *entries*: each hand, the board, the dead cards, or a bid.

The tokens are first grouped into *clauses*, each a label and a body: `Ann: As Ks`. From each body
this module takes the tokens that it can read. It records their *fate*, which is what each was used
as, in a *ledger*. The ledger then refuses any token that is left over, so that none is silently
lost. The package's docstring follows a line through all that.

A *seat* is a player's hole cards, and has one of the sizes in `game.hole`. A *whole hand* needs no
board, and has one of `game.whole_sizes`. A *term* is one word of a range. A body's *values* are its
cards, terms and numbers. An *endless* deck has no suits, and any number of each card.

Only what one line shows is checked here, such as a hand's size. Whether the entries of all the
lines make a legal deal is decided later.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from more_itertools import duplicates_everseen

from handrank.cards.deck import Deck
from handrank.deals import UNKNOWN, WrittenCards, all_known
from handrank.errors import InputError, Notify, counted, ignore, quoted, span
from handrank.feedback import note
from handrank.reading.cards import card_reader_of
from handrank.reading.lines.bids import hand_and_bid
from handrank.reading.lines.bodies import (
    are_spaced_ranks,
    ends_with_amount,
    is_list_of_combos,
    is_random_hand,
    is_range,
    with_figures_set_apart,
)
from handrank.reading.lines.clauses import clauses_in
from handrank.reading.lines.hand_splitting import split_into_hands
from handrank.reading.lines.labels import (
    Clause,
    check_hands_label,
    meaning_of,
    record_unprinted_label,
)
from handrank.reading.lines.ledger import Fate, Ledger
from handrank.reading.lines.tokens import (
    Token,
    quoted_texts,
    text_of,
    values_in,
    with_enclosing_markup,
)
from handrank.reading.lines.words import CARDS, TERM
from handrank.reading.source import Line
from handrank.reading.vocabulary import BID, HAND, NO_CARDS, SEAT
from handrank.rules.game import Game

MAX_BID_DIGITS = 1000
_PLAYER_ROLES = (HAND, SEAT)
"""The roles of a player's cards. `SEAT` is for those in a column such as `hero` or `villain`."""


class Entry(NamedTuple):
    """One thing that a line gives: a hand, some of the board, dead cards, a bid, or stakes."""

    line: Line
    role: str
    """One of the roles in `vocabulary.py`, such as `HAND`, `FLOP` or `POT`."""
    label: str
    """The label's text, which for a hand is the player's name. For stakes, the amounts' text."""
    cards: WrittenCards
    terms: Sequence[Token] | None = None
    """A range's tokens; or () for `random`; or None if the cards were written out. The cards of a
    range or of `random` are unknown, and their number may yet change to match the other seats."""
    amount: int = 0
    """The bid, in an entry whose role is `BID`. Its cards are then the hand."""


class _UsedTokens(NamedTuple):
    """The tokens of a clause's body that go into its entry, and what they are used as."""

    tokens: list[Token]
    fate: Fate


class LineReader:
    """Reads the lines of one input into entries, and keeps that input's ledger.

    `in_file` is false for a command's arguments, where `As Ks, Qd Qc` is not taken for two seats.
    If a `forgive` function is given, a card repeated within a hand is counted once, and `forgive`
    is called with a note about it. With `any_size`, a hand's size is left for the caller to check.
    `notify` is called with a note about any token that is left out.
    """

    def __init__(
        self,
        game: Game,
        in_file: bool = False,
        forgive: Notify | None = None,
        any_size: bool = False,
        notify: Notify = note,
    ) -> None:
        self.game = game
        self.ledger = Ledger(game, notify)
        self._in_file = in_file
        self._forgive = forgive
        self._any_size = any_size
        self._legal_sizes = {*game.whole_sizes, *game.hole}

    def entries(self, tokens: list[Token]) -> list[Entry]:
        """Returns the entries of a line's tokens, or refuses the line."""
        clauses = hand_and_bid(self.game, tokens)
        if not clauses:  # The line is not a hand and its bid.
            clauses = [with_figures_set_apart(clause) for clause in clauses_in(self.game, tokens)]
            clauses = split_into_hands(self.game, clauses, self._in_file)
        return self.entries_of_clauses(tokens, clauses)

    def entries_if_any(self, tokens: list[Token]) -> list[Entry]:
        """Returns a line's entries, or [] if it would be refused.

        This is for a caller that is still deciding what the line is, such as a title or a hand. So
        it gives no notes, and leaves no trace in the ledger.
        """
        if not tokens:
            return []
        forgive = ignore if self._forgive else None
        trial = LineReader(self.game, self._in_file, forgive, self._any_size, notify=ignore)
        try:
            return trial.entries(tokens)
        except InputError:
            return []

    def entries_of_clauses(self, tokens: list[Token], clauses: list[Clause]) -> list[Entry]:
        """Returns an entry for each clause, or one for a hand and its bid together.

        No clause may have more than one hand. Between them, the clauses must use all the `tokens`,
        and any other tokens that the caller has entered in the ledger.
        """
        used_by_clause = [self._used_tokens(clause) for clause in clauses]
        self.ledger.enter(tokens)
        self.ledger.record(Fate.MARK, _linking_signs(tokens, clauses))
        for clause, used in zip(clauses, used_by_clause, strict=True):
            self._record_fates(clause, used)
        # This comes first, so that `As Kx` is refused for its `Kx`, and not for having one card.
        self.ledger.check()

        entries = list(map(self._entry, clauses, used_by_clause))
        if not entries or entries[-1].role != BID:
            return entries
        if [entry.role for entry in entries] != [HAND, BID]:
            raise entries[-1].line.error("expected one hand and its bid, and no other cards")
        hand, bid = entries
        return [self.bid_entry(hand.line, hand.cards, bid.amount)]

    def bid_entry(self, line: Line, cards: WrittenCards, amount: int) -> Entry:
        """Returns the entry for a hand and its bid. Refuses a hand that can't be given a rank."""
        if self.game.second_half:  # A high-low game orders its hands in two ways.
            raise line.error(
                f"{self.game.name} splits the pot, so it has no ranks; expected no bid"
            )
        if len(cards) in self.game.hole or not all_known(cards):
            raise line.error("a bid needs a complete hand, with no unknown cards")
        return Entry(line, BID, "", cards, amount=amount)

    def bid_as_hands(self, bid: Entry) -> list[Entry]:
        """Rereads a hand and its bid as two hands, or returns [] if the amount isn't a hand.

        In Camel Cards, `AAAAA 23456` is taken for two hands if the file's other lines have two.
        """
        amount_as_cards = card_reader_of(self.game).joined_cards(str(bid.amount))
        if not self.game.deck.endless or len(amount_as_cards) != len(bid.cards):
            return []
        return [bid._replace(role=HAND), bid._replace(role=HAND, cards=amount_as_cards)]

    def checked_hand(self, line: Line, cards: WrittenCards) -> WrittenCards:
        """Returns a hand's cards, or refuses a hand of the wrong size.

        In a game that `deals_up`, such as stud, a short seat gets a `?` for each card to come.
        """
        if self._any_size:
            return cards
        game = self.game
        count = len(cards)
        if count not in self._legal_sizes:
            expected = _expected_sizes(game, count)
            raise line.error(f"{counted(count, 'card')} in a hand; expected {expected}")
        if game.deals_up and count in game.hole:
            return cards + (UNKNOWN,) * (game.dealt_size - count)
        return cards

    def without_repeats(self, line: Line, cards: WrittenCards) -> WrittenCards:
        """Returns the cards, or refuses them if one appears more often than the deck has it.

        A reader with a `forgive` function drops the repeat instead, where that is safe.
        """
        deck = self.game.deck
        if deck.endless or len(set(cards)) == len(cards):
            return cards
        counts = Counter(card for card in cards if card != UNKNOWN)
        overused = [
            card for card in duplicates_everseen(cards) if counts[card] > copies_of(deck, card)
        ]
        if not overused:
            return cards

        card = overused[0]
        [text] = deck.spell([card])
        copies = copies_of(deck, card)
        if copies > 1:
            raise line.error(
                f"{text} appears {counts[card]} times; expected at most the {copies} in the deck"
            )
        how_often = "twice" if counts[card] == 2 else "more than twice"
        # Dropping every repeat would also merge two `?`, or two true copies of another card.
        if not self._forgive or not all_known(cards) or deck.has_copies:
            raise line.error(f"{text} appears {how_often}; expected each card once")
        self._forgive(f"{line.place}: {text} appears {how_often} in one hand, and is counted once")
        return tuple(dict.fromkeys(cards))

    def _used_tokens(self, clause: Clause) -> _UsedTokens:
        """Returns the tokens of a body that can be read. The ledger will refuse any others."""
        if clause.role == BID:
            return _UsedTokens(clause.body, Fate.AMOUNT)
        if clause.role not in _PLAYER_ROLES:
            return _UsedTokens(_tokens_of_shared_cards(self.game, clause.body), Fate.CARD)
        if _holds_range(self.game, clause):
            return _UsedTokens(clause.body, Fate.TERM)
        return _UsedTokens(_tokens_of_hand(self.game, clause.body), Fate.CARD)

    def _record_fates(self, clause: Clause, used: _UsedTokens) -> None:
        """Gives a fate to a clause's label, its figures, and the used tokens of its body.

        The figures are a calculator's results before the hand, as in `46% 45% 1% { AKs }`.
        """
        self.ledger.record(used.fate, used.tokens)
        if clause.role in _PLAYER_ROLES:
            self.ledger.record(Fate.NAME, clause.label)
        else:
            record_unprinted_label(self.ledger, clause.label)
        if clause.figures:
            text = f"ignored the figures {quoted_texts(clause.figures)}, before the braces"
            self.ledger.note(clause.figures[0].line, text, clause.figures)

    def _entry(self, clause: Clause, used: _UsedTokens) -> Entry:
        """Returns the entry for one clause. A bid's entry has no cards yet."""
        line = (clause.body or clause.label)[0].line
        if clause.role == BID:
            return Entry(line, BID, "", (), amount=_read_bid(line, text_of(used.tokens)))
        if clause.role in _PLAYER_ROLES:
            return self._players_entry(line, clause, used)

        label = clause.name
        cards = self.without_repeats(line, _cards_in(used.tokens))
        # `Board:` may be empty before the flop. But `River Phoenix:` may be a player with no cards.
        # A label's meaning `is_sure` if the label can't be a player's name.
        if not cards and not meaning_of(self.game, label).is_sure:
            raise _no_cards_error(line, label)
        return Entry(line, clause.role, label, cards)

    def _players_entry(self, line: Line, clause: Clause, used: _UsedTokens) -> Entry:
        """Returns the entry for a player's range, random hand or cards."""
        name = with_enclosing_markup(clause.name, line)
        check_hands_label(self.game, line, name)
        if used.fate is Fate.TERM:
            terms = _with_spaced_ranks_joined(self.game, used.tokens)
            return Entry(line, clause.role, name, (UNKNOWN,) * self.game.dealt_size, terms)
        if is_random_hand(used.tokens):
            return Entry(line, clause.role, name, (UNKNOWN,) * self.game.dealt_size, terms=())
        cards = self.without_repeats(line, _cards_in(used.tokens))
        if not cards:
            raise _no_cards_error(line, name)
        return Entry(line, clause.role, name, self.checked_hand(line, cards))


def copies_of(deck: Deck, card: int | str) -> int:
    """Returns how many of a card the deck has. A numbered unknown, such as `?3`, is one card."""
    return deck.copies[card] if isinstance(card, int) else 1


def _linking_signs(tokens: list[Token], clauses: list[Clause]) -> list[Token]:
    """Returns each `-`, `=` and `>` that is in no body, such as the arrow of `Ann -> As Ks`.

    The ledger passes over most punctuation, but these signs need a fate.
    """
    signs = [token for token in tokens if token.text in "-=>"]
    if not signs:
        return []
    ids_in_bodies = {id(token) for clause in clauses for token in clause.body}
    return [sign for sign in signs if id(sign) not in ids_in_bodies]


def _holds_range(game: Game, clause: Clause) -> bool:
    """Whether a player's clause is a range, of terms (`QQ+, AKs`) or of combos (`AsKs,QdQc`).

    Cards and then an amount, such as a stack in `Ann,AhKh,22`, only look like one.
    """
    looks_like_range = is_range(game, clause.body) or is_list_of_combos(game, clause.body)
    return looks_like_range and not ends_with_amount(clause.body, clause.link)


def _tokens_of_hand(game: Game, body: list[Token]) -> list[Token]:
    """Returns the tokens that give a hand's cards, or the one that says `random`."""
    values = values_in(body)
    if is_random_hand(values):
        return values
    card_tokens = [token for token in values if token.cards]
    if not game.deck.endless:
        return _in_one_form(card_tokens)
    # Without suits, a hand is one word (`Q7Q72`), or a word for each card. A mix may hide a slip:
    # `Q7Q7 2` could be a short hand and its bid.
    if card_tokens and len(card_tokens[0].cards) == 1:
        return [token for token in card_tokens if len(token.cards) == 1]
    return card_tokens[:1]


def _tokens_of_shared_cards(game: Game, body: list[Token]) -> list[Token]:
    """Returns the tokens that give the board or the dead cards, or that say there are none."""
    if text_of(body).lower() in NO_CARDS:
        return body
    card_tokens = [token for token in values_in(body) if token.cards]
    if game.deck.endless:
        return card_tokens
    between_streets = [token for token in body if token.text in "-/"]  # `Js 9s 4d / 2c`
    return _in_one_form(card_tokens) + between_streets


def _in_one_form(card_tokens: list[Token]) -> list[Token]:
    """Returns the tokens that may be trusted as cards, in a hand that may mix ways to write them.

    A card that is written as a number (`27`), or with its suit first (`SA`), counts only if all the
    known cards are written so. `0 13 26` is a hand in Three Card Poker, but the 26 of `As Ks 26` is
    more likely an amount.
    """
    kinds = {token.kind for token in card_tokens if all_known(token.cards)}
    if len(kinds) <= 1:
        return card_tokens
    return [token for token in card_tokens if token.kind == CARDS]


def _cards_in(tokens: list[Token]) -> WrittenCards:
    return tuple([card for token in tokens for card in token.cards])


def _with_spaced_ranks_joined(game: Game, body: list[Token]) -> list[Token]:
    """Makes one term of a body that is only ranks, such as `A 2 3`. Any other is unchanged."""
    values = values_in(body)
    if len(values) < 2 or not are_spaced_ranks(game, values):
        return body
    # Only spaces may be between the ranks, since `A, K` is two terms. A range's own file has a
    # newline token after each line.
    if values != [token for token in body if token.text != "\n"]:
        return body
    return [values[0].with_kind(TERM, "".join(token.text for token in values))]


def _read_bid(line: Line, text: str) -> int:
    """Reads a bid. A spreadsheet's `765.0` is accepted, but `765.000` could mean 765,000."""
    match = re.fullmatch(r"([0-9]+)(?:\.00?)?", text)
    if not match:
        raise line.error(
            f"{quoted(text)} is not a bid; expected a whole number, with no thousands separator"
        )
    digits = match[1]
    if len(digits) > MAX_BID_DIGITS:
        raise line.error(f"the bid is too long; expected at most {MAX_BID_DIGITS:,} digits")
    return int(digits)


def _expected_sizes(game: Game, count: int) -> str:
    """Returns the sizes that a hand may have, for an error, with any hint that fits its `count`."""
    if not game.hole:
        return span(game.whole_sizes)
    expected = span(game.hole)
    if game.whole_sizes:
        expected += f" for a seat's hole cards, or {span(game.whole_sizes)} for a complete hand"
        if game.size_hint and max(game.hole) < count < game.size:  # Between a seat and a hand.
            expected += f" ({game.size_hint})"
    elif count - game.board in game.hole:  # A seat and the board together, which Omaha can't take.
        expected += ", and the board by itself, as in 'board: CARDS'"
    return expected


def _no_cards_error(line: Line, label: str) -> InputError:
    return line.error(
        f"{quoted(label)} has no cards; expected some after it, as it reads as a name"
    )
