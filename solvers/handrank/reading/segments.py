"""Cutting a line into *segments*: each hand, the board, and the dead cards.

`vs`, `;` and a label always start a new segment. Tabs, quotes, brackets, commas and spaces may also
stand between the cards of one hand, so they cut only where each piece would be a hand.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from handrank.errors import InputError, quoted
from handrank.reading.hand_text import HandReader, is_random
from handrank.reading.labels import BOARD, FLOP_SIZE, HAND
from handrank.reading.names import Names
from handrank.reading.ranges.words import looks_like_range
from handrank.reading.source import Segment

_VERSUS = r"(?i)(?<=[\s,;])(?:vs?\.?|versus)(?=[\s,;]|$)"
_EMPTY_CELL_AFTER_NAME = r':[\s",]*+[;|]'
_BETWEEN_COLUMNS = r"(?<![,\s]) *+\t|\|"
_BETWEEN_LISTS = r"""(?<=[\])}])"?,\s*+"?(?=[\[({])(?!\[[0-9.% ]++\] ?[\w*])"""
_BETWEEN_GROUPS = r"(?<=[\])}])\s*+(?=[\[({])"
_QUOTED = r""""[^"]*+"|(?<!\w)'[^']*+'(?!\w)|\u201c[^\u201c\u201d]*+\u201d"""
_EDGES = ' \t,;"'
_SEAT, _WHOLE = "seat", "whole"


class Cutter:
    """Cuts the lines of one game. Its errors say what is wrong, but not where."""

    def __init__(self, hands: HandReader) -> None:
        self._game, self._cards = hands.game, hands.card_reader
        self.names = Names(hands)
        # In a French deck, `Vs` is a card.
        self._versus = _VERSUS.replace("vs?", "v") if self._cards.count("vs") else _VERSUS
        self._between_hands = [";", " vs ", "\t", ","] + [" "] * (len(hands.sizes) == 1)

    def segments(self, text: str, one_hand: bool = False) -> list[Segment]:
        """Returns a line's segments. With `one_hand`, groups of cards aren't seats and a board."""
        if text.isalnum() or self._cards.plain(text):
            return [Segment(HAND, "", text)]
        if hands := self._plain_hands(text):
            return hands
        segments = [
            segment for side in self._sides(text) for segment in self._labelled_segments(side)
        ]
        is_alone = not one_hand and sum(segment.role == HAND for segment in segments) == 1
        segments = [cell for segment in segments for cell in self._cells(segment, is_alone)]
        return self._with_board(segments) or segments

    def _plain_hands(self, text: str) -> list[Segment]:
        """Quickly cuts a clean line of whole hands with no names. Other text gives []."""
        if ":" in text:
            return []
        between = next(filter(text.__contains__, self._between_hands), ";")
        cells = [cell.strip() for cell in text.split(between)]
        if all(len(self._cards.plain(cell)) in self._game.whole_sizes for cell in cells):
            return [Segment(HAND, "", cell) for cell in cells]
        return []

    def _sides(self, text: str) -> list[str]:
        # `|` separates hands as `;` does, unless the line has names, which may contain it.
        text = re.sub(_EMPTY_CELL_AFTER_NAME, ":", text) if ":" in text else text.replace("|", ";")
        sides = re.split(self._versus, text) if "v" in text or "V" in text else [text]
        if len(sides) > 1 and not (sides[0].strip(_EDGES) and sides[-1].strip(_EDGES)):
            raise InputError("'vs' has nothing on one side; expected a hand on each")
        return sides

    def _labelled_segments(self, side: str) -> list[Segment]:
        """Cuts the text at each `;` and before each label."""
        cells = [cell for cell in side.split(";") if cell.strip(_EDGES)] or [side]
        if len(cells) > 1 and all(map(self._is_one_card, cells)):
            cells = [" ".join(cells)]
        segments = [segment for cell in cells for segment in self.names.at_colons(cell)]
        return self._named(segments) if len(segments) > 1 else segments

    def _is_one_card(self, cell: str) -> bool:
        """Whether a cell has at most one card, as when a spreadsheet has a column for each."""
        words = self._cards.words(cell.rpartition(":")[2])
        if len(words) == 1 and self._cards.count(words[0]) == 1:
            return True
        return not words or (not self._cards.count(words[-1]) and self._is_label(cell))

    def _is_label(self, cell: str) -> bool:
        return not self._cards.words(self.names.without_colon(cell).text)

    def _named(self, segments: Iterable[Segment]) -> list[Segment]:
        """Gives each segment its label, which is at its start or alone in the cell before it."""
        named: list[Segment] = []
        for segment in segments:
            if named and not segment.label and named[-1].label and not named[-1].text.strip(_EDGES):
                named[-1] = named[-1]._replace(text=segment.text)
            elif segment.label or self._cards.plain(segment.text):
                named.append(segment)
            else:
                named.append(self.names.without_colon(segment.text))
        return named

    def _cells(self, segment: Segment, is_alone: bool) -> list[Segment]:
        """Cuts a segment further if its cells or words are hands. Otherwise returns it alone."""
        if segment.role != HAND or segment.text.isalnum() or self._cards.plain(segment.text):
            return [segment]
        for cells in _columns_in(segment.text):
            if self._are_apart(segments := self._segments_of(segment, cells), segment):
                return [
                    cell
                    for each in self._with_last_told(segments)
                    for cell in self._cells(each, False)
                ]
        whole = segment if segment.label else self.names.without_colon(segment.text)
        if whole.role != HAND or looks_like_range(self._game, whole.text):
            return [whole]
        for cells in re.split(_BETWEEN_GROUPS, segment.text), segment.text.split(","):
            segments = self._segments_of(segment, cells)
            if self._are_hands(segments) or (is_alone and self._with_board(segments)):
                return self._unless_one_seat(whole, segments)
        return (is_alone and self._seats_and_board(whole)) or [whole]

    def _segments_of(self, segment: Segment, cells: list[str]) -> list[Segment]:
        first, *others = [cell.strip(" ") for cell in cells if self._cards.words(cell)] or [
            segment.text
        ]
        if not others:
            return [segment]
        return self._named([segment._replace(text=first), *(Segment(HAND, "", c) for c in others)])

    def _are_hands(self, segments: list[Segment]) -> bool:
        kinds = {self._kind(segment.text) for segment in segments if segment.role == HAND}
        return len(segments) > 1 and kinds in ({_SEAT}, {_WHOLE})

    def _are_apart(self, columns: list[Segment], whole: Segment) -> bool:
        """Whether columns are several hands, and not one hand's cards or a seat and its board."""
        if len(columns) == 1:
            return False
        kinds = [self._kind(segment.text) for segment in columns]
        if self._are_hands(columns) or max(kinds.count(_SEAT), kinds.count(_WHOLE)) > 1:
            return True
        if not self._game.board or self._kind(whole.text) == _SEAT:
            return False
        return all(self._cards.count_in(segment.text) > max(self._game.hole) for segment in columns)

    def _unless_one_seat(self, whole: Segment, segments: list[Segment]) -> list[Segment]:
        """Returns the segments, unless they could be one seat, as `As Ad, Kh Qh` could in stud."""
        if self._kind(whole.text) != _SEAT or any(segment.label for segment in segments[1:]):
            return self._with_last_told(segments)
        if whole.label:
            return [whole]
        raise InputError(
            "this could be one seat or several; expected ';' between seats, or only spaces between"
            " the cards of one"
        )

    def _seats_and_board(self, whole: Segment) -> list[Segment]:
        """Cuts text like `AsKs QdQc 9h8h2s` into seats and a board. Other text gives []."""
        words = self._cards.words(whole.text)
        segments = self._with_board(
            self._with_last_told([Segment(HAND, "", word) for word in words])
        )
        if not segments or ("?" in segments[-1].text and " " in segments[-1].text):
            return []
        if whole.label:
            raise InputError(
                "this could be one hand, or seats and a board; expected no name before seats, or a"
                " space between every two cards of one hand"
            )
        return segments

    def _with_last_told(self, segments: list[Segment]) -> list[Segment]:
        """Decides by its size whether the last cell is a seat or the board, as Omaha needs."""
        if len(segments) < 3 or not all(map(self._is_seat, segments)):
            return segments
        *seats, last = segments
        if last.label or not self._could_be_board(last.text):
            return segments
        if self._cards.count_in(last.text) not in {
            self._cards.count_in(seat.text) for seat in seats
        }:
            return [*seats, last._replace(role=BOARD)]
        raise InputError(
            f"{quoted(last.text)} could be a seat or the board; expected 'board:' before a board,"
            " or ';' between seats"
        )

    def _with_board(self, segments: list[Segment]) -> list[Segment]:
        """Returns two or more seats and then a board, if the segments are that. Otherwise []."""
        if len(segments) < 3 or not self._game.board:
            return []
        seats = list(takewhile(self._is_seat, segments))
        rest = segments[len(seats) :]
        board = " ".join(segment.text for segment in rest)
        if (
            len(seats) < 2
            or any(segment.label for segment in rest)
            or not self._could_be_board(board)
        ):
            return []
        return [*seats, Segment(BOARD, "", board)]

    def _is_seat(self, segment: Segment) -> bool:
        return segment.role == HAND and self._kind(segment.text) == _SEAT

    def _could_be_board(self, text: str) -> bool:
        board = self._game.board
        return bool(board) and min(FLOP_SIZE, board) <= self._cards.count_in(text) <= board

    def _kind(self, text: str) -> str:
        """Returns `_SEAT` or `_WHOLE` if the text is such a hand, or else "". One card is
        neither."""
        game = self._game
        if looks_like_range(game, text):
            return _SEAT
        size = game.dealt_size if is_random(self._cards.words(text)) else self._cards.count_in(text)
        if size in game.hole and size > 1:
            return _SEAT
        return _WHOLE if size in game.whole_sizes else ""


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
