"""Cutting a line into its parts: each hand, the board, and the dead cards.

`vs`, `;` and a label always start a new part. Tabs, quotes, brackets, commas and spaces also stand
between the cards of one hand, so they part hands only if their cells are hands.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from handrank.errors import InputError, quoted
from handrank.reading.cards import words_of
from handrank.reading.hands import HandReader, is_random
from handrank.reading.labels import BOARD, FLOP_SIZE, HAND
from handrank.reading.names import Names
from handrank.reading.ranges import looks_like_range
from handrank.reading.source import Part

_VERSUS = r"(?i)(?<=[\s,;])(?:vs?\.?|versus)(?=[\s,;]|$)"
_EMPTY_CELL_AFTER_NAME = r':[\s",]*+[;|]'
_BETWEEN_COLUMNS = r"(?<![,\s]) *+\t|\|"
_BETWEEN_LISTS = r"""(?<=[\])}])"?,\s*+"?(?=[\[({])"""
_BETWEEN_GROUPS = r"(?<=[\])}])\s*+(?=[\[({])"
_QUOTED = r""""[^"]*+"|(?<!\w)'[^']*+'(?!\w)|\u201c[^\u201c\u201d]*+\u201d"""
_EDGES = ' \t,;"'
_SEAT, _WHOLE = "seat", "whole"


class Cutter:
    """Cuts the lines of one ruleset. Its errors say what is wrong, but not where."""

    def __init__(self, hands: HandReader) -> None:
        self._ruleset, self._cards = hands.ruleset, hands.card_reader
        self.names = Names(hands)
        self._between_hands = [";", " vs ", "\t", ","] + [" "] * (len(hands.sizes) == 1)

    def parts(self, text: str, one_hand: bool = False) -> list[Part]:
        """With `one_hand`, the caller knows that groups of cards aren't seats and a board."""
        if text.isalnum() or self._cards.plain(text):
            return [Part(HAND, "", text)]
        if hands := self._plain_hands(text):
            return hands
        parts = [part for side in self._sides(text) for part in self._labelled_parts(side)]
        is_alone = not one_hand and sum(part.role == HAND for part in parts) == 1
        parts = [cell for part in parts for cell in self._cells(part, is_alone)]
        return self._with_board(parts) or parts

    def _plain_hands(self, text: str) -> list[Part]:
        """A shortcut for a clean line of whole hands with no names. Other text gives none."""
        if ":" in text:
            return []
        between = next(filter(text.__contains__, self._between_hands), ";")
        cells = [cell.strip() for cell in text.split(between)]
        if all(len(self._cards.plain(cell)) in self._ruleset.whole_sizes for cell in cells):
            return [Part(HAND, "", cell) for cell in cells]
        return []

    def _sides(self, text: str) -> list[str]:
        # A bar parts hands as `;` does, except beside names, in which it may stand.
        text = re.sub(_EMPTY_CELL_AFTER_NAME, ":", text) if ":" in text else text.replace("|", ";")
        sides = re.split(_VERSUS, text) if "v" in text or "V" in text else [text]
        if len(sides) > 1 and not (sides[0].strip(_EDGES) and sides[-1].strip(_EDGES)):
            raise InputError("'vs' has nothing on one side; expected a hand on each")
        return sides

    def _labelled_parts(self, side: str) -> list[Part]:
        """The parts that `;` and colons make."""
        cells = [cell for cell in side.split(";") if cell.strip(_EDGES)] or [side]
        if len(cells) > 1 and all(map(self._is_one_card, cells)):
            cells = [" ".join(cells)]
        parts = [part for cell in cells for part in self.names.at_colons(cell)]
        return self._named(parts) if len(parts) > 1 else parts

    def _is_one_card(self, cell: str) -> bool:
        """Whether a cell has at most one card, as when a spreadsheet has a column for each."""
        words = words_of(cell.rpartition(":")[2])
        if len(words) == 1 and self._cards.count(words[0]) == 1:
            return True
        return not words or (not self._cards.count(words[-1]) and self._is_label(cell))

    def _is_label(self, cell: str) -> bool:
        return not words_of(self.names.without_colon(cell).text)

    def _named(self, parts: Iterable[Part]) -> list[Part]:
        """The parts with their labels: at their starts, or in the cells before them."""
        named: list[Part] = []
        for part in parts:
            if named and not part.label and named[-1].label and not named[-1].text.strip(_EDGES):
                named[-1] = named[-1]._replace(text=part.text)
            elif part.label or self._cards.plain(part.text):
                named.append(part)
            else:
                named.append(self.names.without_colon(part.text))
        return named

    def _cells(self, part: Part, is_alone: bool) -> list[Part]:
        """The hands in one part: itself, unless its cells or words are hands."""
        if part.role != HAND or part.text.isalnum() or self._cards.plain(part.text):
            return [part]
        for cells in _columns_in(part.text):
            if self._are_apart(parts := self._parts_of(part, cells), part):
                return [
                    cell
                    for each in self._with_last_told(parts)
                    for cell in self._cells(each, False)
                ]
        whole = part if part.label else self.names.without_colon(part.text)
        if whole.role != HAND or looks_like_range(self._ruleset, whole.text):
            return [whole]
        for cells in re.split(_BETWEEN_GROUPS, part.text), part.text.split(","):
            parts = self._parts_of(part, cells)
            if self._are_hands(parts) or (is_alone and self._with_board(parts)):
                return self._unless_one_seat(whole, parts)
        return (is_alone and self._seats_and_board(whole)) or [whole]

    def _parts_of(self, part: Part, cells: list[str]) -> list[Part]:
        first, *others = [cell.strip(" ") for cell in cells if words_of(cell)] or [part.text]
        if not others:
            return [part]
        return self._named([part._replace(text=first), *(Part(HAND, "", c) for c in others)])

    def _are_hands(self, parts: list[Part]) -> bool:
        kinds = {self._kind(part.text) for part in parts if part.role == HAND}
        return len(parts) > 1 and kinds in ({_SEAT}, {_WHOLE})

    def _are_apart(self, columns: list[Part], whole: Part) -> bool:
        """Columns are one hand only if they are its cards, or a seat and then its board."""
        kinds = [self._kind(part.text) for part in columns]
        if self._are_hands(columns) or max(kinds.count(_SEAT), kinds.count(_WHOLE)) > 1:
            return True
        if len(columns) == 1 or not self._ruleset.board or self._kind(whole.text) == _SEAT:
            return False
        return all(self._count(part.text) > max(self._ruleset.hole) for part in columns)

    def _unless_one_seat(self, whole: Part, parts: list[Part]) -> list[Part]:
        """In stud, `As Ad, Kh Qh` has the cards of one seat, and of two."""
        if self._kind(whole.text) != _SEAT or any(part.label for part in parts[1:]):
            return self._with_last_told(parts)
        if whole.label:
            return [whole]
        raise InputError(
            "this could be one seat or several; expected ';' between seats, or only spaces between"
            " the cards of one"
        )

    def _seats_and_board(self, whole: Part) -> list[Part]:
        """The parts of `AsKs QdQc 9h8h2s`; none, if the words are of another form."""
        words = words_of(whole.text)
        parts = self._with_board(self._with_last_told([Part(HAND, "", word) for word in words]))
        if not parts or ("?" in parts[-1].text and " " in parts[-1].text):
            return []
        if whole.label:
            raise InputError(
                "this could be one hand, or seats and a board; expected no name before seats, or a"
                " space between every two cards of one hand"
            )
        return parts

    def _with_last_told(self, parts: list[Part]) -> list[Part]:
        """In Omaha the last of three cells could be a seat or the board. Only its size can tell."""
        if len(parts) < 3 or not all(map(self._is_seat, parts)):
            return parts
        *seats, last = parts
        if last.label or not self._could_be_board(last.text):
            return parts
        if self._count(last.text) not in {self._count(seat.text) for seat in seats}:
            return [*seats, last._replace(role=BOARD)]
        raise InputError(
            f"{quoted(last.text)} could be a seat or the board; expected 'board:' before a board,"
            " or ';' between seats"
        )

    def _with_board(self, parts: list[Part]) -> list[Part]:
        """If two or more seats are followed by cards that can only be the board, those parts."""
        if len(parts) < 3 or not self._ruleset.board:
            return []
        seats = list(takewhile(self._is_seat, parts))
        rest = parts[len(seats) :]
        board = " ".join(part.text for part in rest)
        if len(seats) < 2 or any(part.label for part in rest) or not self._could_be_board(board):
            return []
        return [*seats, Part(BOARD, "", board)]

    def _is_seat(self, part: Part) -> bool:
        return part.role == HAND and self._kind(part.text) == _SEAT

    def _could_be_board(self, text: str) -> bool:
        board = self._ruleset.board
        return bool(board) and min(FLOP_SIZE, board) <= self._count(text) <= board

    def _kind(self, text: str) -> str:
        """Whether the text is a seat or a whole hand. One card alone is neither."""
        ruleset = self._ruleset
        if looks_like_range(ruleset, text):
            return _SEAT
        size = ruleset.dealt_size if is_random(words_of(text)) else self._count(text)
        if size in ruleset.hole and size > 1:
            return _SEAT
        return _WHOLE if size in ruleset.whole_sizes else ""

    def _count(self, text: str) -> int:
        return sum(map(self._cards.count, words_of(text)))


def _columns_in(text: str) -> Iterator[list[str]]:
    """Each way to cut the text into columns: at tabs and bars, between lists, and as CSV."""
    if "\t" in text or "|" in text:
        yield re.split(_BETWEEN_COLUMNS, text)
    yield re.split(_BETWEEN_LISTS, text)
    # A label may have taken the opening quote with it.
    pieces = re.split(f"({_QUOTED})", '"' * (text.count('"') % 2) + text)
    if len(pieces) > 1:
        yield [
            c for i, piece in enumerate(pieces) for c in ([piece] if i % 2 else piece.split(","))
        ]
