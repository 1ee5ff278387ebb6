"""Two cards are a seat, which plays with the board. Five to nine are a whole hand."""

from handrank.rulesets.draw import Draw


class Holdem(Draw):
    """Texas hold'em: the best five of a seat and the board."""

    hole, board, spare = (2,), 5, 4
    example = "Hero: AsKs\nVillain: QdQc\nboard: Js Ts 4d"
    size_hint = "for three-card hands, use threecard"
