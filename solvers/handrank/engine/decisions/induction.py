"""Values a table game by backward induction: from the last decision to the first.

An option is worth the mean over the cards still to come, if each later decision is made as well as
it can be. So the last decisions must be settled first. Take Ultimate Texas Hold'em, where a player
with Kd 5c has checked, and sees the flop Ks 9h 4c:

1. Each of the 1,081 full boards is judged against the dealer's 990 hands. That gives the gain of
   every way that the round can end on that board.
2. A player who checks the flop must fold or bet 1 on the river, and takes the better of those on
   each board. Over all the boards that comes to +0.9992 antes, which is the value of the check.
3. A bet of 2 on the flop leaves nothing more to decide, and comes to +1.6622. So the player bets,
   and +1.6622 is what this flop passes back to the decision before the flop.

What is passed back is a sum over deals, and not a mean. Each full board is judged once, for all
hands, and its gains are added to every earlier board among its cards.

That is enough for advice. For the edge, the play is then followed forward, through the same boards,
to count the deals that come to each end. Those counts give every outcome and its chance.

A player decides on a *view*: their hand, together with any cards that the dealer shows. Boards, or
hands, that differ only by a *renaming* of the suits are a *class*, and one stands for them all.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from math import ceil, comb
from typing import NamedTuple

import numpy as np

from handrank.engine.decisions.full_boards import Contestants, FullBoardJudge
from handrank.engine.decisions.passes import InductionPlan, Pass
from handrank.engine.decisions.proxies import Proxies, has_proxies
from handrank.engine.decisions.renaming import EarlierBoards, HandList, Stock
from handrank.engine.decisions.sizes import (
    CardsToDeal,
    InductionSize,
    count_hands,
    count_listed_hands,
)
from handrank.engine.decisions.stages import Stages
from handrank.engine.decisions.tree import (
    SHOWDOWN_CASES,
    Choice,
    Node,
    RoundEnd,
    SeenCards,
    ShowdownTerms,
)
from handrank.engine.effort import Effort
from handrank.engine.workers.threads import core_count
from handrank.feedback import Progress, listener, with_progress
from handrank.lookup.lifting import has_lookup_tables
from handrank.lookup.multisets import Array
from handrank.lookup.symmetry import symmetry_of
from handrank.rules.game import Game

_DOING = "playing every hand against every deal"


class EndCounts(NamedTuple):
    """In how many deals the best play comes to each end of a round."""

    ends: list[RoundEnd]
    by_case: Array
    """The deals, by index into `ends`, by the grade of the player's hand, and by how the showdown
    goes, as in `SHOWDOWN_CASES`."""
    hands: Array
    """A column of cards for one hand of each class."""
    by_class: Array
    """The deals, by column of `hands` and by index into `ends`."""


def option_values(
    game: Game, showdown: ShowdownTerms, options: Sequence[Node], seen: SeenCards
) -> list[float]:
    """Returns the mean gain of each of a decision's options, for a player who has seen these."""
    # An end that always gains 1 counts the deals, by which the other sums are divided.
    always_one = ((1.0,) * len(SHOWDOWN_CASES),) * len(showdown.grades)
    nodes = [*options, RoundEnd(0, always_one)]
    induction = _Induction(game, showdown, nodes, seen, core_count())
    induction.size.refuse_if_too_large()
    *gains, deals = induction.sums_for_seen_cards()
    return [gain / deals for gain in gains]


def count_ends(game: Game, showdown: ShowdownTerms, tree: Choice, effort: Effort) -> EndCounts:
    """Plays every deal of a round as well as can be, and counts how each ends."""
    cluster = effort.cluster
    worker_threads = cluster.thread_count() if cluster else 1
    threads = 1 if cluster else min(effort.jobs or core_count(), core_count())
    induction = _Induction(game, showdown, [tree], SeenCards(), threads)
    induction.size.refuse_if_too_large(worker_threads)
    # On a cluster, each of the workers' threads takes whole passes.
    pass_count = ceil(induction.size.passes() / worker_threads) * worker_threads
    groups = induction.class_groups(pass_count)
    if cluster:
        cluster.register_plugin_code(game)
        work = partial(_count_ends_on_worker, game, showdown, tree)
        in_turn = zip(with_progress(groups, _DOING, step=1), cluster.map(work, groups), strict=True)
        results = (result for _, result in in_turn)
    else:
        results = (
            induction.count_ends(classes, partial(_report, index, len(groups)))
            for index, classes in enumerate(groups)
        )
    ends, by_case, hands, by_class = zip(*results, strict=True)
    return EndCounts(ends[0], np.sum(by_case, axis=0), np.hstack(hands), np.vstack(by_class))


def _count_ends_on_worker(
    game: Game, showdown: ShowdownTerms, tree: Choice, classes: range
) -> EndCounts:
    induction = _Induction(game, showdown, [tree], SeenCards(), threads=1)
    return induction.count_ends(classes, report=lambda share: None)


def _report(passes_done: int, pass_count: int, share: float) -> None:
    listener().progress(Progress((passes_done + share) / pass_count, _DOING))


class _Induction:
    """Values some options of a round: for the cards that a player has seen, or for every hand.

    Making it lists no hands or boards, so that a job that is too large can be refused at once.
    """

    def __init__(
        self,
        game: Game,
        showdown: ShowdownTerms,
        nodes: Sequence[Node],
        seen: SeenCards,
        threads: int,
    ) -> None:
        self._game = game
        self._showdown = showdown
        self._nodes = nodes
        self._seen = seen
        to_come = game.board - len(seen.board)
        # With boards to come, the player's cards stay in the stock, since renaming them lets one
        # board stand for up to 24. With none, it is far quicker to take them out.
        self._out = seen._replace(hand=(), shown=()) if to_come else seen
        hand, board, shown = self._out
        self._stock = Stock(game, [*hand, *board, *shown], is_board_full=not to_come)
        self._to_deal = CardsToDeal(
            player=game.dealt_size - len(hand),
            dealer=showdown.dealer_size - len(shown),
            shown=showdown.shown_size - len(shown),
            board=to_come,
        )
        self._stages = Stages(nodes, len(board), to_come)
        self.size = self._size(threads)

    def _size(self, threads: int) -> InductionSize:
        game = self._game
        stock = self._stock
        player_hands = count_listed_hands(game, stock, self._to_deal.player)
        shown_sets = count_listed_hands(game, stock, self._to_deal.shown)
        if self._seen.hand:  # Only its renamings are valued.
            player_hands = min(player_hands, len(stock.renamings))
            shown_sets = min(shown_sets, len(stock.renamings))
        elif not game.board:
            player_hands = ceil(player_hands / symmetry_of(game).renamings)
        own_sizes = {game.dealt_size, self._showdown.dealer_size} - {0}
        is_compiled = has_lookup_tables(game, {own + game.board for own in own_sizes}, game.board)
        return InductionSize(
            game,
            stock,
            self._to_deal,
            self._showdown.dealer_size,
            player_hands,
            shown_sets,
            nodes_by_turned=Counter(stage.turned for stage in self._stages for _ in stage.nodes),
            threads=threads if is_compiled else 1,  # Plain Python gains nothing from threads.
            is_compiled=is_compiled,
        )

    def sums_for_seen_cards(self) -> list[float]:
        """Returns each option's total gain over the deals that can follow the cards seen.

        Deals with the suits exchanged may be counted too, so only the ratios of these totals mean
        anything.
        """
        hand, _, shown = self._seen
        players, dealers, shown_sets = self._contestants
        view = 0
        if self._to_deal.board:
            places = self._stock.places_of([*hand, *shown])
            players, hand_index = self._renamings_among(players, places[: len(hand)])
            shown_sets, shown_index = self._renamings_among(shown_sets, places[len(hand) :])
            view = hand_index * shown_sets.hand_count + shown_index
        contestants = Contestants(players, dealers, shown_sets)
        renamed_views = self._renamed_views(contestants)
        values = self._pass_for(contestants, renamed_views, partial(_report, 0, 1)).values()
        # The first stage has one board. The sums of a class of views end up with its lowest.
        sums = values[0][0, renamed_views[:, view].min()]
        return [float(sums[self._stages[0].nodes.index(node)]) for node in self._nodes]

    def _renamings_among(self, hands: HandList, places: Array) -> tuple[HandList, int]:
        """Returns the hands that are renamings of the one with these places, and its index there.

        Only one board of each class is judged, so a hand is renamed to meet the boards left out.
        """
        stock = self._stock
        numbers = np.unique(stock.renamed_numbers(places[:, None]))
        [own_number] = stock.number_of(places[:, None])
        renamings = hands.select(stock.number_of(hands.places).searchsorted(numbers))
        return renamings, int(numbers.searchsorted(own_number))

    def class_groups(self, count: int) -> list[range]:
        """Splits the classes of the player's hands into this many groups, or as many as can be."""
        class_count = int(self._class_by_hand.max()) + 1
        edges = np.unique(np.linspace(0, class_count, count + 1, dtype=int)).tolist()
        return list(map(range, edges, edges[1:]))

    def count_ends(self, classes: range, report: Callable[[float], None]) -> EndCounts:
        """Counts how the deals end for some of the player's hands: those in this range of
        classes."""
        contestants = self._contestants
        class_by_hand = self._class_by_hand - classes.start
        is_in_group = (class_by_hand >= 0) & (class_by_hand < len(classes))
        if not is_in_group.all():
            players = contestants.players.select(np.flatnonzero(is_in_group))
            contestants = contestants._replace(players=players)
            class_by_hand = class_by_hand[is_in_group]
        tallies = self._pass_for(contestants, self._renamed_views(contestants), report).tallies()

        ends = self._stages.ends
        by_case = np.zeros((len(ends), len(self._showdown.grades), len(SHOWDOWN_CASES)))
        by_case[..., self._showdown.cases] = tallies.by_case
        by_class = np.column_stack(
            [np.bincount(class_by_hand, at_end) for at_end in tallies.by_hand.T]
        )
        _, first_hands = np.unique(class_by_hand, return_index=True)
        return EndCounts(ends, by_case, contestants.players.cards[:, first_hands], by_class)

    @cached_property
    def _contestants(self) -> Contestants:
        stock = self._stock
        to_deal = self._to_deal
        players = stock.hands(to_deal.player, self._out.hand)
        dealers = None
        if to_deal.dealer == to_deal.player and not self._out.hand:
            dealers = players
        elif self._showdown.dealer_size:
            dealers = stock.hands(to_deal.dealer, self._out.shown)
        if not self._game.board and not self._out.hand:
            # There are no boards to rename, so one hand stands for its class instead.
            kept, class_sizes = symmetry_of(self._game).standard_hands(players.cards)
            players = players.select(kept)
            ways = class_sizes if players.ways is None else class_sizes * players.ways
            players = players._replace(ways=ways)
        return Contestants(players, dealers, stock.hands(to_deal.shown))

    @cached_property
    def _class_by_hand(self) -> Array:
        """A number from 0 for each of the player's hands, shared by those that differ only in
        suits."""
        lowest_hands = self._stock.renamed_indexes(self._contestants.players).min(axis=0)
        _, classes = np.unique(lowest_hands, return_inverse=True)
        return classes

    @cached_property
    def _proxies(self) -> Proxies | None:
        """The means to judge one board in place of several (see `proxies.py`), or None.

        It needs the player and the dealer to have the same list of hands, with no card seen.
        """
        players, dealers, _ = self._contestants
        is_one_list = dealers is players and not (self._seen.hand or self._showdown.shown_size)
        if is_one_list and self.size.is_compiled and has_proxies(self._game):
            return Proxies(self._game, self._stock, players)
        return None

    @cached_property
    def _plan(self) -> InductionPlan:
        stages = self._stages
        full_boards = self._stock.board_classes(self._to_deal.board)
        if self._proxies:
            full_boards = self._proxies.side_by_side(full_boards)
        gains = np.array([end.gains for end in stages.ends])[..., self._showdown.cases]
        return InductionPlan(
            stages,
            stage_boards=[EarlierBoards(self._stock, stage.turned) for stage in stages],
            full_boards=full_boards,
            gains=np.moveaxis(gains, 0, -1),
            deals_after=self._deals_after,
            threads=self.size.threads,
        )

    def _deals_after(self, turned: int) -> float:
        """Returns how many deals can follow one view, once this many more board cards are out."""
        to_deal = self._to_deal
        unseen = int(self._stock.copies.sum()) - to_deal.player - to_deal.shown - turned
        to_come = to_deal.board - turned
        dealer_hands = count_hands(self._game, unseen - to_come, to_deal.dealer - to_deal.shown)
        return comb(unseen, to_come) * dealer_hands

    def _renamed_views(self, contestants: Contestants) -> Array:
        """Returns each view's index once it is renamed, by renaming and view."""
        hands = self._stock.renamed_indexes(contestants.players)
        shown_sets = self._stock.renamed_indexes(contestants.shown_sets)
        views = (
            hands[:, :, None] * np.uint32(contestants.shown_sets.hand_count) + shown_sets[:, None]
        )
        return views.reshape(len(views), -1)

    def _pass_for(
        self, contestants: Contestants, renamed_views: Array, report: Callable[[float], None]
    ) -> Pass:
        board = self._seen.board
        has_every_hand = contestants.players is self._contestants.players
        proxies = self._proxies if has_every_hand else None
        judge = FullBoardJudge(self._game, self._showdown, self._stock, board, contestants, proxies)
        return Pass(self._plan, judge, renamed_views, report)
