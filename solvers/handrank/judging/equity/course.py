"""The output of two courses' exercises. Students compare it with `diff`, so change no byte."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import cast

from handrank.cards.deck import Cards
from handrank.cards.spelling import RANK_NAMES, SUIT_NAMES
from handrank.errors import InputError
from handrank.judging.course_steps import SIZE, course_ranking, course_steps
from handrank.judging.equity.result import Equity
from handrank.judging.showdown.places import Showdown
from handrank.judging.showdown.series import Series
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.showing.results import COURSE_TRIALS

_LAB_SIZE, _ODD_SIZE = 3, 9


def table_report(game: Game, equity: Equity, showdown: Showdown | None) -> Iterator[str]:
    hands = showdown.hands if showdown else ()
    if len(hands) == 1 and _is_poker(game) and len(hands[0].cards) == _LAB_SIZE:
        return _three_cards(hands[0])
    return _table(equity)


def matchups_report(game: Game, series: Series) -> Iterator[str] | None:
    """Returns None if the course has no report for this game."""
    if not (_is_poker(game) and game.size == SIZE):
        return None
    if crowded := [(it.table.line, len(it.hands)) for it in series.typical if len(it.hands) > 2]:
        line, hands = min(crowded)
        raise InputError(f"line {line} has {hands} hands; --format course expects two in a matchup")
    return chain.from_iterable(_matchup(game, showdown) for showdown in series.each)


def _is_poker(game: Game) -> bool:
    """Whether the game is poker as the courses know it: usual cards, free choice, one pot."""
    deck = game.deck
    is_usual = deck.is_usual and bool(deck.suits) and deck.decks == 1 and not deck.jokers
    return is_usual and game.plays_any and not (game.second_half or game.scoring)


def _table(equity: Equity) -> Iterator[str]:
    # A round from `solve deal` comes out the same in every one of the course's trials.
    times = COURSE_TRIALS if equity.exact and equity.seed is not None else 1
    for index, hand in enumerate(equity.hands):
        share = f"{100 * hand.wins / equity.deals:.2f}%"
        yield f"Hand {index} won {hand.wins * times} / {equity.deals * times} times ({share})"
    yield f"And there were {equity.ties * times} ties"


def _three_cards(hand: Hand) -> Iterator[str]:
    yield "Your three cards are:"
    for label, suit in map(tuple, hand.cards):
        rank = label if label.isdigit() else "10" if label == "T" else RANK_NAMES[label].title()
        yield f"{rank} of {SUIT_NAMES[suit].title()}"
    yield f"{hand.category.capitalize()}!"


def _matchup(game: Game, showdown: Showdown) -> Iterator[str]:
    for number, player in enumerate(showdown.table.players, 1):
        yield from (f"Hand {number}:", "--------")
        yield from _evaluation(game, cast(Cards, player.cards + showdown.table.board))
    verdict = "Tie" if len(showdown.winners) > 1 else f"Hand {showdown.winners[0] + 1} wins!"
    yield from ("Comparison : ", "--------------", verdict, "============================")


def _evaluation(game: Game, cards: Cards) -> Iterator[str]:
    found = course_steps(game.deck, cards)
    hand = Hand(game, found.cards)
    values = [card[0].replace("T", "0") for card in hand.cards]
    yield _listed(hand.cards)
    if len(cards) == _ODD_SIZE:
        yield f"Warning: had has {_ODD_SIZE} cards (may behave oddly)"  # Misspelt by the course.
    yield f" - Flush in suit {found.flush_suit}" if found.flush_suit else " - No flush"
    for index, suited in found.straights.items():
        yield f" - Straight{' flush' * suited} at index {index}"
    yield (
        f" - The most of a kind is {found.most_of_a_kind} of a kind"
        f" (at index {found.most_at} / value {values[found.most_at]})"
    )
    if (pair := found.second_pair_at) is None:
        yield " - No secondary pair"
    else:
        yield f" - Secondary pair at index {pair} (value {values[pair]})"
    yield f" - evaluate_hand's ranking: {course_ranking(hand.category)}"
    yield f" - 5 cards used for hand: {_listed(hand.best)}"


def _listed(cards: Iterable[str]) -> str:
    return "".join(f"{card.replace('T', '0')} " for card in cards)
