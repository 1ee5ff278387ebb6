"""Reads lines that differ only in their cards, by using one of those lines as a template.

Working out what a line means is slow, but most long inputs repeat one form of line. So one line is
read in full, and its cards are cut out. The text that is left is the template's *frame*. Any other
line with that frame means the same as the first, with its own cards in the gaps.

>>> from handrank.registry import find
>>> game = find("holdem")
>>> spelling = spelling_of(game, AS_PRINTED)
>>> template, cards = spelling.split("Ann: AsKs vs Bo: QdQc")
>>> template.frame
('Ann: ', '', ' vs Bo: ', '', '')
>>> game.deck.write(cards)
'As Ks Qd Qc'

A line can be tested by itself, which needs no NumPy. It fits if it splits into an equal template:

>>> spelling.split("Ann: 7h6h vs Bo: 2c2d")[0] == template
True

Or many lines can be tested at once, which gives their cards as one array:

>>> cards, fits = template.read_all(["Ann: 7h6h vs Bo: 2c2d", "Ann: 7h6h vs Cy: 2c2d"])
>>> fits.tolist()
[True, False]
>>> game.deck.write(cards[0].tolist())
'7h 6h 2c 2d'

Files are read a line at a time through `RowTemplates`. `read_all` is for very long files
(`files/layout.py`), and for the spots of `equity_many` (`spot_lists.py`).

The *full reader* is the slow, general one. It gives a line's *row*: a list of *entries*, each of
which is a hand, the board, the dead cards or a bid.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from handrank.cards.deck import Deck
from handrank.reading.lines.entries import Entry, LineReader
from handrank.reading.source import Line
from handrank.rules.game import Game, cached_in_game

if TYPE_CHECKING:
    from handrank.lookup.multisets import Array

LetterCase = Callable[[str], str]
"""A function from a card as it is printed, such as `As`, to the same card in some letter case."""
AS_PRINTED: LetterCase = str
LETTER_CASES: tuple[LetterCase, ...] = (AS_PRINTED, str.upper, str.lower)
"""The ways in which people write a card: `As`, `AS` and `as`."""

_MOST_TEMPLATES = 1000
"""The most templates kept for one file, where every line might have a name of its own."""
_NOT_A_CARD = 255
"""A byte that is no card's code."""
_LAST_ASCII = 127


class Template(NamedTuple):
    """The form of a line: how its cards are spelt, and the text around them."""

    spelling: "CardSpelling"
    frame: tuple[str, ...]
    """The text before the first card, between each two cards, and after the last."""

    def read_all(self, texts: Sequence[str]) -> tuple["Array", "Array"]:
        """Returns an array of the texts' cards, and an array of whether each text fits.

        Both arrays have a row for each text. The cards of a text that doesn't fit mean nothing.
        Every text must be as long as the line from which the template was made.
        """
        import numpy as np

        # The texts are stacked, and read from left to right, a column of characters at a time.
        columns = iter(_character_grid(texts).T)
        fits = np.ones(len(texts), bool)
        cards_by_gap = []
        for index, fixed_text in enumerate(self.frame):
            for character in fixed_text:
                fits &= next(columns) == ord(character)
            is_before_a_card = index < len(self.frame) - 1
            if is_before_a_card:
                cards = self.spelling.cards_in(islice(columns, self.spelling.width))
                fits &= cards != _NOT_A_CARD
                cards_by_gap.append(cards)
        return np.column_stack(cards_by_gap), fits


class CardSpelling:
    """The texts that count as cards in a template, such as those of a deck in capital letters."""

    def __init__(self, deck: Deck, cases: Iterable[LetterCase]) -> None:
        self.width = 2 if deck.suits else 1
        """The number of characters in each card."""
        self._codes = {case(text): card for case in cases for text, card in deck.codes.items()}
        self._any_card = re.compile(f"({'|'.join(self._codes)})")

    def split(self, text: str) -> tuple[Template, tuple[int, ...]]:
        """Returns a line's template, and the cards that were cut out of the line."""
        pieces = self._any_card.split(text)  # The frame and the cards alternate.
        cards = tuple(map(self._codes.__getitem__, pieces[1::2]))
        return Template(self, tuple(pieces[::2])), cards

    def template_of(self, text: str, cards: Sequence[int | str]) -> Template | None:
        """Returns the template of a line in which the full reader found these `cards`.

        Returns None unless the line spells just those cards, in that order. It doesn't if a card
        is written as `10♦`, or if a name has one in it, as `Thea` has the ten of hearts.
        """
        template, cards_cut_out = self.split(text)
        return template if cards and cards_cut_out == tuple(cards) else None

    def cards_in(self, columns: Iterable["Array"]) -> "Array":
        """Returns the card in each row of `width` columns of characters, or else `_NOT_A_CARD`."""
        import numpy as np

        # Cards are ASCII, so all higher characters can share the last place in the lookup table.
        indexes = tuple(np.minimum(column, _LAST_ASCII) for column in columns)
        cards: Array = self._lookup_table[indexes]
        return cards

    @cached_property
    def _lookup_table(self) -> "Array":
        """The code of each card, indexed by its characters: `[ord("A"), ord("s")]` for `As`."""
        import numpy as np

        codes = np.full((_LAST_ASCII + 1,) * self.width, _NOT_A_CARD, np.uint8)
        for text, card in self._codes.items():
            codes[tuple(text.encode())] = card
        return codes


@cached_in_game()
def spelling_of(game: Game, *cases: LetterCase) -> CardSpelling:
    """Returns the spelling in which each card of the game may be in any of these letter cases."""
    return CardSpelling(game.deck, cases)


def can_be_dealt(deck: Deck, cards: "Array") -> "Array":
    """Returns, for each row of cards, whether it has no card more often than the deck does.

    A template checks only the form of a line, so it accepts `AsAs`.
    """
    import numpy as np

    from handrank.lookup.multisets import sorted_rows

    is_possible = np.ones(len(cards), bool)
    if deck.endless:  # Such a deck never runs out of any card.
        return is_possible
    copies_by_card = np.zeros(_NOT_A_CARD + 1, int)
    copies_by_card[list(deck.copies)] = list(deck.copies.values())
    ordered = np.array(sorted_rows(cards.T))  # Each row of cards has become a sorted column.
    # The cards may differ in their number of copies, as two jokers do from the rest of a deck.
    for copies in set(deck.copies.values()):
        # Once sorted, a card that appears more than n times equals the card n positions after it.
        positions, rows = np.nonzero(ordered[:-copies] == ordered[copies:])
        is_one_too_many = copies_by_card[ordered[positions, rows]] == copies
        is_possible[rows[is_one_too_many]] = False
    return is_possible


def _character_grid(texts: Sequence[str]) -> "Array":
    """Returns the code points of texts that have one length, with a row for each text."""
    import numpy as np

    joined = "".join(texts)
    characters: Array
    if joined.isascii():  # This usual case takes a quarter of the memory.
        characters = np.frombuffer(joined.encode(), np.uint8)
    else:
        characters = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), "<u4")
    return characters.reshape(len(texts), -1)


class RowTemplates:
    """The templates of the lines of one file that were read in full, each with its line's entries.

    Only cards in their printed form, such as `As`, count here. In other letter cases, `as` may be a
    word, and `JC` may be initials.
    """

    def __init__(self, reader: LineReader) -> None:
        self._reader = reader
        self._rows: dict[Template, tuple[Entry, ...]] = {}

    def learn(self, line: Line, row: list[Entry]) -> None:
        """Keeps the template of a line, if that is safe. `row` is the full reader's entries."""
        # Without suits, a card looks like any letter or digit.
        if len(self._rows) >= _MOST_TEMPLATES or not self._reader.game.deck.suits:
            return
        cards = [card for entry in row for card in entry.cards]
        # A lone card, such as `As`, may be a word. And if a card is repeated, there is no way to
        # check that the entries have the cards in the same order as the line.
        if len(cards) < 2 or len(set(cards)) < len(cards):
            return
        template = self._spelling.template_of(line.text, cards)
        if template:
            self._rows[template] = tuple(row)

    def read(self, line: Line) -> list[Entry]:
        """Returns the entries of a line that fits a known template, or else [].

        They are copies of the template's entries, with this line's cards shared out among them.
        A card that is repeated within an entry is an error, as it is in the full reader.
        """
        if not self._rows:
            return []
        template, cards = self._spelling.split(line.text)
        row = []
        start = 0
        for model in self._rows.get(template, ()):
            end = start + len(model.cards)
            own_cards = self._reader.without_repeats(line, cards[start:end])
            # The None is for the terms of a range. Keywords would be slower on every line.
            row.append(Entry(line, model.role, model.label, own_cards, None, model.amount))
            start = end
        return row

    @cached_property
    def _spelling(self) -> CardSpelling:
        """The cards as they are printed. This is made late, since many files never need it."""
        return spelling_of(self._reader.game, AS_PRINTED)
