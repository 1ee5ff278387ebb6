"""The text of `--format course`: what two programming courses expect their students to print.

One is a C course, whose program compares poker hands and then samples their wins. The other is a
lab on hands of three cards. Students compare the text with `diff`, so no byte of it may change.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import cast

from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import RANK_NAMES, RANKS, SUIT_NAMES
from handrank.errors import InputError
from handrank.judging.showdown.places import Showdown
from handrank.judging.showdown.series import ShowdownSeries
from handrank.rules.game import Game
from handrank.rules.hand import Hand

_POKER_HAND_SIZE = 5
_LAB_HAND_SIZE = 3
_SIZE_WITH_A_WARNING = 9
"""The C course's program prints a warning for a hand of this many cards."""


def wins_report(wins: Iterable[int], ties: int, deals: int) -> Iterator[str]:
    """Yields the C course's lines for how often each hand won."""
    for index, count in enumerate(wins):
        yield f"Hand {index} won {count} / {deals} times ({100 * count / deals:.2f}%)"
    yield f"And there were {ties} ties"


def is_three_card_lab(showdown: Showdown) -> bool:
    """Whether a showdown is what the lab's program judges: one poker hand of three cards."""
    if len(showdown.hands) != 1 or not _is_usual_poker(showdown.game):
        return False
    return len(showdown.hands[0].cards) == _LAB_HAND_SIZE


def three_card_report(hand: Hand) -> Iterator[str]:
    """Yields the lab's lines for one hand."""
    yield "Your three cards are:"
    for card in hand.cards:
        rank, suit = tuple(card)
        yield f"{_rank_in_lab(rank)} of {SUIT_NAMES[suit].title()}"
    yield f"{hand.category.capitalize()}!"


def _rank_in_lab(rank: str) -> str:
    """Returns a rank as the lab writes it: `9`, `10` or `Jack`."""
    if rank == "T":
        return "10"
    return rank if rank.isdigit() else RANK_NAMES[rank].title()


def matchups_report(game: Game, series: ShowdownSeries) -> Iterator[str] | None:
    """Returns the C course's lines for pairs of hands, or None if the game isn't its poker."""
    if not (_is_usual_poker(game) and game.size == _POKER_HAND_SIZE):
        return None
    # A line with too many hands must be refused before any output. The `representatives` are one
    # showdown for each distinct set of names and winners, so only those need be looked at.
    crowded = [showdown for showdown in series.representatives if len(showdown.hands) > 2]
    if crowded:
        first = min(crowded, key=lambda showdown: showdown.spot.line)
        raise InputError(
            f"line {first.spot.line} has {len(first.hands)} hands; --format course expects two in a"
            " matchup"
        )
    return chain.from_iterable(map(_matchup_lines, series.showdowns))


def _is_usual_poker(game: Game) -> bool:
    """Whether the game is poker as the courses know it.

    That is one deck of the usual cards, of which any may play, with no split pot and no points.
    """
    deck = game.deck
    has_usual_cards = deck.is_usual and bool(deck.suits) and deck.decks == 1 and not deck.jokers
    return has_usual_cards and game.plays_any and not (game.second_half or game.scoring)


def _matchup_lines(showdown: Showdown) -> Iterator[str]:
    """Yields the C course's steps for each of two hands, and then who wins."""
    spot = showdown.spot
    for number, player in enumerate(spot.players, 1):
        yield f"Hand {number}:"
        yield "--------"
        yield from _evaluation_lines(showdown.game, cast(Cards, player.cards + spot.board))
    yield "Comparison : "
    yield "--------------"
    winners = showdown.winners
    yield "Tie" if len(winners) > 1 else f"Hand {winners[0] + 1} wins!"
    yield "============================"


def _evaluation_lines(game: Game, cards: Cards) -> Iterator[str]:
    """Yields the steps by which the C course's evaluator judges a hand, and its verdict.

    The steps are only shown. The verdict is the ruleset's, and they play no part in it.
    """
    deck = game.deck
    # The course's indexes are into this order: by rank, highest first, and then by suit.
    cards = sorted(cards, key=lambda card: (-deck.rank_of(card), card))
    hand = Hand(game, cards)
    yield _cards_in_course(hand.cards)
    if len(cards) == _SIZE_WITH_A_WARNING:
        yield f"Warning: had has {len(cards)} cards (may behave oddly)"  # Misspelt by the course.
    yield from _flush_and_straight_lines(deck, cards)
    yield from _of_a_kind_lines(deck.labels_of(cards))
    yield f" - evaluate_hand's ranking: {course_ranking(hand.category)}"
    yield f" - 5 cards used for hand: {_cards_in_course(hand.best)}"


def _flush_and_straight_lines(deck: Deck, cards: Cards) -> Iterator[str]:
    """Yields the suit of any flush, and the index of each card that starts a straight.

    `cards` are sorted from the highest rank, so no straight can start among the last four.
    """
    ranks = deck.labels_of(cards)
    suits = deck.suits_of(cards)
    flush_suit = next((suit for suit in deck.suits if suits.count(suit) >= _POKER_HAND_SIZE), None)
    yield f" - Flush in suit {flush_suit}" if flush_suit else " - No flush"

    flush_ranks = {rank for rank, suit in zip(ranks, suits, strict=True) if suit == flush_suit}
    for index in range(len(cards) - _POKER_HAND_SIZE + 1):
        if suits[index] == flush_suit and _starts_a_straight(ranks[index], flush_ranks):
            yield f" - Straight flush at index {index}"
        elif _starts_a_straight(ranks[index], set(ranks)):
            yield f" - Straight at index {index}"


def _starts_a_straight(rank: str, held: set[str]) -> bool:
    """Whether `held` has the straight from `rank` down. An ace starts A-2-3-4-5 too."""
    if rank == "A" and held.issuperset("A2345"):
        return True
    up_to_rank = RANKS[: RANKS.index(rank) + 1]  # `RANKS` starts at the two.
    straight = up_to_rank[-_POKER_HAND_SIZE:]
    return len(straight) == _POKER_HAND_SIZE and held.issuperset(straight)


def _of_a_kind_lines(ranks: str) -> Iterator[str]:
    """Yields where the commonest rank starts, and where the best pair of another rank does.

    `ranks` must be sorted from the highest, so that the first match is the best.
    """
    ranks = ranks.replace("T", "0")  # The course writes a ten as `0`.
    commonest = max(ranks, key=ranks.count)
    yield (
        f" - The most of a kind is {ranks.count(commonest)} of a kind"
        f" (at index {ranks.index(commonest)} / value {commonest})"
    )
    other_pairs = [rank for rank in ranks if rank != commonest and ranks.count(rank) > 1]
    if other_pairs:
        yield f" - Secondary pair at index {ranks.index(other_pairs[0])} (value {other_pairs[0]})"
    else:
        yield " - No secondary pair"


def _cards_in_course(cards: Iterable[str]) -> str:
    """Returns cards as the C course writes them: a ten is `0`, and a space follows each card."""
    return "".join(f"{card.replace('T', '0')} " for card in cards)


def course_ranking(category: str) -> str:
    """Returns the C course's name for a category, such as `TWO_PAIR` or `NOTHING`."""
    return category.replace("high card", "nothing").replace(" ", "_").upper()
