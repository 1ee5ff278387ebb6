"""Makes a *sample* of every kind of hand, and fills samples out into hands for a program.

A sample has just the cards that play. There is one for each *outline*: the cards' *symbols* (each
rank's letter, or `*` for a wild card), and whether they are a flush. Five-card poker has 7,462
outlines. Once they are sorted, neighbouring samples are hands that only just differ, which make the
sharpest tests.

A program for hold'em wants seven cards, so a sample is filled out before it is used. It gets random
suits, and spare cards that leave its strength alone. `Ks Kd 9c 7h 4s` might become
`7d Kc 2s 4c Kh 3d 9s`.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from random import Random

from more_itertools import map_reduce

from handrank.cards.deck import Cards
from handrank.lookup import multisets
from handrank.rules.game import Game
from handrank.rules.memo import outlines
from handrank.tutoring.inputs.random_hands import full_size
from handrank.tutoring.mistakes.solver import Solver

_MOST_OUTLINES = 25_000
"""A game with more sets of ranks than this has no samples."""
_MOST_ORDERS = 4_000
"""About how many more samples a game gets if the order of its cards matters."""
_TRIES_TO_DEAL_APART = 6


def samples_of(game: Game, random: Random) -> Iterator[Cards]:
    """Yields a hand for each outline that the deck can make, if the game `_has_samples` at all."""
    if not _has_samples(game):
        return
    deck = game.deck
    cards_of = map_reduce(deck.cards, lambda card: deck.symbols_of([card]))
    if deck.endless:  # A deck without suits may deal the same card again.
        for symbols, _ in _outlines_to_sample(game, random):
            yield [random.choice(cards_of[symbol]) for symbol in symbols]
        return
    # Each rank's cards are taken in a random rotation, so that the samples' suits vary.
    rotations_of = {
        symbol: [cards[start:] + cards[:start] for start in range(len(cards))]
        for symbol, cards in cards_of.items()
    }
    for symbols, is_flush in _outlines_to_sample(game, random):
        # A pile is the deck's cards of one symbol. The sample is dealt from the piles' ends.
        piles = {symbol: random.choice(rotations_of[symbol]).copy() for symbol in symbols}
        if is_flush:
            for pile in piles.values():
                pile.sort(key=deck.suit_of)  # Every pile then ends in the same suit.
        if all(symbols.count(symbol) <= len(pile) for symbol, pile in piles.items()):
            yield [piles[symbol].pop() for symbol in symbols]


def _has_samples(game: Game) -> bool:
    """Whether the game has few enough outlines, and a sample of each can be filled out by itself.

    That is impossible if the players must share a board, as in Omaha. It is also impossible if a
    hand has spare cards, and the rule limits which of its cards may play.
    """
    symbol_count = len(game.deck.symbol_counts())
    if multisets.count(symbol_count, game.size) > _MOST_OUTLINES:
        return False
    # With `whole_sizes`, as in hold'em, a hand may be given whole, with no board apart.
    must_share_board = game.board and not game.whole_sizes
    if must_share_board:
        return False
    has_spare_cards = full_size(game) > game.size
    return game.plays_any or not has_spare_cards


def _outlines_to_sample(game: Game, random: Random) -> list[tuple[str, bool]]:
    """Returns each outline's symbols, and whether it is a flush.

    If the order of the cards matters, each outline is shuffled, and more orders are added.
    """
    if not game.ordered:
        return list(outlines(game, game.size))
    shuffled = [
        ("".join(random.sample(symbols, len(symbols))), is_flush)
        for symbols, is_flush in outlines(game, game.size)
    ]
    return shuffled + [(symbols, False) for symbols in _orders_of_few_symbols(game)]


def _orders_of_few_symbols(game: Game) -> list[str]:
    """Returns every hand, in every order, of only the few lowest and highest symbols.

    Among these are hands that differ at any one card and not before it. Camel Cards takes 2, 3, 4,
    K and A, which make 3,125 hands.
    """
    symbols = sorted(game.deck.symbol_counts(), key=game.deck.ranks.find)  # `*` comes first.
    # `count` symbols make `count ** size` hands, which should be at most `_MOST_ORDERS`.
    count = max(int(_MOST_ORDERS ** (1 / game.size)), 2)
    high_count = count // 2
    low_count = count - high_count
    few = dict.fromkeys(symbols[:low_count] + symbols[-high_count:])
    return ["".join(order) for order in product(few, repeat=game.size)]


def fill_out(game: Game, samples: Sequence[Cards]) -> list[Cards] | None:
    """Returns a full hand with the strength of each sample, or None if they can't be dealt.

    The hands are dealt from one deck, with no card twice. If a few tries can't do that, they may
    share cards, but only in a game with `whole_sizes`, where each hand is judged by itself.
    """
    # A seed from the samples' text makes the result the same, whatever was filled out before.
    random = Random(str(samples))
    independent = []  # Hands that are each dealt from a full deck.
    for sample in samples:
        hand = _fill_hand(game, sample, game.deck.cards, random)
        if not hand:
            return None
        independent.append(hand)
    for _ in range(_TRIES_TO_DEAL_APART):
        apart = independent[:1]  # Hands that share no card. One that can't be dealt is empty.
        for sample in samples[1:]:
            unused = game.deck.without(chain(*apart))
            apart.append(_fill_hand(game, sample, unused, random))
        if all(apart):
            return apart
    return independent if game.whole_sizes else None


def _fill_hand(game: Game, sample: Cards, available: Cards, random: Random) -> Cards:
    """Gives a sample random suits, and spare cards that leave its strength as it is.

    All the cards must come from `available`. If that is impossible, the result is empty.
    """
    deck = game.deck
    strength_of = Solver(game).strength
    strength = strength_of(sample)
    spares = random.sample(available, len(available))
    suits = sorted(map(deck.coded_suits.index, deck.suits))  # The number of each of its suits.
    new_suits = random.sample(suits, len(suits))
    cards = deck.with_suits(sample, dict(zip(suits, new_suits, strict=True)))
    if strength_of(cards) != strength:  # The rule tells the suits apart, so they must stay.
        cards = list(sample)
    for card in cards:
        if card not in spares:
            return []
        spares.remove(card)
    size = full_size(game)
    for card in spares:
        if len(cards) < size and strength_of([*cards, card]) == strength:
            cards.append(card)
    if len(cards) < size:
        return []
    return cards if game.ordered else random.sample(cards, len(cards))
