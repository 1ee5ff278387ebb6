"""Shows a table game's edge, and the best first decision in words, lists and grids.

With no board, the strategy is the weakest hand to play: `play Q-6-4 (high card) or better`. With a
board, it is the starting hands that take each option: a grid for two hole cards, or else lists.

A *class* is the hands that differ only in their suits, and one hand stands for them all. `BestPlay`
has a column of `cards` for each class, and `deals_by_option` is how many deals take each option,
by class and option. Options go from the most cautious, so any fold is option 0.

A *block* is a piece of the display, such as a sentence or a grid, for text or for HTML.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from handrank.cards.classes import class_of
from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import JOKER
from handrank.casino.edge_result import Edge, GainChance, edge_in_words
from handrank.casino.table_games.round_values import BestPlay
from handrank.casino.table_games.rounds import TableRound
from handrank.engine.decisions.sizes import count_hands
from handrank.errors import counted
from handrank.lookup.multisets import Array
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.showing.blocks import (
    BARS,
    FIGURES,
    Block,
    Column,
    Columns,
    Heading,
    PageOnly,
    Paragraph,
    Question,
    Sentence,
    Verdict,
)
from handrank.showing.grids import class_grid, share_grid
from handrank.showing.results import View

_MOST_HANDS_LISTED = 150
_HOW_TO_LOOK_UP = "To look up a hand, use solve advise"


@dataclass
class TableEdgeView(View[Edge]):
    """Shows a table game's `Edge`, with its strategy and its paytables."""

    game: Game
    strategy: Sequence[Block]
    rules: str
    """The game's rules, in sentences."""
    paytables: Sequence[str]
    """A sentence on each paytable."""

    def question(self, result: Edge) -> Question:
        """Returns the title and the inputs that open an HTML page: the game and its rules."""
        given = [("Game", self.game.description), ("Terms", self.rules)]
        return Question(f"The house edge of {self.game.name}", given)

    def blocks(self, result: Edge) -> Iterator[Block]:
        """Yields the edge, the strategy, the average bet and variance, and then the paytables."""
        yield Verdict(f"House edge: {edge_in_words(result.edge, 'ante')}")
        yield from self.strategy
        if any(isinstance(block, Heading) for block in self.strategy):
            yield Sentence()  # A blank line ends the last heading's section.
        average_bet = result.average_bet or 1
        share = f"the edge is {result.edge / average_bet:.4%} of that"
        yield Sentence(f"Average total bet: {average_bet:.4f} antes; {share}.")
        yield Sentence(f"Variance: {result.variance:,.4f}.")
        for sentence in self.paytables:
            yield Paragraph(sentence, is_list=True)
        yield Sentence(f"Exact: all {counted(result.deals, 'deal')}.")
        yield PageOnly([Heading("How a round ends"), _outcome_columns(result.outcomes or ())])


def _outcome_columns(outcomes: Sequence[GainChance]) -> Columns:
    """Returns a row and a bar for each gain that a round can have."""
    chances = [outcome.chance for outcome in outcomes]
    return Columns(
        [
            Column("Gain in antes", [f"{outcome.gain:+,.10g}" for outcome in outcomes], FIGURES),
            Column("Chance", [f"{chance:.4%}" for chance in chances], FIGURES),
            Column("1 in", [f"{1 / chance:,.1f}" for chance in chances], FIGURES),
            Column("", (), BARS, shares=[chance / max(chances) for chance in chances]),
        ]
    )


class Strategy(NamedTuple):
    """The best first decision of a table game, for people and for JSON."""

    blocks: list[Block]
    hands: Sequence[dict[str, float] | None]
    """For each option, how often each starting hand takes it; or None in a game with no board."""
    weakest: tuple[str, ...] | None = None
    """In a game with no board, the weakest hand that is ever played and not folded."""


def describe_strategy(
    table_round: TableRound, best_play: BestPlay, actions: Sequence[str]
) -> Strategy:
    """Returns the strategy of the first decision, whose options have the names in `actions`."""
    summary = _summary(actions, best_play.chances)
    game = table_round.game
    if game.board:
        hands = _chances_by_starting_hand(game.deck, best_play)
        return Strategy(
            [*summary, *_hands_by_option(table_round, best_play, actions, hands)], hands
        )
    no_hands = [None] * len(actions)
    may_fold = None in table_round.options(bets=())
    if not may_fold:
        return Strategy(summary, no_hands)
    blocks = _when_to_fold(table_round, best_play)
    if len(actions) > 2:  # With only a fold and one bet, the summary would add nothing.
        blocks += summary
    return Strategy(blocks, no_hands, weakest=_weakest_played(game, best_play))


def _summary(actions: Sequence[str], chances: Sequence[float]) -> list[Block]:
    """Returns sentences on how often each option is the best, from the largest bet down."""
    phrases = [
        f"{action}, {chance:.2%}" if chance else f"{action}, never"
        for action, chance in zip(actions, chances, strict=True)
    ]
    return [
        Paragraph(f"Best first decision: {'; '.join(reversed(phrases))}."),
        Sentence("Bets are in antes, and a percentage is how often that choice is the best."),
    ]


def _chances_by_starting_hand(deck: Deck, best_play: BestPlay) -> list[dict[str, float]]:
    """Returns, for each option, how often it is taken by each starting hand that ever takes it.

    Two cards have their usual name, such as `AKs`. A larger class is named by one of its hands.
    """
    highest_first = zip(
        best_play.cards.T.tolist()[::-1], best_play.deals_by_option[::-1], strict=True
    )
    deals_by_name = defaultdict(list)  # If a rule tells suits apart, several classes share a name.
    for cards, deals in highest_first:
        name = class_of(deck, cards) if len(cards) <= 2 else deck.word(cards)
        deals_by_name[name].append(deals)
    chances_by_option: list[dict[str, float]] = [{} for _ in best_play.chances]
    for name, deals_of_classes in deals_by_name.items():
        deals = np.sum(deals_of_classes, axis=0)
        for option, chance in enumerate((deals / deals.sum()).tolist()):
            if chance:
                chances_by_option[option][name] = chance
    return chances_by_option


def _hands_by_option(
    table_round: TableRound,
    best_play: BestPlay,
    actions: Sequence[str],
    hands: list[dict[str, float]],
) -> Iterator[Block]:
    """Yields the starting hands that take each option, from the largest bet down.

    `hands` is from `_chances_by_starting_hand`. The most cautious option that is ever taken is left
    to the end, as what to do otherwise.
    """
    deck = table_round.game.deck
    # If board cards are out at the first decision, a hand may take an option on only some boards.
    sees_board = table_round.bet.decisions[0] > 0
    most_cautious, *bolder = (option for option, names in enumerate(hands) if names)
    for option in reversed(bolder):
        action = actions[option].capitalize()
        if table_round.game.dealt_size != 2:  # The usual grid has a cell only for two cards.
            yield Heading(
                f"{action} on some or all boards with" if sees_board else f"{action} with"
            )
            is_taken = best_play.chances_by_class[:, option] > 0
            yield from _lists_of_hands(deck, best_play.cards.T.tolist(), is_taken)
        elif sees_board:
            yield Heading(
                f"{action}: on what percentage of boards; suited hands above the diagonal"
            )
            yield from class_grid(deck, hands[option])
        else:
            yield Heading(f"{action} with")
            yield from share_grid(deck, hands[option])
    if bolder:
        yield Paragraph(f"Otherwise {actions[most_cautious]}.")


def _lists_of_hands(deck: Deck, classes: list[Cards], is_taken: Array) -> Iterator[Block]:
    """Yields the classes that take an option, by their ranks alone wherever that is enough.

    `classes` has one hand of each class, and `is_taken` says which of them take the option.
    """
    classes_by_ranks = defaultdict(list)
    taken_by_ranks = defaultdict(list)
    for cards, takes_option in sorted(zip(classes, is_taken, strict=True), reverse=True):
        classes_by_ranks[deck.labels_of(cards)].append(cards)
        if takes_option:
            taken_by_ranks[deck.labels_of(cards)].append(cards)
    any_suits = []
    one_suit = []
    other_suits = []
    for ranks, all_classes in classes_by_ranks.items():
        taken = taken_by_ranks[ranks]
        suited = [cards for cards in all_classes if len(set(deck.suits_of(cards))) == 1]
        if taken == all_classes:
            any_suits.append(ranks)
        elif taken and taken == suited:
            one_suit.append(ranks)
        else:
            other_suits += [deck.word(cards) for cards in taken]
    lists = {"In any suits": any_suits, "In one suit": one_suit, "With suits like": other_suits}
    for title, names in lists.items():
        if names:
            yield Paragraph(f"{title}: {_shortened_list(names)}.", hanging=2)


def _shortened_list(names: list[str]) -> str:
    """Returns some hands' names as text. If they are too many, it says how many are left out."""
    text = " ".join(names[:_MOST_HANDS_LISTED])
    left_out = len(names) - _MOST_HANDS_LISTED
    return f"{text}, and {left_out:,} more. {_HOW_TO_LOOK_UP}" if left_out > 0 else text


def _when_to_fold(table_round: TableRound, best_play: BestPlay) -> list[Block]:
    """Returns the paragraphs on which hands to play and which to fold, in a game with no board."""
    game = table_round.game
    fold_chances = best_play.chances_by_class[:, 0]
    if not fold_chances.any():
        return [Paragraph("Best strategy: play every hand.")]
    weakest_played = _first_class_played(best_play)
    if weakest_played is None:
        return [Paragraph("Best strategy: fold every hand.")]

    weakest = _class_in_words(game, best_play, weakest_played)
    exceptions = _count_exceptions(game, best_play, weakest_played)
    rule = f"play {weakest} or better, and fold the rest"
    about_exceptions = []
    if exceptions and table_round.bet.dealer_shows:
        rule = _rule_with_cards_shown(game, best_play, weakest)
        about_exceptions = [Paragraph(f"{_HOW_TO_LOOK_UP} with --dealer.")]
    elif exceptions:
        rule += ", with some exceptions"
        about_exceptions = [
            Paragraph(
                f"The exceptions: it folds {counted(exceptions, 'hand')} of that strength or"
                " better, since a player's cards change what the dealer can hold."
                f" {_HOW_TO_LOOK_UP}."
            )
        ]
    played = 1 - best_play.chances[0]
    strategy = Paragraph(f"Best strategy: {rule}. That plays {played:.2%} of hands.")
    return [strategy, *about_exceptions]


def _count_exceptions(game: Game, best_play: BestPlay, weakest_played: int) -> int:
    """Counts the hands that are ever folded, though as strong as the weakest class that is played.

    That can happen because of the cards that a hand takes from the dealer, or those that the dealer
    shows.
    """
    strengths = best_play.strengths
    assert strengths is not None
    is_ever_folded = best_play.chances_by_class[:, 0] > 0
    is_exception = (strengths >= strengths[weakest_played]) & is_ever_folded
    # Every hand has equally many deals, so a share of the deals is the same share of the hands.
    deals = best_play.deals_by_option
    share = float(deals[is_exception].sum() / deals.sum())
    return round(share * count_hands(game, len(game.deck.cards), game.dealt_size))


def _rule_with_cards_shown(game: Game, best_play: BestPlay, weakest: str) -> str:
    """Returns the strategy in words, where the dealer's shown cards decide some hands.

    Hands below `weakest` are always folded, and there may be a hand from which all are played.
    """
    rule = f"fold below {weakest}. Otherwise it depends on what the dealer shows"
    if _first_class_played(best_play) == 0:  # No hand is below the weakest.
        rule = "let what the dealer shows decide which hands to fold"
    strengths = best_play.strengths
    assert strengths is not None
    is_ever_folded = best_play.chances_by_class[:, 0] > 0
    always_played = np.flatnonzero(strengths > strengths[is_ever_folded].max())
    if not len(always_played):
        return rule
    return f"play {_class_in_words(game, best_play, always_played[0])} or better, and {rule}"


def _first_class_played(best_play: BestPlay) -> int | None:
    """Returns the index of the first, and so weakest, class that isn't always folded, if any."""
    ever_played = np.flatnonzero(best_play.chances_by_class[:, 0] < 1)
    return int(ever_played[0]) if len(ever_played) else None


def _weakest_played(game: Game, best_play: BestPlay) -> tuple[str, ...] | None:
    """Returns the cards of the weakest hand that isn't always folded, if there is one."""
    index = _first_class_played(best_play)
    return None if index is None else Hand(game, best_play.cards[:, index].tolist()).best


def _class_in_words(game: Game, best_play: BestPlay, index: int) -> str:
    """Returns the ranks and category of the class at an index, as in `Q-6-4 (high card)`."""
    hand = Hand(game, best_play.cards[:, index].tolist())
    # A card is spelt with its rank first, as in `Qs`. A joker has no rank, so it stays whole.
    ranks = [card if card == JOKER and game.deck.jokers else card[0] for card in hand.best]
    return f"{'-'.join(ranks)} ({hand.category})"
