"""Values a table game that has a board, by backward induction: from the last decision to the first.

An option is worth the mean over the cards still to come, if each later decision is made as well as
it can be. So the last decisions must be settled first. Take Ultimate Texas Hold'em, where a player
with Kd 5c has checked, and sees the flop Ks 9h 4c:

1. Each of the 1,081 full boards is judged against the dealer's 990 hands. That gives the gain of
   every way that the round can end on that board.
2. A player who checks the flop must fold or bet 1 on the river, and takes the better of those on
   each board. Over all the boards that comes to +0.9992 antes, which is the value of the check.
3. A bet of 2 on the flop leaves nothing more to decide, and comes to +1.6622. So the player bets,
   and +1.6622 is what this flop passes back to the decision before the flop.

What is passed back is not a mean but *figures*: sums over deals of the gain, its square, the total
bet and the count of deals. Each full board is judged once, for all hands, and its figures are added
to every earlier board among its cards.

A *node* is a point in the round's tree: a decision (`Choice`), a fold, or a showdown (an *end*).
Boards, or hands, that differ only by a *renaming* of the suits are a *class*, and one stands for
them all. The *stock* is the deck, less the board's cards that are out. A hand or a board is a
column of *places*, which are indexes into the stock, and has a *number* that identifies it.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import comb
from typing import NamedTuple

import numpy as np

from handrank.cards.deck import Cards
from handrank.engine.decisions.choosing import DealerCounts, SummedOptions, add_best_options
from handrank.engine.decisions.full_boards import FullBoardJudge
from handrank.engine.decisions.renaming import EarlierBoards, Stock, WeightedBoards
from handrank.engine.decisions.sizes import InductionSize
from handrank.engine.decisions.tree import FIGURE_COUNT, Choice, Node, needs_dealer, open_options
from handrank.engine.jit.steps import aligned_zeros
from handrank.engine.workers.threads import in_threads
from handrank.feedback import Progress, listener
from handrank.lookup.lifting import has_lookup_tables
from handrank.lookup.multisets import Array
from handrank.rules.bets import Threshold
from handrank.rules.game import Game

_HANDS_IN_A_CHUNK = 1 << 17
"""About how many hands a thread judges at a time, over all of its boards."""


class FiguresByClass(NamedTuple):
    """The figures of some nodes, for each class of the player's hands."""

    hands: list[Cards]
    """One hand of each class, with its highest card first."""
    figures: Array
    """By class, node and figure: the sums over all the deals of all the class's hands."""


def figures_with_board(
    game: Game, nodes: Sequence[Node], dealer_needs: Threshold, board: Cards = (), hand: Cards = ()
) -> FiguresByClass:
    """Returns the figures of some nodes of a round, at best play. No node may be a fold.

    `dealer_needs` is the least with which the dealer qualifies, and `board` is the cards that are
    out. With a `hand`, only that hand's class is valued.
    """
    return _Induction(game, nodes, dealer_needs, board, hand).figures()


class _Stage(NamedTuple):
    """A point in the round at which some nodes' figures are summed, for each board and hand.

    The first stage has the nodes that were asked about. Each later one is a decision that is made
    before the board is full, and has that decision's options.
    """

    turned: int
    """How many more of the board's cards are out than at the start."""
    nodes: list[Node]
    """The nodes in the order of their sums. Those reached on the same boards are side by side."""


class _Target(NamedTuple):
    """A run of one stage's nodes that are reached on the same boards, and summed together."""

    stage: int
    """The stage's index."""
    first_node: int
    """The index among the stage's nodes of the first of these."""
    nodes: list[Node]


class _Induction:
    """One backward induction. Making it plans the stages, and refuses a job that is too large."""

    def __init__(
        self, game: Game, nodes: Sequence[Node], dealer_needs: Threshold, board: Cards, hand: Cards
    ) -> None:
        self._game = game
        self._nodes = nodes
        self._board = board
        self._hand = hand
        self._to_come = game.board - len(board)
        self._dealer_needs = dealer_needs if any(map(needs_dealer, nodes)) else None
        """The least with which the dealer qualifies, or None if no gain depends on a dealer."""
        self._stages = self._plan_stages()
        self._stock = Stock(game, board)
        self._is_compiled = has_lookup_tables(game, {game.dealt_size + game.board}, game.board)
        size = InductionSize(
            game,
            seen=len(board),
            has_dealer=self._dealer_needs is not None,
            is_one_hand=bool(hand),
            nodes_by_turned=Counter(stage.turned for stage in self._stages for _ in stage.nodes),
            renamings=len(self._stock.renamings),
            is_compiled=self._is_compiled,
        )
        size.refuse_if_too_large()
        self._passes = size.passes()
        self._stage_boards = [EarlierBoards(self._stock, stage.turned) for stage in self._stages]

    def figures(self) -> FiguresByClass:
        """Returns the figures of the nodes asked about.

        If the sums for all the hands wouldn't fit in memory, each pass takes some of the classes.
        """
        stock = self._stock
        all_hands = stock.sets(self._game.dealt_size)
        numbers = stock.number_of(all_hands)
        asked = self._hands_asked_about(numbers)
        # A class is known by the lowest number among its hands. Its sums end up with that hand.
        class_by_hand = stock.renamed_numbers(all_hands[:, asked]).min(axis=0)
        groups = np.array_split(np.unique(class_by_hand), self._passes)
        groups = [classes for classes in groups if len(classes)]
        full_boards = stock.board_classes(self._to_come)

        class_hands: list[Cards] = []
        class_figures = []
        for passes_done, classes in enumerate(groups):
            hands = asked[np.isin(class_by_hand, classes)]
            # The numbers rise, so `searchsorted` turns a hand's number into its index in `hands`.
            renamed_numbers = stock.renamed_numbers(all_hands[:, hands])
            renamed_hands = numbers[hands].searchsorted(renamed_numbers).astype(np.uint32)
            sums = self._run_pass(hands, renamed_hands, full_boards, passes_done / len(groups))
            lowest_hands = numbers[hands].searchsorted(classes)
            class_hands += stock.cards.take(all_hands[:, hands[lowest_hands]]).T.tolist()
            class_figures.append(sums[lowest_hands].reshape(len(classes), -1, FIGURE_COUNT))
        # The first stage has the nodes sorted and without repeats, so their order is restored.
        order_asked = [self._stages[0].nodes.index(node) for node in self._nodes]
        return FiguresByClass(class_hands, np.concatenate(class_figures)[:, order_asked])

    def _plan_stages(self) -> list[_Stage]:
        """Returns the stages from the first, following the nodes asked about down the tree.

        In Ultimate Texas Hold'em, the stages after the first have the options before the flop, and
        those on the flop. A decision on a full board needs no stage, since it is made as the board
        is judged.
        """
        stages = [_Stage(0, sorted(dict.fromkeys(self._nodes), key=self._turned_at))]
        for turned in range(self._to_come):
            decisions = [
                node for stage in stages for node in stage.nodes if self._turned_at(node) == turned
            ]
            if decisions:
                stages.append(_Stage(turned, sorted(open_options(decisions), key=self._turned_at)))
        return stages

    def _turned_at(self, node: Node) -> int:
        """Returns how many more of the board's cards are out when the round reaches a node.

        A showdown is reached with the whole board out.
        """
        return node.seen - len(self._board) if isinstance(node, Choice) else self._to_come

    def _targets_at(self, turned: int) -> Iterator[_Target]:
        """Yields, stage by stage, the nodes that are reached when this many more cards are out."""
        for index, stage in enumerate(self._stages):
            nodes = [node for node in stage.nodes if self._turned_at(node) == turned]
            if nodes:
                yield _Target(index, stage.nodes.index(nodes[0]), nodes)

    def _hands_asked_about(self, numbers: Array) -> Array:
        """Returns the indexes of the hands to value, given the number of every hand in the stock.

        They are all the hands; or else the one asked about, under each renaming of the suits. Only
        one board of each class is judged, so the hand is renamed to meet the boards left out.
        """
        if not self._hand:
            return np.arange(len(numbers))
        hand = sorted(self._hand)
        # Copies of a card are side by side in the stock, so a second copy is one place further on.
        earlier_copies = [hand[:index].count(card) for index, card in enumerate(hand)]
        places = self._stock.cards.searchsorted(hand) + earlier_copies
        return numbers.searchsorted(np.unique(self._stock.renamed_numbers(places[:, None])))

    def _run_pass(
        self, hands: Array, renamed_hands: Array, full_boards: WeightedBoards, done: float
    ) -> Array:
        """Works back through all the stages for some hands. Returns the first stage's sums by hand.

        `hands` index the stock's hands. `renamed_hands` has, by renaming and hand, the index in
        `hands` of the renamed hand. `done` is the share of the job that earlier passes did.
        """
        # Each stage's sums are by board and hand, with the figures of one node after another.
        sums = [
            aligned_zeros(
                float, earlier.boards.shape[1], len(hands), FIGURE_COUNT * len(stage.nodes)
            )
            for stage, earlier in zip(self._stages, self._stage_boards, strict=True)
        ]
        self._add_full_boards(sums, hands, renamed_hands, full_boards, done)
        while len(sums) > 1:
            self._decide_last_stage(sums, renamed_hands)
        sums_by_hand: Array = sums[0][0]  # The first stage has one board: the cards that are out.
        return sums_by_hand

    def _add_full_boards(
        self,
        sums: list[Array],
        hands: Array,
        renamed_hands: Array,
        full_boards: WeightedBoards,
        done: float,
    ) -> None:
        """Judges the full boards, makes any decision there, and adds the figures to the stages."""
        targets = list(self._targets_at(self._to_come))
        destinations = [
            self._stage_boards[target.stage].destinations_from(full_boards, renamed_hands)
            for target in targets
        ]
        ends = open_options(node for target in targets for node in target.nodes)
        with closing(self._judge_in_chunks(full_boards.boards, hands, ends)) as chunks:
            for rows, counts in chunks:
                share = rows.start / len(full_boards.weights) / self._passes
                listener().progress(Progress(done + share, "playing every hand on every board"))
                for target, all_destinations in zip(targets, destinations, strict=True):
                    add_best_options(
                        source=counts,
                        source_options=ends,
                        nodes=target.nodes,
                        destinations=all_destinations.of_rows(rows),
                        sums=sums[target.stage],
                        first_node=target.first_node,
                    )

    def _decide_last_stage(self, sums: list[Array], renamed_hands: Array) -> None:
        """Makes the decisions of the last stage in `sums`, and adds their figures to earlier ones.

        That stage's sums are taken off the list, which frees their memory.
        """
        last = self._stages[len(sums) - 1]
        boards = self._stage_boards[len(sums) - 1].boards
        options = SummedOptions(sums.pop())
        for target in self._targets_at(last.turned):
            # A deal must count once, but its full board is reached through several of these boards.
            # From the start of a hold'em round, for example, it is reached through ten flops.
            turned = self._stages[target.stage].turned
            times_reached = comb(self._to_come - turned, last.turned - turned)
            later = WeightedBoards(boards, np.full(boards.shape[1], 1 / times_reached))
            destinations = self._stage_boards[target.stage].destinations_from(later, renamed_hands)
            add_best_options(
                source=options,
                source_options=last.nodes,
                nodes=target.nodes,
                destinations=destinations,
                sums=sums[target.stage],
                first_node=target.first_node,
            )

    def _judge_in_chunks(
        self, boards: Array, hands: Array, ends: Sequence[Node]
    ) -> Generator[tuple[slice, DealerCounts], None, None]:
        """Yields a slice of the full boards at a time, with the showdowns of these hands on them.

        The slices are judged in threads.
        """
        judge = FullBoardJudge(
            self._game, self._stock, self._board, hands, ends, self._dealer_needs
        )
        chunk_size = max(_HANDS_IN_A_CHUNK // judge.hands_per_board, 1)
        starts = range(0, boards.shape[1], chunk_size)
        chunks = [slice(start, start + chunk_size) for start in starts]
        threads = None if self._is_compiled else 1  # Plain Python gains nothing from threads.
        return in_threads(lambda rows: (rows, judge.showdowns(boards[:, rows])), chunks, threads)
