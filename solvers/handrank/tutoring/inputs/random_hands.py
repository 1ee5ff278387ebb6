"""Deals random hands for testing, in which rare categories and close contests are common.

A fair deal gives a straight flush once in 65,000 hands, and almost never gives two hands that only
a last kicker separates. So the hands here favour a few ranks and a suit, and an opponent is often a
near copy of the first hand.

A hand has all the cards that it may play: its *seat* (the player's hole cards), and then any board.
If a game has `whole_sizes`, as draw and hold'em do, each hand of a matchup stands alone. If not, as
in Omaha and stud, the hands come from one deck and share any board. An *endless* deck has no suits,
and may deal a card any number of times.
"""

from collections.abc import Sequence
from random import Random

from more_itertools import map_reduce

from handrank.cards.deck import Cards
from handrank.deals import Bid
from handrank.rules.game import Game
from handrank.rules.memo import memo_of
from handrank.tutoring.mistakes.solver import MatchupHands

_FAVOURED_RANK_COUNTS = (1, 2, 3, 5, 6, 7, 13)
"""How many ranks a hand may favour. A few make sets, five or so make straights, and 13 is all."""
_FAVOURED_RANK_WEIGHT = 201
_FAVOURED_SUIT_WEIGHTS = (1, 1, 12)
"""How many times as likely a favoured card is. One hand in three favours a suit."""
_HIGHEST_BID = 1000
"""The puzzle's highest bid. There are higher ones only if the lines are too many to differ."""


class HandDealer:
    """A seeded source of hands, matchups and bids for one game."""

    def __init__(self, game: Game, seed: int) -> None:
        self.game = game
        self.random = Random(seed)
        self.size = full_size(game)
        deck = game.deck
        self._ranks_and_suits = [(deck.rank_of(card), deck.suit_of(card)) for card in deck.cards]
        self._ranks = sorted({rank for rank, _ in self._ranks_and_suits})
        self._suits = sorted({suit for _, suit in self._ranks_and_suits})

    def hand(self) -> list[int]:
        """Returns a random hand, mostly of few ranks or suits, so that rare categories come up."""
        deck = self.game.deck
        weights = self._card_weights()
        if deck.endless:
            return self.random.choices(deck.cards, weights, k=self.size)
        cards: list[int] = []
        while len(cards) < self.size:
            [index] = self.random.choices(range(len(weights)), weights)
            cards.append(deck.cards[index])
            weights[index] = 0  # The card can't be dealt again.
        return cards

    def _card_weights(self) -> list[int]:
        """Chooses the ranks and the suit to favour, and returns a weight for each of the cards."""
        random = self.random
        start = random.randrange(len(self._ranks))
        count = random.choice(_FAVOURED_RANK_COUNTS)
        run = (self._ranks * 2)[start : start + count]  # It may wrap round, as a wheel does.
        scattered = random.sample(self._ranks, len(set(run)))
        favoured_ranks = set(random.choice([run, run, scattered]))  # A run, two times in three.
        favoured_suit = random.randrange(self.game.deck.suit_codes)
        suit_weight = random.choice(_FAVOURED_SUIT_WEIGHTS)
        return [
            (_FAVOURED_RANK_WEIGHT if rank in favoured_ranks else 1)
            * (suit_weight if suit == favoured_suit else 1)
            for rank, suit in self._ranks_and_suits
        ]

    def uniform_hand(self) -> list[int]:
        """Returns a hand that favours nothing, as dealt from a deck that never runs out."""
        return self.random.choices(self.game.deck.cards, k=self.size)

    def matchup(self) -> MatchupHands:
        """Returns a random hand and an opponent, which at least half of the time is its `rival`."""
        hand = self.hand()
        # An unrelated hand is possible only if the two needn't share a deck or a board.
        if self.game.whole_sizes and self.random.random() < 0.5:
            return [hand, self.hand()]
        return [hand, self.rival(hand)]

    def rival(self, hand: Cards) -> list[int]:
        """Returns a hand of about the same strength, so that a small mistake changes the winner."""
        return self._rival_hand(hand) if self.game.whole_sizes else self._rival_seat(hand)

    def _rival_hand(self, hand: Cards) -> list[int]:
        """Returns a near copy of a hand: its suits are permuted, and up to two cards replaced.

        Half of the time, its cards are shuffled too.
        """
        deck = self.game.deck
        random = self.random
        new_suits = random.sample(self._suits, len(self._suits))
        cards = deck.with_suits(hand, dict(zip(self._suits, new_suits, strict=True)))
        for _ in range(random.choice([0, 1, 1, 2])):
            unused = [card for card in deck.cards if deck.endless or card not in cards]
            new_card = random.choice(unused or cards)
            cards[random.randrange(len(cards))] = new_card
        return random.sample(cards, len(cards)) if random.random() < 0.5 else cards

    def _rival_seat(self, hand: Cards) -> list[int]:
        """Returns another seat with mostly the same ranks, followed by the hand's board.

        The two seats share no card.
        """
        deck = self.game.deck
        random = self.random
        seat_size = self.game.dealt_size
        unused = [card for card in deck.cards if card not in hand]
        unused_of_rank = map_reduce(unused, deck.rank_of)
        # Each card, the board's too, is matched by an unused one, of the same rank if any is left.
        cards = [random.choice(unused_of_rank.get(deck.rank_of(card), unused)) for card in hand]
        # One of those is replaced by a random card, or by a repeat of the first.
        new_card = random.choice([cards[0], random.choice(unused)])
        cards[random.randrange(len(cards))] = new_card
        # Repeats are dropped. The seat then fills up with the board's matches, or random cards.
        distinct = list(dict.fromkeys(cards + random.sample(unused, len(unused))))
        return [*distinct[:seat_size], *hand[seat_size:]]

    def challenger(self, hand: Cards) -> list[int]:
        """Returns another seat, unlike the hand's own, followed by the hand's board.

        The seat matches some of the board's ranks or suits, or avoids them all, so that strong and
        weak categories both come up.
        """
        deck = self.game.deck
        random = self.random
        seat_size = self.game.dealt_size
        board = hand[seat_size:]
        # The seat goes by the board's ranks two times in three, and otherwise by its suits.
        trait_of = random.choice([deck.rank_of, deck.rank_of, deck.suit_of])
        unused = [card for card in deck.cards if card not in hand]
        # In each case the sort brings the wanted cards to the front, in their shuffled order.
        if random.random() < 1 / 3:
            avoided = set(map(trait_of, board))
            random.shuffle(unused)
            unused.sort(key=lambda card: trait_of(card) in avoided)
        else:
            matched = set(map(trait_of, board[: random.randint(1, len(board))]))
            random.shuffle(unused)
            unused.sort(key=lambda card: trait_of(card) not in matched)
        return [*unused[:seat_size], *board]

    def bids(self, hands: Sequence[Cards], beside: Sequence[Bid] = ()) -> list[Bid]:
        """Gives each hand a different random bid, and returns them as lines for a file.

        Solvers may rank equal hands either way, so only one hand of each strength is kept, and none
        that ties with a line of `beside`, the lines that the file has already.
        """
        strength = memo_of(self.game).strength
        by_strength = {strength(hand): hand for hand in hands}
        for bid in beside:
            by_strength.pop(strength(bid.cards), None)
        count = len(by_strength)
        amounts = self.random.sample(range(1, max(_HIGHEST_BID, count) + 1), count)
        # Some programs misread the one bid that has four digits.
        if amounts and _HIGHEST_BID not in [*amounts, *(bid.amount for bid in beside)]:
            amounts[self.random.randrange(count)] = _HIGHEST_BID
        return list(map(Bid, by_strength.values(), amounts))


def full_size(game: Game) -> int:
    """Returns how many cards a hand has when a program is given it, such as 7 in hold'em."""
    # A game with no hole cards has no board, but may allow `spare` cards that don't play.
    return game.dealt_size + (game.board if game.hole else game.spare)
