"""From a line's tokens to its *entries*: each hand, the board, the dead cards, or a bid."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from more_itertools import duplicates_everseen

from handrank.cards.deck import Deck
from handrank.deals import UNKNOWN, Written, all_known
from handrank.errors import InputError, Notify, counted, ignore, quoted, span
from handrank.feedback import note
from handrank.reading.cards import reader_of
from handrank.reading.lines.hand_text import (
    are_ranks,
    cut_into_hands,
    ends_with_amount,
    is_list_of_seats,
    is_range,
)
from handrank.reading.lines.labels import Part, meaning_of, record_unprinted
from handrank.reading.lines.ledger import Fate, Ledger
from handrank.reading.lines.line_parts import parts_in
from handrank.reading.lines.tokens import (
    Token,
    card_count,
    named,
    text_of,
    values_in,
    with_its_tags,
)
from handrank.reading.lines.words import CARDS, NUMBER, RANDOM, SIGN, TERM
from handrank.reading.source import Line
from handrank.reading.vocabulary import BID, HAND, NO_CARDS, SEAT
from handrank.rules.game import Game

MAX_BID_DIGITS = 1000
_LEAST_FIGURES = 3


class Entry(NamedTuple):
    line: Line
    role: str
    label: str
    cards: Written
    terms: Sequence[Token] | None = None
    """A range's tokens, or none for `random`. Either has as many cards as the other seats."""
    amount: int = 0


class LineReader:
    """`in_file` is false for an argument, where only `;`, `vs` and labels part seats.

    With `forgive`, a card repeated within a hand is counted once, and reported there. With
    `any_size`, a hand is left as it was written, for the caller to check. `notify` is told of any
    token that is left out.
    """

    def __init__(
        self,
        game: Game,
        in_file: bool = False,
        forgive: Notify | None = None,
        any_size: bool = False,
        notify: Notify = note,
    ) -> None:
        self.game, self._in_file, self._forgive, self._any_size = game, in_file, forgive, any_size
        self._sizes = {*game.whole_sizes, *game.hole}
        self.ledger = Ledger(game, notify)

    def entries(self, tokens: list[Token]) -> list[Entry]:
        parts = _as_bid(self.game, tokens)
        if not parts:
            parts = [_without_figures(part) for part in parts_in(self.game, tokens)]
            parts = cut_into_hands(self.game, parts, self._in_file)
        return self.of_parts(tokens, parts)

    def entries_if_any(self, tokens: list[Token]) -> list[Entry]:
        """Tries a line, without notes or a trace in the ledger. Returns [] if it is refused."""
        forgive = ignore if self._forgive else None
        trial = LineReader(self.game, self._in_file, forgive, self._any_size, ignore)
        try:
            return trial.entries(tokens) if tokens else []
        except InputError:
            return []

    def of_parts(self, tokens: list[Token], parts: list[Part]) -> list[Entry]:
        """Reads parts that are each one hand, or have another role. They must use all `tokens`."""
        ranged = [part.role in (HAND, SEAT) and _is_range(self.game, part) for part in parts]
        read = [it.body if ranged[n] else self._used_in(it) for n, it in enumerate(parts)]

        self.ledger.enter(tokens)
        bodies = {id(token) for part in parts for token in part.body}
        links = [token for token in tokens if token.text in "-=>" and id(token) not in bodies]
        self.ledger.record(Fate.MARK, links)
        for part, used, is_ranged in zip(parts, read, ranged, strict=True):
            self._record(part, used, is_ranged)
        self.ledger.check()

        entries = list(map(self._entry, parts, read, ranged))
        if entries[-1:] and entries[-1].role == BID:
            if [entry.role for entry in entries] != [HAND, BID]:
                raise entries[-1].line.error("expected one hand and its bid, and no other cards")
            return [self.as_bid(entries[0].line, entries[0].cards, entries[1].amount)]
        return entries

    def _record(self, part: Part, used: list[Token], is_ranged: bool) -> None:
        """Gives a fate to the part's label, its figures, and the `used` tokens of its body."""
        if part.role == BID:
            self.ledger.record(Fate.AMOUNT, used)
        else:
            self.ledger.record(Fate.TERM if is_ranged else Fate.CARD, used)
        if part.role in (HAND, SEAT):
            self.ledger.record(Fate.NAME, part.label)
        else:
            record_unprinted(self.ledger, part.label)
        if part.figures:
            text = f"ignored the figures {named(part.figures)}, before the braces"
            self.ledger.note(part.figures[0].line, text, part.figures)

    def as_bid(self, line: Line, cards: Written, amount: int) -> Entry:
        if self.game.second_half:
            raise line.error(
                f"{self.game.name} splits the pot, so it has no ranks; expected no bid"
            )
        if len(cards) in self.game.hole or not all_known(cards):
            raise line.error("a bid needs a whole hand, with no unknown cards")
        return Entry(line, BID, "", cards, None, amount)

    def bid_as_hands(self, bid: Entry) -> list[Entry]:
        """Returns two hands, if the bid's amount could be one. Otherwise []."""
        cards = reader_of(self.game).joined(str(bid.amount))
        hands = [bid._replace(role=HAND, cards=each) for each in (bid.cards, cards)]
        return hands if len(cards) == len(bid.cards) and self.game.deck.endless else []

    def _used_in(self, part: Part) -> list[Token]:
        """Returns the tokens that can be read, of a body that is no range."""
        held, is_hand = values_in(part.body), part.role in (HAND, SEAT)
        if part.role == BID or (not is_hand and text_of(part.body).lower() in NO_CARDS):
            return part.body
        if is_hand and [token.kind for token in held] == [RANDOM]:
            return held
        cards = [token for token in held if token.cards]
        if self.game.deck.endless:
            # A hand is one word, or a word for each card. A mix may hide a typo.
            loose = [it for it in cards if len(it.cards) == 1 == len(cards[0].cards)]
            return loose or cards[:1] if is_hand else cards
        is_mixed = len({token.kind for token in cards if all_known(token.cards)}) > 1
        between = [] if is_hand else [token for token in part.body if token.text in "-/"]
        return [token for token in cards if token.kind == CARDS or not is_mixed] + between

    def _entry(self, part: Part, used: list[Token], is_ranged: bool) -> Entry:
        game, line, name = self.game, (part.body or part.label)[0].line, part.name
        if part.role in (HAND, SEAT):
            name = with_its_tags(name, line)
        if part.role == BID:
            return Entry(line, BID, "", (), None, _whole_number(line, text_of(used)))
        if is_ranged or [token.kind for token in used] == [RANDOM]:
            terms = _with_ranks_joined(game, used) if is_ranged else ()
            return Entry(line, part.role, name, (UNKNOWN,) * game.dealt_size, terms)
        cards = self.distinct(line, tuple(card for token in used for card in token.cards))
        is_hand = part.role in (HAND, SEAT)
        if not cards and (is_hand or not meaning_of(game, name).is_sure):
            raise line.error(f"{quoted(name)} has no cards; expected some after it")
        return Entry(line, part.role, name, self.sized(line, cards) if is_hand else cards)

    def sized(self, line: Line, cards: Written) -> Written:
        """Returns a hand, dealt up if the game does that."""
        game, count = self.game, len(cards)
        if self._any_size:
            return cards
        if count in self._sizes:
            to_come = game.dealt_size - count if game.deals_up and count in game.hole else 0
            return cards + (UNKNOWN,) * to_come
        expected = span(game.hole or game.whole_sizes)
        if game.hole and game.whole_sizes:
            expected += f" for a seat, or {span(game.whole_sizes)} for a whole hand"
            if game.size_hint and max(game.hole) < count < game.size:
                expected += f" ({game.size_hint})"
        elif game.hole and count - game.board in game.hole:
            expected += ", and the board by itself, as in 'board: CARDS'"
        raise line.error(f"{counted(count, 'card')} in a hand; expected {expected}")

    def distinct(self, line: Line, cards: Written) -> Written:
        deck = self.game.deck
        if deck.endless or len(set(cards)) == len(cards):
            return cards
        counts = Counter(card for card in cards if card != UNKNOWN)
        repeated = [c for c in duplicates_everseen(cards) if counts[c] > copies_of(deck, c)]
        if not repeated:
            return cards
        [text], most = deck.spell(repeated[:1]), copies_of(deck, repeated[0])
        if most > 1:
            found = f"{text} appears {counts[repeated[0]]} times"
            raise line.error(f"{found}; expected at most the {most} in the deck")
        if not self._forgive or not all_known(cards) or deck.has_copies:
            raise line.error(f"{text} appears twice; expected each card once")
        self._forgive(f"{line.place}: {text} appears twice in one hand, and is counted once")
        return tuple(dict.fromkeys(cards))


def copies_of(deck: Deck, card: int | str) -> int:
    """A numbered unknown, such as `?3`, is one card."""
    return deck.copies[card] if isinstance(card, int) else 1


def _is_range(game: Game, part: Part) -> bool:
    is_many = is_range(game, part.body) or is_list_of_seats(game, part.body)
    return is_many and not ends_with_amount(part.body, part.link)


def _with_ranks_joined(game: Game, body: list[Token]) -> list[Token]:
    """Makes one term of `A 2 3`."""
    held = values_in(body)
    if len(held) > 1 and are_ranks(game, held) and held == [it for it in body if it.text != "\n"]:
        return [held[0].made(TERM, "".join(token.text for token in held))]
    return body


def _as_bid(game: Game, tokens: list[Token]) -> list[Part]:
    """Returns a hand and its bid, if the line has cards and then a number that is no card."""
    *hand, last = [token for token in tokens if token.kind != SIGN] or tokens
    if not (hand and (last.kind == NUMBER or last.text.isdigit())):
        return []
    count = card_count(hand)
    if count < game.size and (game.hole or game.numbering or ":" in text_of(tokens)):
        return []
    if len(hand) == 1 and hand[0].kind == NUMBER and len(last.cards) == game.size > count:
        raise last.line.error("expected the hand first, and then its bid")
    is_card = len(last.cards) == 1 == len(hand[0].cards) and count != game.size
    if (
        is_card
        or count > max(game.whole_sizes, default=count)
        or not all(token.cards for token in hand)
    ):
        return []
    end = list(map(id, tokens)).index(id(hand[-1])) + 1
    body = tokens[:end]
    if _starts_a_range(game, body, tokens[end:]):
        return []
    return [] if ":" in text_of(body) else [Part([], body), Part([], [last], BID)]


def _starts_a_range(game: Game, body: list[Token], rest: list[Token]) -> bool:
    """Whether exact hands are followed by a weight or a term, as in `AhKh,QhJh,7h6h:0.5`."""
    is_one_seat = len(values_in(body)) == 1 and card_count(body) in game.hole
    if not (game.takes_ranges and (is_one_seat or is_list_of_seats(game, body))):
        return False
    has_weight = any(token.text in ":@" for token in rest)
    return has_weight or (rest[0].text == "," and values_in(rest)[0].is_term)


def _without_figures(part: Part) -> Part:
    """Sets apart the results that a calculator prints before a hand in braces."""
    start = next((index for index, token in enumerate(part.body) if token.text == "{"), 0)
    figures = [token for token in part.body[:start] if token.kind != SIGN]
    return part._replace(body=part.body[start:], figures=figures) if _are_results(figures) else part


def _are_results(figures: list[Token]) -> bool:
    """Whether these are an equity, wins and ties, rather than terms such as `99, 88, 77`."""
    if len(figures) < _LEAST_FIGURES:
        return False
    if not all(re.fullmatch("[0-9.]+ ?%?", token.text) for token in figures):
        return False
    if figures[0].text.isdigit():
        return False
    are_shares = all("." in token.text for token in figures[:_LEAST_FIGURES])
    return are_shares or not all(token.is_term for token in figures)


def _whole_number(line: Line, text: str) -> int:
    # A spreadsheet may write 765.0. Three zeros could be thousands.
    if not (found := re.fullmatch(r"([0-9]+)(?:\.00?)?", text)):
        raise line.error(
            f"{quoted(text)} is not a bid; expected a whole number, with no thousands separator"
        )
    if len(found[1]) > MAX_BID_DIGITS:
        raise line.error(f"the bid is too long; expected at most {MAX_BID_DIGITS:,} digits")
    return int(found[1])
