"""This module recognises a line that is a hand and its bid, as in Camel Cards: `Q7Q72 140`.

A number at the end of a line isn't always a bid. It may be the hand's last card (`Q 7 Q 7 2`), a
term of a range (`AhKh,22`) or a weight (`AhKh:0.5`). Such a line is left for the general reader.
"""

from handrank.reading.lines.bodies import is_list_of_seats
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
    # A bid such as `23456` has the kind of cards, in a game without suits.
    if number.kind != NUMBER and not number.text.isdigit():
        return []

    count = card_count(hand)
    # A short hand is taken for a mistyped one, unless it may be a seat, numbered cards or a label.
    if count < game.size and (game.hole or game.numbering or ":" in text_of(tokens)):
        return []
    is_number_first = len(hand) == 1 and hand[0].kind == NUMBER and count < game.size
    if is_number_first and len(number.cards) == game.size:  # `140 23456`
        raise number.line.error("expected the hand first, and then its bid")
    if not _is_one_hand_before(game, hand, number):
        return []

    end = next(index for index, token in enumerate(tokens, 1) if token is hand[-1])
    body = tokens[:end]
    if ":" in text_of(body) or _goes_on_as_range(game, body, tokens[end:]):
        return []
    return [Clause([], body), Clause([], [number], BID)]


def _is_one_hand_before(game: Game, hand: list[Token], number: Token) -> bool:
    """Whether the words of `hand` are only cards, for one hand, and the `number` isn't its last."""
    if not all(token.cards for token in hand):
        return False
    count = card_count(hand)
    if game.whole_sizes and count > max(game.whole_sizes):
        return False
    # The last 2 of `Q 7 Q 7 2` is a card, but that of `Q 7 Q 7 2 2` is a bid.
    is_written_as_card = len(number.cards) == 1 and len(hand[0].cards) == 1
    return count == game.size or not is_written_as_card


def _goes_on_as_range(game: Game, body: list[Token], rest: list[Token]) -> bool:
    """Whether the `rest` of a line is a weight or a term for exact seats: `AhKh,QhJh,7h6h:0.5`."""
    if not game.takes_ranges:
        return False
    is_one_seat = len(values_in(body)) == 1 and card_count(body) in game.hole
    if not (is_one_seat or is_list_of_seats(game, body)):
        return False
    has_weight = any(token.text in ":@" for token in rest)
    return has_weight or (rest[0].text == "," and values_in(rest)[0].is_term)
