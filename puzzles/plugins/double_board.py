"""Two boards are one board of ten cards, of which each half of the pot plays five."""

from itertools import combinations

from handrank import Holdem


class BottomBoard(Holdem):
    def choices(self, hand, board):
        return combinations(hand + board[-5:], self.size)


class DoubleBoard(Holdem):
    """Hold'em on two boards, for half the pot each."""

    board = 10
    split_with = BottomBoard
    example = "Ann: AsKs\nBo: QdQc\nboard: Kh 8c 2d ? ? 9s 8s 3d ? ?"

    def choices(self, hand, board):
        return combinations(hand + board[:5], self.size)
