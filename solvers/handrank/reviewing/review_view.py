"""This module shows a review: the players' totals, the largest swings, and whatever went wrong.

A player's *net* is what they won less what they put in, and *expected*, which is shown as
"all-in EV", is the net with each all-in counted at its average value. A *swing* is an all-in in
which the two were far apart. A *unit* is what amounts are in, such as `USD` or chips. A *block* is
a piece of the display, in text or HTML.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from handrank.errors import counted
from handrank.reading.histories.played_hand import iso_time
from handrank.reviewing.all_ins import Swing, command_to_reproduce
from handrank.reviewing.amount_text import column_of_shares, plain_amount, signed_amount
from handrank.reviewing.biggest_pots import BigPot, command_to_open
from handrank.reviewing.hand_log import LoggedHand
from handrank.reviewing.review_result import PlayerTotal, PositionTotal, Review
from handrank.showing.blocks import (
    FIGURES,
    Block,
    Column,
    Columns,
    Graph,
    Heading,
    Paragraph,
    Question,
    Sentence,
)
from handrank.showing.results import View

_MAX_TOTALS_SHOWN = 15
_MAX_LINES_LISTED = 10
_MAX_GRAPH_POINTS = 1000
_ABOUT_COLUMNS = (
    "All-in EV is Net with each all-in counted at its expected value.",
    "Luck is Net minus All-in EV.",
)


class ReviewView(View[Review]):
    """The text and the HTML page of a review."""

    def __init__(
        self,
        paths: Sequence[str],
        player: str | None,
        hands: Sequence[LoggedHand],
        pots_by_unit: Mapping[str, Sequence[BigPot]],
        swings_by_unit: Mapping[str, Sequence[Swing]],
        cancelled_count: int,
    ) -> None:
        self._paths = paths
        self._player = player
        self._hands = hands
        self._pots_by_unit = pots_by_unit
        self._cancelled_count = cancelled_count
        # These blocks are made at once, while the review's `decimal` context is in force.
        self._swing_blocks = list(_blocks_of_swings(swings_by_unit))

    def question(self, result: Review) -> Question:
        """Returns the title and the inputs that head the HTML page. `result` isn't needed."""
        given = [("Histories", path) for path in self._paths]
        if self._player:
            given.append(("Player", self._player))
        return Question("A review of hands", given)

    def blocks(self, result: Review) -> Iterator[Block]:
        """Yields the totals and counts, then graphs, pots and swings, and then any problems."""
        yield _totals_in_columns(result.totals[:_MAX_TOTALS_SHOWN])
        if len(result.totals) > _MAX_TOTALS_SHOWN:
            yield _pointer_to_json(len(result.totals) - _MAX_TOTALS_SHOWN)
        yield Sentence()
        yield from map(Sentence, _ABOUT_COLUMNS)
        yield Paragraph(" ".join(self._sentences_of_counts(result)))
        yield from _styles_in_columns(result.totals[:_MAX_TOTALS_SHOWN])
        yield from _positions_in_columns(result.positions or ())
        # The first total's player has the most hands, and gets a graph for each of their units.
        for total in result.totals:
            if total.name == result.totals[0].name and total.hands > 1:
                yield self._graph_of_winnings(total)
        yield from self._biggest_pots()
        yield from self._swing_blocks
        yield from self._lists_of_problems(result)

    def _sentences_of_counts(self, result: Review) -> Iterator[str]:
        """Yields sentences on how many hands were read, and how many weren't."""
        showdowns = counted(result.showdowns, "showdown")
        all_ins = counted(result.all_ins, "all-in")
        yield f"Read {counted(result.read, 'hand')}, with {showdowns} and {all_ins}."
        if result.unread:
            yield f"Left out {counted(len(result.unread), 'hand')} that couldn't be read."
        if result.repeats:
            yield f"Skipped {counted(result.repeats, 'repeated hand')}."
        if self._cancelled_count:
            yield f"Skipped {counted(self._cancelled_count, 'cancelled hand')}."
        if result.skipped:
            yield f"Skipped {counted(result.skipped, 'file')}."

    def _graph_of_winnings(self, total: PlayerTotal) -> Graph:
        """Returns a graph of one player's net and expected winnings in one unit, as they add up."""
        net_so_far = [0.0]
        expected_so_far = [0.0]
        hands = [
            hand for hand in self._hands if hand.unit == total.unit and total.name in hand.names
        ]
        for hand in sorted(hands, key=lambda hand: iso_time(hand.time)):
            player = hand.names.index(total.name)
            net_so_far.append(net_so_far[-1] + hand.net(player))
            expected_so_far.append(expected_so_far[-1] + hand.expected_net(player))
        # A long history is thinned out to a limited number of points, always with the last.
        hands_per_point = total.hands // _MAX_GRAPH_POINTS + 1
        hand_counts = [*range(0, total.hands, hands_per_point), total.hands]
        lines = {
            "net": [net_so_far[count] for count in hand_counts],
            "all-in EV": [expected_so_far[count] for count in hand_counts],
        }
        title = f"{total.name}'s winnings in {total.unit}, hand by hand"
        return Graph(title, hand_counts, lines, step_title="hands played")

    def _biggest_pots(self) -> Iterator[Block]:
        """Yields each unit's biggest pots under a heading, each with the command that opens it."""
        for unit, pots in self._pots_by_unit.items():
            if pots:
                yield Heading(f"The biggest pots, in {unit}")
            for pot in pots:
                hand = pot.hand
                outcome = f"{hand.names[pot.player]} {signed_amount(hand.net(pot.player), unit)}"
                yield Sentence(f"Pot {plain_amount(pot.size)}: {outcome}. {_where_to_find(hand)}")
                if command := command_to_open(pot, self._hands):
                    yield command

    def _lists_of_problems(self, result: Review) -> Iterator[Block]:
        """Yields lists of the wrongly paid hands, the unread hands and the skipped files."""
        # `agrees` is None for a hand whose payouts couldn't be checked.
        mispaid = (_where_to_find(hand) for hand in self._hands if hand.agrees is False)
        yield from _short_list("The room didn't pay as the rules do", mispaid, result.disagreements)
        unread = (f"{hand.file}, line {hand.line}: {hand.reason}" for hand in result.unread)
        yield from _short_list("Left out", unread, len(result.unread))
        skipped = (f"{file.file}: {file.reason}" for file in result.skipped_files)
        yield from _short_list("Skipped", skipped, result.skipped)


def _totals_in_columns(totals: Sequence[PlayerTotal]) -> Columns:
    """Returns a row for each total, with the player's luck beside the net and the expected net."""
    nets = [signed_amount(total.net, total.unit) for total in totals]
    expected = [signed_amount(total.expected, total.unit) for total in totals]
    luck = [signed_amount(total.net - total.expected, total.unit) for total in totals]
    return Columns(
        [
            Column("Player", [total.name for total in totals]),
            Column("Unit", [total.unit for total in totals]),
            Column("Hands", [f"{total.hands:,}" for total in totals], FIGURES),
            Column("Net", nets, FIGURES),
            Column("All-in EV", expected, FIGURES),
            Column("Luck", luck, FIGURES),
        ]
    )


def _styles_in_columns(totals: Sequence[PlayerTotal]) -> Iterator[Block]:
    """Yields a row of win rates and preflop figures for each total that has them."""
    totals = [total for total in totals if total.bb_per_100 is not None]
    if not totals:
        return
    yield Heading("Win rates, and play before the flop")
    yield Columns(
        [
            Column("Player", [total.name for total in totals]),
            Column("Unit", [total.unit for total in totals]),
            _win_rates("bb/100", [total.bb_per_100 for total in totals]),
            _win_rates("EV bb/100", [total.expected_bb_per_100 for total in totals]),
            column_of_shares("VPIP", [total.vpip for total in totals]),
            column_of_shares("PFR", [total.pfr for total in totals]),
            column_of_shares("3-bet", [total.three_bet for total in totals]),
        ]
    )


def _positions_in_columns(totals: Sequence[PositionTotal]) -> Iterator[Block]:
    if not totals:
        return
    yield Sentence()
    yield Columns(
        [
            Column("Position", [total.position for total in totals]),
            Column("Hands", [f"{total.hands:,}" for total in totals], FIGURES),
            _win_rates("bb/100", [total.bb_per_100 for total in totals]),
        ]
    )


def _win_rates(title: str, rates: Sequence[float | None]) -> Column:
    return Column(title, ["" if rate is None else f"{rate:+z,.1f}" for rate in rates], FIGURES)


def _blocks_of_swings(swings_by_unit: Mapping[str, Sequence[Swing]]) -> Iterator[Block]:
    """Yields each unit's swings under a heading, each with a command that reproduces its all-in."""
    for unit, swings in swings_by_unit.items():
        if swings:
            yield Heading(f"Where luck mattered most, in {unit}")
        for swing in swings:
            hand = swing.all_in.logged
            name = hand.names[swing.player]
            net = signed_amount(hand.net(swing.player), unit)
            expected = signed_amount(hand.expected_net(swing.player), unit)
            yield Sentence(f"{name}: {net}, all-in EV {expected}. {_where_to_find(hand)}")
            yield command_to_reproduce(swing.all_in)


def _short_list(title: str, lines: Iterator[str], count: int) -> Iterator[Block]:
    """Yields the first few of `count` lines under a heading, or nothing if there are none."""
    if not count:
        return
    yield Heading(title)
    for line in islice(lines, _MAX_LINES_LISTED):
        yield Sentence(line)
    if count > _MAX_LINES_LISTED:
        yield _pointer_to_json(count - _MAX_LINES_LISTED)


def _pointer_to_json(omitted_count: int) -> Sentence:
    """Returns the last line of a list that was cut short."""
    return Sentence(f"... and {omitted_count:,} more, which --format json lists.")


def _where_to_find(hand: LoggedHand) -> str:
    """Returns a hand's number, if it has one, with its file and line."""
    place = f"{hand.file}, line {hand.line}"
    return f"Hand {hand.id}, {place}" if hand.id else place
