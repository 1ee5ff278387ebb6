"""Random hands, and the search among them for hands that show a mistake."""

from collections.abc import Callable, Sequence
from random import Random

from more_itertools import map_reduce

from handrank.cards.deck import Cards
from handrank.deals import Bid
from handrank.rules.game import Game
from handrank.rules.memo import memo_of
from handrank.rules.mistakes import Mistake
from handrank.tutoring.mistakes.solver import Showing, Solver, changes_hands

_TRIES, _RIVALS = 2000, 10
_MOST_HANDS_WITH_RIVALS = 150
_HIGHEST_BID = 1000

Differ = Callable[[Solver, Solver, Showing], bool]
"""Whether the right solver and a wrong one differ on two hands, in some respect."""


class HandPicker:
    def __init__(self, game: Game, seed: int) -> None:
        self.game, self.random = game, Random(seed)
        self.size = game.dealt_size + (game.board if game.hole else game.spare)
        self._faces = [(game.deck.rank_of(it), game.deck.suit_of(it)) for it in game.deck.cards]
        self._ranks = sorted({rank for rank, _ in self._faces})

    def hand(self) -> list[int]:
        """Returns a random hand, mostly of few ranks or suits, so that rare categories come up."""
        deck, random, ranks = self.game.deck, self.random, self._ranks
        start, width = random.randrange(len(ranks)), random.choice([1, 2, 3, 5, 6, 7, 13])
        run = (ranks * 2)[start : start + width]
        near = set(random.choice([run, run, random.sample(ranks, len(set(run)))]))
        likely, bias = random.randrange(deck.suit_codes), random.choice([1, 1, 12])
        weights = [
            (201 if rank in near else 1) * (bias if suit == likely else 1)
            for rank, suit in self._faces
        ]
        cards: list[int] = []
        while len(cards) < self.size:
            [index] = random.choices(range(len(weights)), weights)
            cards.append(deck.cards[index])
            weights[index] *= deck.endless
        return cards

    def any_hand(self) -> list[int]:
        """Returns a hand as it would be dealt from a deck that never runs out."""
        return self.random.choices(self.game.deck.cards, k=self.size)

    def rival(self, hand: Cards) -> list[int]:
        """Returns a hand of about the same strength. In a game of seats, it shares only the
        board."""
        deck, random = self.game.deck, self.random
        if not self.game.whole_sizes:
            left = [card for card in deck.cards if card not in hand]
            by_rank = map_reduce(left, deck.rank_of)
            own = [random.choice(by_rank.get(deck.rank_of(card), left)) for card in hand]
            own[random.randrange(len(own))] = random.choice([own[0], random.choice(left)])
            own = list(dict.fromkeys(own + random.sample(left, len(left))))
            return own[: self.game.dealt_size] + list(hand[self.game.dealt_size :])
        suits = sorted({suit for _, suit in self._faces})
        swap = dict(zip(suits, random.sample(suits, len(suits)), strict=True))
        cards = deck.with_suits(hand, swap)
        for _ in range(random.choice([0, 1, 1, 2])):
            others = [card for card in deck.cards if deck.endless or card not in cards]
            cards[random.randrange(len(cards))] = random.choice(others or cards)
        return random.sample(cards, len(cards)) if random.random() < 0.5 else cards

    def challenger(self, hand: Cards) -> list[int]:
        """Returns another seat at the hand's board. It has the board's ranks or suits, or avoids
        them, so that strong and weak categories both come up."""
        deck = self.game.deck
        own = self.game.dealt_size
        board = hand[own:]
        face_of = self.random.choice([deck.rank_of, deck.rank_of, deck.suit_of])
        avoids = self.random.random() < 1 / 3
        some = board if avoids else board[: self.random.randint(1, len(board))]
        faces = set(map(face_of, some))
        left = [card for card in deck.cards if card not in hand]
        self.random.shuffle(left)
        left.sort(key=lambda card: (face_of(card) in faces) == avoids)
        return [*left[:own], *board]

    def matchup(self) -> Showing:
        hand = self.hand()
        fresh = self.game.whole_sizes and self.random.random() < 0.5
        return [hand, self.hand() if fresh else self.rival(hand)]

    def bids(self, hands: Sequence[Cards], beside: Sequence[Bid] = ()) -> list[Bid]:
        """Gives the hands random bids. It drops hands that tie, which solvers may rank either
        way."""
        strength = memo_of(self.game).strength
        distinct = {strength(hand): hand for hand in hands}
        for bid in beside:
            distinct.pop(strength(bid.cards), None)
        amounts = self.random.sample(range(1, max(_HIGHEST_BID, len(distinct) + 1)), len(distinct))
        return list(map(Bid, distinct.values(), amounts))

    def shown_by(self, mistake: Mistake, differ: Differ) -> Showing | None:
        """Returns two hands on which the mistake matters, or None if a long search finds none."""
        right, wrong = Solver(self.game), Solver(self.game, (mistake,))
        hands_with_rivals = 0
        for tried in range(_TRIES):
            hand = self.hand()
            one, other = right.judge(hand), wrong.judge(hand)
            # Try first for a changed category, which every program with the mistake will show.
            by_category = mistake.sees and tried < _TRIES // 8
            if not changes_hands(mistake) or (
                one.strength[0] != other.strength[0] if by_category else one[:2] != other[:2]
            ):
                for pair in ([hand, self.rival(hand)] for _ in range(_RIVALS)):
                    if differ(right, wrong, pair):
                        return pair
                hands_with_rivals += 1
                if hands_with_rivals == _MOST_HANDS_WITH_RIVALS:
                    break
        return None


def totals_differ(right: Solver, wrong: Solver, hands: Showing) -> bool:
    bids = [Bid(hand, 10**power) for power, hand in enumerate(hands, 1)]
    distinct = len({right.strength(hand) for hand in hands}) == len(hands)
    return distinct and right.total(bids) != wrong.total(bids)


def winners_differ(right: Solver, wrong: Solver, hands: Showing) -> bool:
    return right.winners(hands) != wrong.winners(hands)


def anything_differs(right: Solver, wrong: Solver, hands: Showing) -> bool:
    return right.verdict(hands) != wrong.verdict(hands)
