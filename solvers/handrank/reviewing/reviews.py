"""This module reviews every hand of some histories, in one pass over their files.

There may be half a million hands, so none is kept whole. Each is settled, logged in a compact form,
and dropped. Only all-ins wait a little longer, so that many can be valued together.

To *settle* a hand is to build its pots, and check who was paid from them. To *value* an all-in is
to find what each player would win on average. A hand is *unread* if it can't be parsed or settled.
The *listener* shows the user notes, remarks and progress while the review goes on.
"""

from collections.abc import Iterator, Sequence
from decimal import Context, localcontext
from functools import cache
from itertools import islice
from string import ascii_letters

from handrank.errors import InputError, counted, name_meant, quoted
from handrank.feedback import StageListener, listener, listening, note, option
from handrank.reading.arguments import NamedRanges
from handrank.reading.histories.history_files import FoundHand, Histories
from handrank.reading.histories.played_hand import PlayedHand, UnreadError
from handrank.reading.histories.room_words import HERO
from handrank.registry import find
from handrank.reviewing.all_ins import AllInHand, AllInValuer
from handrank.reviewing.biggest_pots import LINE_PREFIX, BiggestPots
from handrank.reviewing.hand_log import HandLog
from handrank.reviewing.hidden_rake import HiddenRakeDetector
from handrank.reviewing.one_hand import replay_hand
from handrank.reviewing.review_result import HandReplay, Review, SkippedFile, UnreadHand
from handrank.reviewing.review_view import ReviewView
from handrank.reviewing.settling import settle_hand
from handrank.showing.records import rows_of

_DECIMAL_PRECISION = 40
"""How many digits an amount may have, which is far more than any history needs."""
_MAX_FILES_NAMED = 10
_MAX_PLAYERS_NAMED = 10


def review_histories(paths: Sequence[str], player: str | None) -> Review:
    """Returns the review of some files and folders: of all their hands, or only of one player's."""
    # The caller's own settings for decimals must not round any amount.
    with localcontext(Context(prec=_DECIMAL_PRECISION)):
        return _Reviewer(paths, player).review()


def review_one_hand(
    paths: Sequence[str], player: str | None, hand_id: str, ranges: NamedRanges
) -> HandReplay:
    """Returns the hand with this ID, street by street. It must be the only one."""
    with localcontext(Context(prec=_DECIMAL_PRECISION)):
        reviewer = _Reviewer(paths, player, hand_id.strip().removeprefix("#"))
        review = reviewer.review()
        if review.read > 1:
            raise InputError(_several_hands_message(hand_id, review))
        hand = reviewer.last_hand
        return replay_hand(find(hand.ruleset), hand, review.hands[0], ranges)


def _several_hands_message(hand_id: str, review: Review) -> str:
    places = [f"{hand.file}, line {hand.line}" for hand in review.hands[:_MAX_FILES_NAMED]]
    by_line = f"{LINE_PREFIX}{review.hands[0].line}"
    problem = (
        f"{option('hand')} {quoted(hand_id)}: {review.read:,} hands have this ID; expected one."
        f" Give only its file, and if need be its line in place of the ID, as in {by_line}."
    )
    return "\n".join([problem, *places])


class _Reviewer:
    """The state of one review, while its hands are read."""

    last_hand: PlayedHand
    """The last hand that was logged."""

    def __init__(
        self, paths: Sequence[str], player: str | None, hand_id: str | None = None
    ) -> None:
        """With a `player` or a `hand_id`, all the other hands are passed over."""
        self._hand_id = hand_id
        self._other_hand_count = 0
        self._biggest_pots = BiggestPots(player)
        self._paths = paths
        self._player = player
        self._histories = Histories(paths)
        self._find_game = cache(find)
        self._log = HandLog()
        self._all_ins = AllInValuer(self._log, player)
        self._hidden_rake = HiddenRakeDetector()
        self._unread: list[UnreadHand] = []
        self._fingerprints: set[int] = set()
        """A hash of each hand that has been logged, by which a second copy is known."""
        self._other_players: set[str] = set()
        """The names in the hands that lack `player`, from which to suggest a right spelling."""
        self._showdown_count = 0
        self._repeat_count = 0

    def review(self) -> Review:
        """Reads all the hands, and returns the result. Raises `InputError` if none can be used."""
        for source in self._histories:
            if isinstance(source.hand, UnreadError):
                self._leave_out(source, source.hand)
                continue
            try:
                self._add_hand(source, source.hand)
            except UnreadError as error:
                self._leave_out(source, error)
        self._value_waiting_all_ins()
        if not self._log.hands:
            raise InputError(self._why_nothing_was_read())
        self._remark_on_omissions()
        return self._result()

    def _add_hand(self, source: FoundHand, hand: PlayedHand) -> None:
        """Settles and logs a hand, unless it lacks the chosen player or is a repeat.

        `source` says where the hand was found. Raises `UnreadError` if it can't be settled.
        """
        if self._hand_id is not None and not _has_id(source, hand, self._hand_id):
            self._other_hand_count += 1
            return
        if self._player is not None:
            names = [entrant.name for entrant in hand.entrants if hand.has_totals(entrant)]
            if self._player not in names:
                self._other_players.update(names)
                return
        fingerprint = _fingerprint(hand)
        if fingerprint in self._fingerprints:
            self._repeat_count += 1
            return
        game = self._find_game(hand.ruleset)
        settlement = settle_hand(game, hand)
        # Only a hand that could be settled counts as seen, since a later copy may be more complete.
        self._fingerprints.add(fingerprint)
        for text, line_in_hand in hand.notes:
            note(f"{source.file}, line {source.line + line_in_hand}: {text}")
        self._hidden_rake.watch(source, hand)
        if settlement.is_showdown:
            self._showdown_count += 1
        logged = self._log.add(game, source, hand, settlement)
        self._biggest_pots.add(game, hand, logged)
        self.last_hand = hand
        if settlement.all_in_spots:
            self._all_ins.add(AllInHand(game, hand, settlement, logged))
            if self._all_ins.is_full:
                self._value_waiting_all_ins()

    def _leave_out(self, source: FoundHand, error: UnreadError) -> None:
        """Records a hand as unread. The error's line is counted from the hand's first line."""
        self._unread.append(UnreadHand(source.file, source.line + error.line, error.reason))

    def _value_waiting_all_ins(self) -> None:
        """Values the all-ins that are waiting, without disturbing the progress bar."""
        # The engine reports its own progress. As a stage with no share of the whole job, that
        # leaves the bar at the share of the files that has been read.
        stage = StageListener(start=self._histories.done, share=0, doing="reviewing hands")
        with listening(stage):
            self._all_ins.value_waiting()

    def _result(self) -> Review:
        """Returns the review of the hands that have been logged."""
        hands = self._log.hands
        player = self._player
        # If a player was chosen, only their totals are listed.
        totals = [total for total in self._log.totals() if player in (None, total.name)]
        totals.sort(key=lambda total: total.hands, reverse=True)
        skipped = self._histories.skipped
        review = Review(
            read=len(hands),
            showdowns=self._showdown_count,
            all_ins=sum(hand.all_in for hand in hands),
            disagreements=sum(hand.agrees is False for hand in hands),
            repeats=self._repeat_count,
            skipped=len(skipped),
            totals=tuple(totals),
            # If the hands are many, each is unpacked only when it is looked at.
            hands=rows_of(lambda index: hands[index].in_full(), len(hands)),
            unread=tuple(self._unread),
            skipped_files=tuple(SkippedFile(file, reason) for file, reason in skipped.items()),
            positions=None if player is None else tuple(self._log.totals_by_position(player)),
        )
        swings = self._all_ins.largest_swings
        pots = self._biggest_pots.by_unit
        view = ReviewView(self._paths, player, hands, pots, swings, self._histories.cancelled)
        return review._with_view(view)

    def _remark_on_omissions(self) -> None:
        """Tells the user of unread hands, skipped files, and rooms whose format can't be read.

        CSV has no place for them, and the text lists only the first few.
        """
        if self._unread:
            hands = counted(len(self._unread), "hand")
            listener().remark(f"left out {hands} that couldn't be read")
        skipped = self._histories.skipped
        if skipped:
            names = ", ".join(quoted(name, 200) for name in islice(skipped, _MAX_FILES_NAMED))
            if len(skipped) > _MAX_FILES_NAMED:
                names += f" and {len(skipped) - _MAX_FILES_NAMED:,} more"
            listener().remark(f"skipped {names}")
        if self._histories.other_rooms:
            rooms = ", ".join(sorted(self._histories.other_rooms))
            note(f"hands from {rooms} can't be read, and are left out")

    def _why_nothing_was_read(self) -> str:
        """Returns the error message for a review that has no hands."""
        if self._player is not None and self._other_players:
            return _unknown_player_message(self._player, self._other_players)
        if self._hand_id is not None and self._other_hand_count:
            unread = f" ({len(self._unread):,} more couldn't be read)" if self._unread else ""
            return (
                f"{option('hand')} {quoted(self._hand_id)}: it isn't among the"
                f" {counted(self._other_hand_count, 'hand')} here{unread}; expected a hand's number"
                " as the room writes it"
            )
        return "\n".join(self._lines_on_unusable_files())

    def _lines_on_unusable_files(self) -> Iterator[str]:
        """Yields the lines of the error for a review that read nothing.

        They say why the first hand was unread, or that no hand was found; then what was skipped.
        """
        if self._unread:
            first = self._unread[0]
            yield f"{first.file}, line {first.line}: {first.reason}"
            yield f"No hand was read, of {counted(len(self._unread), 'hand')}."
        else:
            where = self._paths[0] if len(self._paths) == 1 else "these paths"
            yield (
                f"{where}: no hand was found; expected a history in English from PokerStars,"
                " GGPoker, PokerNow, Winamax, CoinPoker or Ignition; or PHH, or Open Hand History"
            )
        for name, reason in islice(self._histories.skipped.items(), _MAX_FILES_NAMED):
            yield f"Skipped {name}: {reason}"
        if self._histories.cancelled:
            yield f"Skipped {counted(self._histories.cancelled, 'cancelled hand')}."


def _unknown_player_message(player: str, known_names: set[str]) -> str:
    """Returns the error message for a name that is in no hand, with the nearest name that is."""
    message = (
        f"{option('player')} {quoted(player)}: no hand that was read has this player in it;"
        " expected a name as the room writes it"
    )
    nearest = name_meant(player, sorted(known_names))
    if nearest:
        message += f". Did you mean {quoted(nearest)}?"
    elif known_names == {HERO}:
        message += f". Where the others' names change with each hand, only {HERO} can be chosen."
    elif 0 < len(known_names) <= _MAX_PLAYERS_NAMED:
        message += f": {', '.join(map(quoted, sorted(known_names)))}"
    return message


def _has_id(source: FoundHand, hand: PlayedHand, hand_id: str) -> bool:
    """Whether a user's ID picks this hand, which was found at `source`."""
    number = hand.id.lstrip(ascii_letters)  # GGPoker's IDs start with letters, as in `TM123`.
    ids = [hand.id, number, hand.other_id, f"{LINE_PREFIX}{source.line}"]
    return hand_id.lower() in [own_id.lower() for own_id in ids if own_id]


def _fingerprint(hand: PlayedHand) -> int:
    """Returns a hash that is the same for every copy of one hand.

    It leaves out the hole cards, since each player's copy shows different ones.
    """
    # A float is quicker to hash than a new decimal.
    players = [(entrant.name, entrant.stack, float(entrant.stake)) for entrant in hand.entrants]
    return hash(
        (hand.id, hand.time, hand.table, hand.unit, hand.details, *players, *hand.boards[0])
    )
