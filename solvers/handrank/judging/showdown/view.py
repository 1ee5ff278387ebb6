"""How a showdown is shown: the hands from best to worst, and with `explain`, the reasons.

A *showdown* is some known hands, judged and placed. If they are very many, `showdown.alike` has
them in an array, which gives their text far quicker. A *block* is a piece of the display, such as a
sentence or some columns, for text or for HTML. A game with `scoring` ranks hands by points.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, cast

from handrank.deals import UNKNOWN, typical_items
from handrank.judging.showdown.places import Showdown, wins_lone_bet
from handrank.rules.game import Game
from handrank.rules.hand import Hand, tiebreak_text
from handrank.rules.pots import share
from handrank.showing.blocks import CARDS, FIGURES, Block, CardLine, Column, Columns, Sentence


class _NamedHand(NamedTuple):
    name: str
    hand: Hand


def board_and_dead_lines(board: str, dead: str) -> list[CardLine]:
    """Returns a line for the board, unless it is all unknown; and one for any dead cards.

    Both are given as text, in which an unknown card is `?`.
    """
    lines = []
    if board.strip(f"{UNKNOWN} "):
        lines.append(CardLine("Board", board))
    if dead:
        lines.append(CardLine("Dead", dead))
    return lines


def ranking_blocks(showdown: Showdown, explain: bool) -> Iterator[Block]:
    """Yields the board, a row for each hand from the best down, and any reasons."""
    game = showdown.game
    hands = showdown.hands
    order = _order_from_best(showdown)
    names = Column("Hand", list(map(showdown.spot.names.__getitem__, order)))

    columns = [_place_column(showdown.places), names, *_card_columns(showdown, order)]
    if showdown.split:  # In a split-pot game, this says what each winner takes of the two halves.
        shares = {index: f"{share(claim):.0%}" for index, claim in showdown.split.items()}
        columns.append(Column("Share", [shares.get(index, "") for index in order], FIGURES))
    if explain and any(map(tiebreak_text, hands)):
        columns.append(Column("Tiebreak", [tiebreak_text(hands[index]) for index in order]))
    # The winners come first, and are highlighted. A hand with no rival isn't.
    winning_rows = range(len(showdown.winners) if len(hands) > 1 else 0)

    write = game.deck.write
    yield from board_and_dead_lines(write(showdown.spot.board), write(showdown.spot.dead))
    yield Columns(columns, winning_rows)
    if explain:
        hands_in_order = [hands[index] for index in order]
        if game.scoring:
            yield Sentence()
            yield Columns([names, *points_columns(hands_in_order)])
            yield Sentence()
        named_hands = list(map(_NamedHand, names.cells, hands_in_order))
        yield from map(Sentence, _reasons(game, named_hands))
    if len(hands) == 1:  # In some games, a lone hand wins a bet if its category is good enough.
        has_won = wins_lone_bet(game, hands[0])
        if has_won is not None:
            yield Sentence("You won the bet." if has_won else "You lost the bet.")


def _order_from_best(showdown: Showdown) -> list[int]:
    """Returns the hands' indexes, from the best hand down. Equal hands stay in their order."""
    if showdown.alike:
        return cast(list[int], showdown.alike.order.tolist())
    return sorted(range(len(showdown.places)), key=showdown.places.__getitem__)


def _place_column(places: Sequence[int]) -> Column:
    """Returns the places in rising order. Equal ones share a string, which saves much memory."""
    cells = []
    for place, count in sorted(Counter(places).items()):
        cells += [str(place)] * count
    return Column("Place", cells, FIGURES)


def _card_columns(showdown: Showdown, order: list[int]) -> Iterator[Column]:
    """Yields each hand's cards, what they make, and if they don't all play, the best of them."""
    if showdown.alike:
        alike = showdown.alike
        yield Column("Cards", alike.cards_as_text(alike.order), CARDS)
        yield Column("Holds", alike.descriptions(alike.order))
        if _shows_best_cards(showdown):
            yield Column("Best", alike.best_as_text(alike.order), CARDS)
        return
    players = showdown.spot.players
    hands = showdown.hands
    write = showdown.game.deck.write
    yield Column("Cards", [write(players[index].cards) for index in order], CARDS)
    yield Column("Holds", [str(hands[index]) for index in order])
    if _shows_best_cards(showdown):
        yield Column("Best", [" ".join(hands[index].best) for index in order], CARDS)


def _shows_best_cards(showdown: Showdown) -> bool:
    """Whether the cards that play are worth a column, as they aren't just the players' own."""
    game = showdown.game
    board = showdown.spot.board
    # With points, as in cribbage, the board just joins the hand, unless that makes too many cards.
    if board and not game.scoring:
        return True
    players = typical_items(showdown.spot.players)  # In a packed array, the first stands for all.
    return any(len(player.cards) + len(board) > game.size for player in players)


def points_columns(hands: Sequence[Hand]) -> list[Column]:
    """Returns a column for each kind of points, such as cribbage's runs, and one for their sum."""
    points_by_hand = [hand.points or {} for hand in hands]
    columns = [
        Column(name, [f"{points[name]:,}" for points in points_by_hand], FIGURES)
        for name in points_by_hand[0]
    ]
    return [*columns, Column("Score", [f"{hand.score:,}" for hand in hands], FIGURES)]


def _reasons(game: Game, hands: list[_NamedHand]) -> Iterator[str]:
    """Yields why each hand stands above the next. A split pot gets this for each half."""
    if not game.second_half:
        yield from _reasons_in_half(game, hands)
        return
    lows = [_NamedHand(name, hand.low) for name, hand in hands if hand.low]
    for title, half, contenders in ("High", game, hands), ("Low", game.second_half, lows):
        if not contenders:
            yield f"{title}: nobody has one."
        elif len(contenders) == 1:
            yield f"{title}: only {contenders[0].name} has one."
        else:
            yield f"{title}:"
            yield from _reasons_in_half(half, contenders)


def _reasons_in_half(half: Game, hands: list[_NamedHand]) -> Iterator[str]:
    """Yields a sentence for each hand and the next best: the first thing in which they differ.

    `half` is the game; or in a split pot, the rules of the high or of the low.
    """
    better = "lower" if half.lowest_wins else "higher"
    best_first = sorted(hands, key=lambda named: named.hand, reverse=True)
    for (name, hand), (next_name, next_hand) in pairwise(best_first):
        if hand == next_hand:
            same = "score" if half.scoring else "category and tiebreak"
            yield f"{name} ties with {next_name}: the same {same}."
        elif hand.score != next_hand.score:
            scores = f"{hand.score:,} is {better} than {next_hand.score:,}"
            yield f"{name} beats {next_name} on points: {scores}."
        elif hand.category != next_hand.category and not half.scoring:
            yield f"{name} beats {next_name}: {hand.category} ranks above {next_hand.category}."
        else:
            tiebreaks = f"{tiebreak_text(hand)} is {better} than {tiebreak_text(next_hand)}"
            yield f"{name} beats {next_name} on the tiebreak: {tiebreaks}."
