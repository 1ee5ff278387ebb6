"""Lays a round's tree out in *stages*: the points at which a decision is made on a partial board.

A *node* is a decision or an end of the round. The first stage has the nodes that were asked about.
Each later one has the options of the decisions that are made with some number of cards out. In
Ultimate Texas Hold'em, the stages are:

| cards turned | nodes                                            |
| ------------ | ------------------------------------------------ |
| 0            | the first decision                               |
| 0            | the flop's decision, a bet of 3, and a bet of 4  |
| 3            | the river's decision, and a bet of 2             |

A decision on a full board needs no stage, since it is made as that board is judged.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handrank.engine.decisions.tree import Choice, Node, RoundEnd, distinct_options


class Stage(NamedTuple):
    """Decisions and ends of the round that are valued on every board of one size, such as flops."""

    turned: int
    """How many more of the board's cards are out than at the start."""
    nodes: list[Node]
    """Those that are reached on the same boards are side by side."""


class NodeRun(NamedTuple):
    """Neighbouring nodes of one stage, which are all reached with the same number of cards out."""

    stage: int
    """The stage's index."""
    first_node: int
    """The index among the stage's nodes of the first of these."""
    nodes: list[Node]


class Stages(list[Stage]):
    """The stages of the rest of a round, in the order of play, starting from some of its nodes."""

    def __init__(self, nodes: Sequence[Node], cards_out: int, to_come: int) -> None:
        """The board has `cards_out` at the start, and `to_come` more when it is full."""
        self._cards_out = cards_out
        self._to_come = to_come
        self.append(Stage(0, sorted(dict.fromkeys(nodes), key=self._turned_at)))
        for turned in range(to_come):
            options = self._options_at(turned)
            if options:
                self.append(Stage(turned, sorted(options, key=self._turned_at)))
        self.ends = [end for end in self._options_at(to_come) if isinstance(end, RoundEnd)]
        """Every way that the round can end."""

    def runs_at(self, turned: int) -> Iterator[NodeRun]:
        """Yields, stage by stage, the nodes that are reached when this many more cards are out."""
        for index, stage in enumerate(self):
            nodes = [node for node in stage.nodes if self._turned_at(node) == turned]
            if nodes:
                yield NodeRun(index, stage.nodes.index(nodes[0]), nodes)

    def _options_at(self, turned: int) -> list[Node]:
        return distinct_options(node for run in self.runs_at(turned) for node in run.nodes)

    def _turned_at(self, node: Node) -> int:
        """Returns how many more cards are out at a node. An end is reached on the full board."""
        return node.seen - self._cards_out if isinstance(node, Choice) else self._to_come
