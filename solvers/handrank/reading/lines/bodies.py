"""This module says what a clause's body is meant as: a range, a seat's cards or a whole hand.

A *clause* is a label, such as `Ann`, and a *body*: the tokens after the label. A body's *values*
are the tokens that could say what someone holds: cards, numbers, and *terms*, which are the words
of a range. A *seat* is a player's hole cards, and has one of the sizes in `game.hole`. A *whole
hand* needs no board, and has one of `game.whole_sizes`.

    QQ+, AKs     a range of terms
    AsKs,QdQc    one player's range, which lists its combos
    A 2 3        in razz, one term with its ranks apart
    As JJ        cards, of which one is mistyped
    AhKh 75      cards and an amount, and not a range with seven-five in it

A mistyped body must still go to the right reader, so that the error makes sense to its writer.
"""

import re

from handrank.errors import InputError, quoted
from handrank.reading.cards import card_reader_of
from handrank.reading.lines.labels import Clause
from handrank.reading.lines.separators import COMMAS, RANGE_OPERATORS, split_body
from handrank.reading.lines.tokens import Token, card_count, text_of, values_in
from handrank.reading.lines.words import CARDS, NUMBER, QUALIFIER, RANDOM, SIGN, TAG
from handrank.reading.source import Line
from handrank.rules.game import Game

# What `kind_of_hand` returns.
SEAT_SIZED = "seat"
WHOLE_SIZED = "whole hand"
NO_HAND = "no hand"

PLAIN_FIGURE = "[0-9.]+ ?%?"
"""Matches a count or a percentage, such as `120` or `46.2%`."""
_FEWEST_CALCULATOR_FIGURES = 3
"""A calculator prints at least a hand's equity, its wins and its ties."""


def kind_of_hand(game: Game, body: list[Token]) -> str:
    """Returns `SEAT_SIZED` for a seat or a range, `WHOLE_SIZED` for a whole hand, or `NO_HAND`.

    One card doesn't count as a seat, even in stud, or else `As Ks Qs` could be three seats.
    """
    if is_range(game, body):
        return SEAT_SIZED
    size = game.dealt_size if is_random_hand(values_in(body)) else card_count(body)
    if size in game.hole and size > 1:
        return SEAT_SIZED
    return WHOLE_SIZED if size in game.whole_sizes else NO_HAND


def is_random_hand(values: list[Token]) -> bool:
    """Whether the values are just one word for a hand of unknown cards, such as `random`."""
    return len(values) == 1 and values[0].kind == RANDOM


def is_range(game: Game, body: list[Token]) -> bool:
    """Whether a body is meant as a range of terms, even a mistyped one, rather than as cards."""
    if not game.takes_ranges:
        return False
    values = values_in(body)
    if not values:
        return False
    # A tag is a weight in brackets, such as `[75]`.
    has_range_syntax = any(token.text in RANGE_OPERATORS or token.kind == TAG for token in body)
    if has_range_syntax or are_spaced_ranks(game, values):
        return True
    if len(values) == 1:
        if values[0].is_term:
            return True
        # A qualifier is a word such as `top`. `top 10` is a mistyped range; `best AsKs` is cards.
        return values[0].kind != CARDS and any(token.kind == QUALIFIER for token in body)

    if not any(token.is_term or token.kind == RANDOM for token in values):
        return False
    # Beside a single card, as in `As JJ`, a term is more likely a mistyped card. In a list with
    # commas only the first value decides: `QQ+, As` is a range with a mistyped term.
    deciding = values[:1] if "," in text_of(body) else values
    has_single_card = any(len(token.cards) == 1 for token in deciding)
    return not has_single_card and not ends_with_amount(body)


def is_list_of_combos(game: Game, body: list[Token]) -> bool:
    """Whether a body is one player's range that lists its combos with commas: `AsKs,QdQc`.

    Each combo must be one word with a seat's number of cards, which is how other tools write them.
    """
    if not game.takes_ranges:
        return False
    pieces = [values_in(piece) for piece in split_body(body, COMMAS)]
    if len(pieces) < 2:
        return False
    # No range is written with `As-Ks` or `As?` in it, so those are separate seats.
    if any(re.search(r"[-./?]", token.text) for token in body if token.cards):
        return False
    are_combos = all(
        len(piece) == 1 and kind_of_hand(game, piece) == SEAT_SIZED for piece in pieces
    )
    # In stud, `AsKs,QdQc` could as well be one seat of four cards.
    return are_combos and kind_of_hand(game, body) != SEAT_SIZED


def are_spaced_ranks(game: Game, values: list[Token]) -> bool:
    """Whether the values are one term for a seat in Omaha or stud, with its ranks apart: `A 2 3`.

    A lone rank counts if it is a letter. A digit is more likely a number, and `*` is `random`.
    """
    if not game.takes_ranges or game.takes_pairs:  # `takes_pairs`: seats have two cards, as `AKs`.
        return False
    ranks = {*game.deck.ranks.upper(), "10"}
    if len(values) == 1:
        return values[0].text.isalpha() and values[0].text.upper() in ranks
    pieces = ranks.union(card_reader_of(game).any_card_signs)
    return all(token.text.upper() in pieces for token in values)


def ends_with_amount(body: list[Token], link: str = "") -> bool:
    """Whether a body is cards and then a number that is no term of a range, as in `AhKh 75`.

    The body must have a value. `link` is the sign between the body and its label, which is a comma
    in a spreadsheet's row.
    """
    *cards, last = values_in(body)
    if not cards or last.kind != NUMBER or any(token.kind != CARDS for token in cards):
        return False
    if any(token.text in RANGE_OPERATORS for token in body):  # `AhKh@75`
        return False
    could_list_combos = all(len(token.cards) > 1 for token in cards) and "," in text_of(body)
    if not could_list_combos:  # `AhKh 75` or `Ah,Kh,75`
        return True
    if len(cards) > 1:  # `AhKh,QhJh,75` is a range.
        return False
    # `AhKh,22` is a range too, unless it is in a spreadsheet's row: `Ann,AhKh,22`.
    return not last.is_term or link == ","


def with_figures_set_apart(clause: Clause) -> Clause:
    """Moves the results that a calculator printed before a hand in braces out of the body.

    PokerStove's lines are like `Hand 0: 46.2% 45.9% 0.3% { AKs }`, where `46.2%` is not a term.
    The results become the clause's `figures`, which are not played but only named in a note.
    """
    body = clause.body
    brace = next((index for index, token in enumerate(body) if token.text == "{"), 0)
    figures = [token for token in body[:brace] if token.kind != SIGN]
    if not _are_calculator_results(figures):
        return clause
    return clause._replace(body=body[brace:], figures=figures)


def _are_calculator_results(tokens: list[Token]) -> bool:
    """Whether the tokens are an equity, wins and ties, rather than terms such as `99, 88, 77`."""
    if len(tokens) < _FEWEST_CALCULATOR_FIGURES:
        return False
    if not all(re.fullmatch(PLAIN_FIGURE, token.text) for token in tokens):
        return False
    if tokens[0].text.isdigit():  # The equity comes first, and has a point or a percent sign.
        return False
    # `15% 20% 25%` could be three terms, but three percentages with decimals are taken for results.
    have_decimals = all("." in token.text for token in tokens[:_FEWEST_CALCULATOR_FIGURES])
    return have_decimals or not all(token.is_term for token in tokens)


def seat_or_board_error(line: Line, text: str) -> InputError:
    """Returns the error for a last group of cards that could be either a seat or the board."""
    return line.error(
        f"{quoted(text)} could be a seat or the board; expected 'board:' before a board, or a name"
        " before a player's cards"
    )
