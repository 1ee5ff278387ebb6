"""This module recognises a line that is a hand and its bid, as in Camel Cards: `Q7Q72 140`.

A number at the end of a line isn't always a bid. It may be the hand's last card (`Q 7 Q 7 2`), a
term of a range (`AhKh,22`) or a weight (`AhKh:0.5`). Such a line is left for `clauses.py`.

A *clause* is a label, here empty, and a body of tokens. A *seat* is a player's hole cards, and has
one of the sizes in `game.hole`. A *whole hand* needs no board. It has one of `game.whole_sizes`,
and usually `game.size`.
"""

from handrank.reading.lines.bodies import is_list_of_combos
from handrank.reading.lines.labels import Clause
from handrank.reading.lines.tokens import Token, card_count, text_of, values_in
from handrank.reading.lines.words import NUMBER, SIGN
from handrank.reading.vocabulary import BID
from handrank.rules.game import Game


def hand_and_bid(game: Game, tokens: list[Token]) -> list[Clause]:
    """Returns a clause for the hand and one for its bid, or [] if the line isn't those.

    Neither is checked here: `Q7Q7 140` is a hand and a bid, so that its error is about the hand.
    """
    words = [token for token in tokens if token.kind != SIGN]
    if len(words) < 2:
        return []
    *hand, number = words
    # In a game without suits, a bid such as `23456` is classified as cards, and not as a number.
    if number.kind != NUMBER and not number.text.isdigit():
        return []

    count = card_count(hand)
    # Too few cards are taken for a mistyped hand, unless the line has another reading: a seat
    # (`AhKh,22`), cards written as numbers (`0 13 26`), or a label and its body (`AJ: 22`).
    if count < game.size and (game.hole or game.numbering or ":" in text_of(tokens)):
        return []
    is_number_first = len(hand) == 1 and hand[0].kind == NUMBER and count < game.size
    if is_number_first and len(number.cards) == game.size:  # `140 23456`
        raise number.line.error("expected the hand first, and then its bid")
    if not _is_one_hand_before(game, hand, number):
        return []

    end_of_hand = next(index for index, token in enumerate(tokens, 1) if token is hand[-1])
    body = tokens[:end_of_hand]  # Unlike `hand`, this has the signs between the cards.
    has_label = ":" in text_of(body)  # A name may look like cards, as `JC` does.
    if has_label or _goes_on_as_range(game, body, tokens[end_of_hand:]):
        return []
    return [Clause(label=[], body=body), Clause(label=[], body=[number], role=BID)]


def _is_one_hand_before(game: Game, hand: list[Token], number: Token) -> bool:
    """Whether `hand` is only cards, no more than one hand's, and `number` isn't its last card."""
    if not all(token.cards for token in hand):
        return False
    count = card_count(hand)
    if game.whole_sizes and count > max(game.whole_sizes):
        return False
    # The last 2 of `Q 7 Q 7 2` is a card, but that of `Q 7 Q 7 2 2` is a bid.
    is_written_as_card = len(number.cards) == 1 and len(hand[0].cards) == 1
    return count == game.size or not is_written_as_card


def _goes_on_as_range(game: Game, body: list[Token], rest: list[Token]) -> bool:
    """Whether the number in the `rest` of a line continues a range that the `body` starts.

    The number may be a weight, as in `AhKh,QhJh,7h6h:0.5`, or a term, as in `AhKh,QhJh,7h6h,22`.
    """
    if not game.takes_ranges:
        return False
    is_one_seat = len(values_in(body)) == 1 and card_count(body) in game.hole
    if not (is_one_seat or is_list_of_combos(game, body)):
        return False
    has_weight = any(token.text in ":@" for token in rest)
    return has_weight or (rest[0].text == "," and values_in(rest)[0].is_term)
