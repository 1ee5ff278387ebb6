"""How a review is shown."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, islice

from handrank.errors import counted
from handrank.reviewing.all_ins import Swing
from handrank.reviewing.hand_log import LoggedHand
from handrank.reviewing.review_result import PlayerTotal, Review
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

_MOST_PLAYERS, _MOST_LISTED, _MOST_POINTS = 15, 10, 1000


class ReviewView(View[Review]):
    def __init__(
        self,
        paths: Sequence[str],
        player: str | None,
        hands: Sequence[LoggedHand],
        swings: Mapping[str, Sequence[Swing]],
        cancelled: int,
    ) -> None:
        self._cancelled = cancelled
        self._paths, self._player, self._hands = paths, player, hands
        self._swings = [block for each in swings.items() for block in _swings(*each)]

    def question(self, result: Review) -> Question:
        given = [("Histories", path) for path in self._paths]
        given += [("Player", self._player)] if self._player else []
        return Question("A review of hands", given)

    def blocks(self, result: Review) -> Iterator[Block]:
        yield _totals(result.totals[:_MOST_PLAYERS])
        if (more := len(result.totals) - _MOST_PLAYERS) > 0:
            yield Sentence(f"... and {more:,} more, which --format json lists.")
        yield from (Sentence(), Paragraph(" ".join(_counts(result, self._cancelled))))
        for total in result.totals:
            if total.name == result.totals[0].name and total.hands > 1:
                yield self._graph(total)
        yield from self._swings
        wrong = (_place(hand) for hand in self._hands if hand.agrees is False)
        yield from _listed("The room didn't pay as the rules do", wrong, result.disagreements)
        unread = (f"{each.file}, line {each.line}: {each.reason}" for each in result.unread)
        yield from _listed("Left out", unread, len(result.unread))
        skipped = (f"{file.file}: {file.reason}" for file in result.skipped_files)
        yield from _listed("Skipped", skipped, result.skipped)

    def _graph(self, total: PlayerTotal) -> Graph:
        theirs = (it for it in self._hands if it.unit == total.unit and total.name in it.names)
        amounts = zip(*(hand.outcome_of(total.name) for hand in theirs), strict=True)
        nets, expected = (list(accumulate(each, initial=0.0)) for each in amounts)
        shown = [*range(0, total.hands, total.hands // _MOST_POINTS + 1), total.hands]
        lines = {"net": nets, "expected": expected}.items()
        title = f"{total.name}'s winnings in {total.unit}, hand by hand"
        return Graph(title, shown, {name: [each[it] for it in shown] for name, each in lines})


def _totals(totals: Sequence[PlayerTotal]) -> Columns:
    def column(title: str, amounts: list[float]) -> Column:
        return Column(title, [_signed(*it) for it in zip(amounts, units, strict=True)], FIGURES)

    units = [each.unit for each in totals]
    return Columns(
        [
            Column("Player", [each.name for each in totals]),
            Column("Unit", units),
            Column("Hands", [f"{each.hands:,}" for each in totals], FIGURES),
            column("Net", [each.net for each in totals]),
            column("Expected", [each.expected for each in totals]),
            column("Luck", [each.net - each.expected for each in totals]),
        ]
    )


def _counts(result: Review, cancelled: int) -> Iterator[str]:
    showdowns, all_ins = counted(result.showdowns, "showdown"), counted(result.all_ins, "all-in")
    yield f"Read {counted(result.read, 'hand')}, with {showdowns} and {all_ins}."
    if result.unread:
        yield f"Left out {counted(len(result.unread), 'hand')} that couldn't be read."
    if result.repeats:
        yield f"Skipped {counted(result.repeats, 'repeated hand')}."
    if cancelled:
        yield f"Skipped {counted(cancelled, 'cancelled hand')}."
    if result.skipped:
        yield f"Skipped {counted(result.skipped, 'file')}."


def _swings(unit: str, swings: Sequence[Swing]) -> Iterator[Block]:
    if swings:
        yield Heading(f"Where luck mattered most, in {unit}")
    for swing in swings:
        hand = swing.all_in.logged
        name = hand.names[swing.seat]
        net, expected = (_signed(it, unit) for it in hand.outcome_of(name))
        yield Sentence(f"{name}: {net}, expected {expected}. {_place(hand)}")
        yield Sentence(swing.command(), 2)


def _listed(title: str, lines: Iterator[str], count: int) -> Iterator[Block]:
    if count:
        yield Heading(title)
        yield from map(Sentence, islice(lines, _MOST_LISTED))
    if count > _MOST_LISTED:
        yield Sentence(f"... and {count - _MOST_LISTED:,} more, which --format json lists.")


def _place(hand: LoggedHand) -> str:
    return f"{f'Hand {hand.id}, ' if hand.id else ''}{hand.file}, line {hand.line}"


def _signed(amount: float, unit: str) -> str:
    """Chips go without decimals, unless they are few."""
    digits = 0 if unit in ("chips", "play money") and abs(amount) >= 100 else 2
    return f"{amount:+,.{digits}f}" if round(amount, digits) else "0"
