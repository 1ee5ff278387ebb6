"""The best first decision of a table game, in words and grids."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from more_itertools import map_reduce

from handrank.cards.classes import class_of
from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import JOKER
from handrank.casino.table_games.round_values import Played
from handrank.casino.table_games.rounds import Round
from handrank.engine.decisions.sizes import hands_in
from handrank.engine.decisions.tree import DEALS, Fold
from handrank.errors import counted
from handrank.lookup.multisets import Array
from handrank.rules.hand import Hand
from handrank.showing.blocks import Block, Heading, Paragraph
from handrank.showing.grids import class_grid, share_grid

_MOST_LISTED = 150
_ADVISE = "solve advise tells"


class Strategy(NamedTuple):
    blocks: list[Block]
    """The first sums it up."""
    hands: Sequence[dict[str, float] | None]
    """For each option, how often each class of seats takes it."""
    weakest: tuple[str, ...] | None = None


def strategy_of(rules: Round, played: Played, actions: Sequence[str]) -> Strategy:
    """`actions` name the options of the first decision."""
    game, seen = rules.game, rules.decisions[0]
    chances = zip(actions[::-1], played.chances[::-1], strict=True)
    summary = "; ".join(
        f"{action}, {it:.2%}" if it else f"{action}, never" for action, it in chances
    )
    blocks: list[Block] = [Paragraph(f"Best first decision: {summary}.")]
    if not game.board:
        may_fold = isinstance(rules.whole.options[0], Fold)
        words, weakest = _by_strength(rules, played) if may_fold else ([], None)
        return Strategy(
            words + blocks * (len(actions) > 2 or not words), [None] * len(actions), weakest
        )
    hands = _by_class(game.deck, played)
    taken = [it for it, shares in enumerate(hands) if shares]
    for index in reversed(taken[1:]):
        action = actions[index].capitalize()
        if game.dealt_size != 2:
            blocks += [Heading(f"{action}{' at times' if seen else ''} with")]
            blocks += _listed(game.deck, played.cards.T.tolist(), played.shares[:, index])
        elif seen:
            blocks += [Heading(f"{action}: on what percentage of boards, suited above the pairs")]
            blocks += class_grid(game.deck, hands[index])
        else:
            blocks += [Heading(f"{action} with"), *share_grid(game.deck, hands[index])]
    blocks += [Paragraph(f"Otherwise {actions[taken[0]]}.")] if taken[1:] else []
    return Strategy(blocks, hands)


def _by_class(deck: Deck, played: Played) -> list[dict[str, float]]:
    """A class of two cards has its usual name. A larger one is named by one of its hands."""
    hands = played.cards.T.tolist()[::-1]
    names = [class_of(deck, it) if len(it) <= 2 else deck.word(it) for it in hands]
    rows = zip(names, played.figures[::-1, :, DEALS], strict=True)
    deals = map_reduce(rows, lambda it: it[0], lambda it: it[1], lambda it: np.sum(it, axis=0))
    shares = {name: (it / it.sum()).tolist() for name, it in deals.items()}
    options = range(played.figures.shape[1])
    return [{name: it[option] for name, it in shares.items() if it[option]} for option in options]


def _listed(deck: Deck, hands: list[Cards], shares: Array) -> Iterator[Block]:
    lists: dict[str, list[str]] = {"In any suits": [], "In one suit": [], "With suits like": []}
    any_suits, one_suit, others = lists.values()
    rows = sorted(zip(hands, shares > 0, strict=True), reverse=True)
    for ranks, alike in map_reduce(rows, lambda it: deck.labels_of(it[0])).items():
        suited = [(is_taken, len(set(deck.suits_of(hand))) == 1) for hand, is_taken in alike]
        if all(is_taken for is_taken, _ in suited):
            any_suits.append(ranks)
        elif any(map(all, suited)) and all(is_taken == is_suited for is_taken, is_suited in suited):
            one_suit.append(ranks)
        else:
            others += [deck.word(hand) for hand, is_taken in alike if is_taken]
    for title, names in lists.items():
        if names:
            left = len(names) - _MOST_LISTED
            more = f", and {left:,} more: {_ADVISE} which" if left > 0 else ""
            yield Paragraph(f"{title}: {' '.join(names[:_MOST_LISTED])}{more}.", hanging=2)


def _by_strength(rules: Round, played: Played) -> tuple[list[Block], tuple[str, ...] | None]:
    """Says which hands to play rather than fold. It also returns the weakest ever played."""
    game, cards, folds, plays = rules.game, played.cards, played.shares[:, 0], 1 - played.chances[0]
    if not (folds.any() and (folds < 1).any()):
        weakest = None if folds.any() else Hand(game, cards[:, 0].tolist()).best
        return [Paragraph(f"Best strategy: {'play' if weakest else 'fold'} every hand.")], weakest

    def ranks_of(index: int) -> str:
        hand = Hand(game, cards[:, index].tolist())
        ranks = (it if it == JOKER and game.deck.jokers else it[0] for it in hand.best)
        return f"{'-'.join(ranks)} ({hand.category})"

    strengths, first, deals = (
        played.strengths,
        int((folds < 1).argmax()),
        played.figures[..., DEALS],
    )
    doubtful = deals[(strengths >= strengths[first]) & (folds > 0)].sum() / deals.sum()
    exceptions = round(doubtful * hands_in(game, len(game.deck.cards), game.dealt_size))
    rule = f"play {ranks_of(first)} or better, and fold the rest"
    if exceptions and rules.dealer_shows:
        surest = np.flatnonzero(strengths > strengths[folds > 0].max())[:1]
        sure = "".join(f"play {ranks_of(it)} or better, and " for it in surest)
        rule = (
            f"{sure}fold below {ranks_of(first)}. Otherwise it depends on what the dealer shows:"
            f" {_ADVISE}"
        )
    blocks: list[Block] = [Paragraph(f"Best strategy: {rule}. That plays {plays:.2%} of hands.")]
    if exceptions and not rules.dealer_shows:
        folded = counted(exceptions, "hand")
        blocks.append(Paragraph(f"Of those as strong, it folds {folded}: {_ADVISE} which."))
    return blocks, Hand(game, cards[:, first].tolist()).best
