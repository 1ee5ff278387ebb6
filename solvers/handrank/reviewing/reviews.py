"""Reviewing every hand of some histories, in one pass."""

from collections.abc import Sequence
from decimal import Context, localcontext
from difflib import get_close_matches
from functools import cache
from itertools import islice

from handrank.errors import InputError, counted, quoted
from handrank.feedback import PartOfJob, listener, listening, note, option
from handrank.reading.histories.history_files import FoundHand, Histories
from handrank.reading.histories.played_hand import PlayedHand, UnreadError
from handrank.registry import find
from handrank.reviewing.all_ins import AllIns, Waiting
from handrank.reviewing.hand_log import HandLog
from handrank.reviewing.hidden_rake import HiddenRake
from handrank.reviewing.review_result import Review, SkippedFile, UnreadHand
from handrank.reviewing.review_view import ReviewView
from handrank.reviewing.settling import settle
from handrank.showing.records import rows

_DIGITS = 40
_MOST_NAMED = 10


def review_of(paths: Sequence[str], player: str | None) -> Review:
    # The caller's own settings for decimals must not round any amount.
    with localcontext(Context(_DIGITS)):
        return _Reviewer(Histories(paths), player).review(paths)


class _Reviewer:
    def __init__(self, histories: Histories, player: str | None) -> None:
        self._histories, self._player, self._game = histories, player, cache(find)
        self._log, self._unread, self._seen, self._others = (
            HandLog(),
            list[UnreadHand](),
            set[int](),
            set[str](),
        )
        self._all_ins, self._showdowns, self._repeats = AllIns(self._log, player), 0, 0
        self._hidden_rake = HiddenRake()

    def review(self, paths: Sequence[str]) -> Review:
        for source in self._histories:
            if isinstance(source.hand, UnreadError):
                self._leave_out(source, source.hand)
                continue
            try:
                self._take(source, source.hand)
            except UnreadError as error:
                self._leave_out(source, error)
        self._work_out_all_ins()
        if not (hands := self._log.hands):
            raise self._nothing_read(paths)
        totals = [each for each in self._log.totals() if self._player in (None, each.name)]
        totals.sort(key=lambda each: -each.hands)
        self._remark_on_omissions()
        skipped = self._histories.skipped
        view = ReviewView(
            paths, self._player, hands, self._all_ins.swings, self._histories.cancelled
        )
        return Review(
            read=len(hands),
            showdowns=self._showdowns,
            all_ins=sum(hand.all_in for hand in hands),
            disagreements=sum(hand.agrees is False for hand in hands),
            repeats=self._repeats,
            skipped=len(skipped),
            totals=tuple(totals),
            hands=rows(lambda index: hands[index].in_full(), len(hands)),
            unread=tuple(self._unread),
            skipped_files=tuple(SkippedFile(*item) for item in skipped.items()),
        )._with(view)

    def _leave_out(self, source: FoundHand, error: UnreadError) -> None:
        self._unread.append(UnreadHand(source.file, source.line + error.line, error.reason))

    def _remark_on_omissions(self) -> None:
        """Tells the user of the unread hands, skipped files and other rooms.

        CSV has no place for them, and the text lists only the first few.
        """
        if self._unread:
            listener().remark(
                f"left out {counted(len(self._unread), 'hand')} that couldn't be read"
            )
        if skipped := self._histories.skipped:
            names = [quoted(name, 200) for name in islice(skipped, _MOST_NAMED)]
            more = len(skipped) - len(names)
            listener().remark(f"skipped {', '.join(names)}{f' and {more:,} more' if more else ''}")
        if rooms := self._histories.other_rooms:
            note(f"hands from {', '.join(sorted(rooms))} can't be read, and are left out")

    def _take(self, source: FoundHand, hand: PlayedHand) -> None:
        if self._player is not None and self._player not in (
            names := [it.name for it in hand.entrants]
        ):
            self._others.update(names)
            return
        key = _identity(hand)
        if key in self._seen:
            self._repeats += 1
            return
        settlement = settle(game := self._game(hand.ruleset), hand)
        self._seen.add(key)
        for text, line in hand.notes:
            note(f"{source.file}, line {source.line + line}: {text}")
        self._hidden_rake.watch(source, hand)
        self._showdowns += settlement.is_showdown
        logged = self._log.add(source, hand, settlement)
        if settlement.tables and self._all_ins.add(Waiting(game, hand, settlement, logged)):
            self._work_out_all_ins()

    def _work_out_all_ins(self) -> None:
        with listening(PartOfJob(self._histories.done, 0, "reviewing hands")):
            self._all_ins.work_out()

    def _nothing_read(self, paths: Sequence[str]) -> InputError:
        if self._player is not None and self._others:
            by_case = {name.lower(): name for name in self._others}
            close = get_close_matches(self._player.lower(), by_case, 1)
            return InputError(
                f"{option('player')} {quoted(self._player)}: no hand that was read has this player;"
                " expected a name as the room writes it"
                + "".join(f". Did you mean {quoted(by_case[each])}?" for each in close)
            )
        if self._unread:
            first = self._unread[0]
            lines = [
                f"{first.file}, line {first.line}: {first.reason}",
                f"No hand was read, of {counted(len(self._unread), 'hand')}.",
            ]
        else:
            lines = [
                f"{paths[0] if len(paths) == 1 else 'these paths'}: no hand was found; expected a"
                " history from PokerStars or GGPoker, in English; or PHH, or Open Hand History"
            ]
        for name, reason in islice(self._histories.skipped.items(), _MOST_NAMED):
            lines.append(f"Skipped {name}: {reason}")
        if cancelled := self._histories.cancelled:
            lines.append(f"Skipped {counted(cancelled, 'cancelled hand')}.")
        return InputError("\n".join(lines))


def _identity(hand: PlayedHand) -> int:
    """Returns a hash that is the same for every copy of one hand.

    It leaves out the hole cards, since each player's copy shows different ones.
    """
    # A float is quicker to hash than a new decimal.
    players = [(player.name, player.stack, float(player.stake)) for player in hand.entrants]
    return hash(
        (hand.id, hand.time, hand.table, hand.unit, hand.details, *players, *hand.boards[0])
    )
