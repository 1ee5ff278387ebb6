"""Reviewing every hand of some histories, in one pass."""

from collections.abc import Sequence
from decimal import Context, localcontext
from difflib import get_close_matches
from functools import cache

from handrank.errors import InputError, counted, quoted
from handrank.feedback import PartOfJob, listener, listening, option
from handrank.reading.histories.history_files import HandText, Histories
from handrank.reading.histories.played_hand import PlayedHand, UnreadError
from handrank.registry import find
from handrank.reviewing.all_ins import AllIns, Waiting
from handrank.reviewing.hand_log import HandLog
from handrank.reviewing.review_result import Review, UnreadHand
from handrank.reviewing.review_view import ReviewView
from handrank.reviewing.settling import settle
from handrank.showing.records import rows

_DIGITS = 40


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

    def review(self, paths: Sequence[str]) -> Review:
        for source in self._histories:
            try:
                if hand := source.read(source.text):
                    self._take(source, hand)
            except UnreadError as error:
                reason, line, *_ = *error.args, 0
                self._unread.append(UnreadHand(source.file, source.line + line, reason))
        self._work_out_all_ins()
        if not (hands := self._log.hands):
            raise self._nothing_read(paths)
        totals = [each for each in self._log.totals() if self._player in (None, each.name)]
        totals.sort(key=lambda each: -each.hands)
        if self._unread:  # CSV has no place for these.
            listener().remark(
                f"left out {counted(len(self._unread), 'hand')} that couldn't be read"
            )
        return Review(
            read=len(hands),
            showdowns=self._showdowns,
            all_ins=sum(hand.all_in for hand in hands),
            disagreements=sum(hand.agrees is False for hand in hands),
            repeats=self._repeats,
            skipped=len(self._histories.skipped),
            totals=tuple(totals),
            hands=rows(lambda index: hands[index].in_full(), len(hands)),
            unread=tuple(self._unread),
        )._with(ReviewView(paths, self._player, hands, self._all_ins.swings))

    def _take(self, source: HandText, hand: PlayedHand) -> None:
        if self._player is not None and self._player not in (
            names := [it.name for it in hand.entrants]
        ):
            self._others.update(names)
            return
        # Two players' copies of one hand show different cards, so those are left out.
        key = hash(
            (
                hand.id,
                hand.details,
                *[(it.name, it.stack, it.stake) for it in hand.entrants],
                *hand.boards[0],
            )
        )
        if key in self._seen:
            self._repeats += 1
            return
        settlement = settle(game := self._game(hand.ruleset), hand)
        self._seen.add(key)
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
        for first in self._unread:
            left_out = counted(len(self._unread), "hand")
            return InputError(
                f"{first.file}, line {first.line}: {first.reason}\nNo hand was read, of {left_out}."
            )
        return InputError(
            f"{paths[0] if len(paths) == 1 else 'these paths'}: no hand was found; expected a"
            " history from PokerStars or GGPoker, in English; or PHH, or Open Hand History"
        )
