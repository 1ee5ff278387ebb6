"""Holds all the phrases of the rooms' histories. `room_play.py` says what they do to a hand.

Most rooms follow PokerStars' layout, which is below. A `Room` says where one departs from it.

    PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2025/03/07 20:00:00 ET     Room.header
    Table 'Shed' 6-max Seat #1 is the button                                      TABLE_LINE_START
    Seat 1: Ann ($200 in chips)                                                   Room.seat_line
    Seat 2: Bo ($150 in chips)
    Ann: posts small blind $1                                                     an action
    Bo: posts big blind $2
    *** HOLE CARDS ***                                                            STREET
    Dealt to Ann [As Ks]                                                          DEALT
    Ann: raises $4 to $6
    Bo: folds
    Uncalled bet ($4) returned to Ann                                             RETURNED
    Ann collected $4 from pot                                                     COLLECTED
    *** SUMMARY ***                                                               SUMMARY
    Total pot $4 | Rake $0                                                        TOTAL_POT, FEE
    Seat 1: Ann (button) collected ($4)

A hand's *title* is its header up to the date, without the hand's number.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache

from handrank.reading.histories.fields import CURRENCY_BY_SIGN
from handrank.reading.histories.played_hand import BET, CALL, CHECK, FOLD, ZERO, UnreadError

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}){1,5}(?:\.[0-9]{1,8})?|[0-9]{1,18}(?:\.[0-9]{1,8})?"
"""Matches `1,500.25` or `1500.25`."""
_SIGN = r"Rs\. ?|[A-Z]{0,2}[$€£¥₹₮\ufffd]|"
"""Matches a currency's sign such as `$` or `HK$`, a sign not saved as UTF-8, or nothing."""
_SIGN_AFTER = r"[$€\ufffd]?"
_MONEY = rf"(?:{_SIGN})(?P<amount>{_NUMBER}){_SIGN_AFTER}"
_ALL_IN = rf"(?: and (?:is all-in|go all in|has reached the (?:(?:{_SIGN})(?:{_NUMBER}) )?cap))*"
"""Matches what may follow the amount of a bet: ` and is all-in`, ` and has reached the $60 cap`."""
_BET = _MONEY + _ALL_IN

# The lines at the top of a hand.

BEFORE_DATE = re.compile(r"(?: -|(?<=\))) [0-9]{4}[/-][0-9]")
"""Finds the end of the title in a header."""
LAST_TIME = re.compile(r".*[ \[(](?P<time>[0-9]{4}[/-][0-9]+[/-][0-9]+[ -]+[0-9]+:[0-9:]+)")
"""Matches a header as far as its last time. The time in the player's own zone comes first, and the
room's comes last, so this one is the same in every player's copy of the hand."""
_ONE_STAKE = rf"(?:{_SIGN})(?:{_NUMBER}){_SIGN_AFTER}"
_BLINDS_IN_TITLE = re.compile(rf"(?<![\w.,]){_ONE_STAKE}(?:/{_ONE_STAKE})+")
"""Finds `$1/$2`. There may be a third amount, such as an ante."""
TABLE_LINE_STARTS = ("Table ", "Table: ")
BUTTON = re.compile(r"Seat #(?P<seat>[0-9]+) is the button")
_SEAT_LINE = re.compile(
    rf"Seat (?P<seat>[0-9]+): (?P<name>.+) \((?P<sign>{_SIGN})(?P<stack>{_NUMBER}) in chips"
)
HERO = "Hero"
HERO_MARK = " [ME]"
CANCELLED = "Hand cancelled"

# The actions that follow a player's name. A fold, a check, a call and a bet are as in
# `played_hand.py`, and the amounts of the last two are added to the player's bet.

RAISE_TO = "raise to"
"""The action of raising, whose amount is the player's whole bet on this street."""
CALL_TO = "call to"
"""The action of calling, where its amount is the player's whole bet on this street."""
ALL_IN = "all in"
"""The action of adding the rest of a stack, which may be a call, a bet, a raise or a post."""
SMALL_BLIND = "small blind"
BIG_BLIND = "big blind"
BUTTON_BLIND = "button blind"
EXTRA_BLIND = "extra blind"
"""The action of posting a live bet out of the blinds' seats, as a newcomer or a bring-in does."""
BOTH_BLINDS = "both blinds"
MISSED_BLINDS = "missed blinds"
"""The action of posting a dead small blind, or if the amount is over a big blind, both blinds."""
STRADDLE = "straddle"
ANTE = "ante"
DEAD_BLIND = "dead blind"
POSTS = frozenset(
    [
        ANTE,
        SMALL_BLIND,
        BIG_BLIND,
        BUTTON_BLIND,
        EXTRA_BLIND,
        BOTH_BLINDS,
        MISSED_BLINDS,
        STRADDLE,
        DEAD_BLIND,
    ]
)
DISCARD = "discard"
"""The action of drawing cards, or of standing pat."""
SHOW = "show"
HEDGE = "hedge"
"""The action of cashing out of an all-in, or insuring it. It has no amount of its own."""
HEDGE_PAYOUT = "hedge payout"
"""The action of receiving a cash-out or an insurance payment from the room."""
HEDGE_COST = "hedge cost"
"""The action of paying the room for a cash-out or for insurance."""
DEALT_CARDS = "dealt cards"
RETURN = "return"
"""The action of taking back an uncalled bet."""
COLLECT = "collect"
NO_EFFECT = "no effect"

_STARS_PHRASES = {
    FOLD: r"folds(?: \[.*\])?",
    CHECK: "checks",
    CALL: rf"calls {_BET}",
    BET: rf"bets {_BET}",
    RAISE_TO: rf"(?:raises(?: .{{1,30}})?|completes it) to {_BET}",
    SMALL_BLIND: rf"posts small blind {_BET}",
    BIG_BLIND: rf"posts big blind {_BET}",
    BUTTON_BLIND: rf"posts button blind {_BET}",
    EXTRA_BLIND: rf"brings[- ]in for {_BET}",
    BOTH_BLINDS: rf"posts small & big blinds {_BET}",
    STRADDLE: rf"(?:posts )?straddles? {_BET}",
    ANTE: rf"posts (?:the )?ante {_BET}",
    DEAD_BLIND: rf"posts (?:missed|dead) blind {_BET}",
    DISCARD: r"(?:discards [0-9] cards?|stands pat)(?:(?: on)? \[.*\])?",
    SHOW: r"(?:shows|mucks) \[.*",
    HEDGE: r"Chooses to EV Cashout|get an all-in insurance .*",
    HEDGE_PAYOUT: (
        rf"(?:Receives Cashout|(?:get|receive)s? .{{0,20}} of all-in insurance) \({_MONEY}\)"
    ),
    HEDGE_COST: rf"(?:Pays Cashout Risk|pays? premium of all-in insurance) \({_MONEY}\)",
    NO_EFFECT: r"(?:doesn't|does not) show hand|mucks(?: hand)?|is sitting out|sits out",
}


@dataclass(frozen=True, eq=False)
class Room:
    """How one room writes a hand. The defaults are PokerStars'."""

    header: str
    """A pattern for the start of a hand's first line, up to the `#` before its number."""
    phrases: Mapping[str, str]
    """A pattern for each action. Letter case doesn't count."""
    seat_line: re.Pattern[str] = _SEAT_LINE
    after_name: str = ": "
    """What stands between a player's name and an action."""
    is_anonymous: bool = False
    """Whether the opponents get new names in each hand."""
    may_omit_total: bool = False
    """Whether a finished hand's summary may have no total pot."""
    is_total_after_rake: bool = False
    lists_ante_first: bool = False
    """Whether a title gives any ante before the blinds, as in `25/100/200`."""
    lost_sign: str = ""
    """The sign of the room's own currency, for a file that was not saved as UTF-8."""


STARS = Room(
    header=(
        r"Poker(?:Stars(?: Zoom| Home)? (?:Game Hand|Hand|Game)| Hand) (?=#[\w-]{1,40}:)"
        # Any other name will do, as in `PokerBros Hand #`, if the layout goes on as it should.
        r"|(?<!\S)(?!\S*Poker(?:Stars| Hand))[\w.]{2,20}(?: Poker)? Hand "
        r"(?=#.* [0-9]{4}/.*\n\s*Table ')"
    ),
    phrases=_STARS_PHRASES,
)
"""PokerStars; and GGPoker, whose header is `Poker Hand #HD1:`; and whoever imitates them."""

COINPOKER = Room(
    header="CoinPoker Hand ",
    phrases=_STARS_PHRASES
    | {
        ALL_IN: f"ALLIN {_MONEY}",
        RETURN: f"RETURN {_MONEY}",
        EXTRA_BLIND: f"(?:posts auto big blind|AUTOBB) {_BET}",
    },
    is_anonymous=True,
)

WINAMAX = Room(
    header=r"Winamax Poker - .{1,300}? - HandId: ",
    phrases=_STARS_PHRASES
    | {
        EXTRA_BLIND: f"(?:posts big blind|brings in) {_BET}(?: out of position)?{_ALL_IN}",
        MISSED_BLINDS: f"posts small blind {_BET} out of position{_ALL_IN}",
        COLLECT: f"collected {_MONEY} from (?:main |side )?pot(?: [0-9]+)?",
        NO_EFFECT: "denies (?:small|big) blind|mucks",
    },
    seat_line=re.compile(
        rf"Seat (?P<seat>[0-9]+): (?P<name>.+) \((?P<stack>{_NUMBER})(?P<sign>{_SIGN_AFTER})"
        r"(?:, [^()]* bounty)?\)$"
    ),
    after_name=" ",
    is_total_after_rake=True,
    lists_ante_first=True,
    lost_sign="€",
)

_REASON = r" ?(?:\([a-z -]*\))?"
"""Matches any reason for an action, as in `Folds (timeout)` and `All-in(raise)`."""
IGNITION = Room(
    header=r"(?:Ignition|Bovada|Bodog(?:\.com|\.eu| UK| Canada|88)?) Hand ",
    phrases={
        FOLD: rf"Folds?{_REASON}(?: ?& shows \[.*\])?",
        CHECK: f"Checks?{_REASON}",
        CALL: f"Calls?{_REASON} {_MONEY}",
        BET: f"Bets?{_REASON} {_MONEY}",
        RAISE_TO: f"(?:Raises?|All-in){_REASON} .{{1,30}} to {_MONEY}",
        ALL_IN: f"(?:Raises?|All-in){_REASON} {_MONEY}",
        SMALL_BLIND: f"(?:Ante/)?Small blind {_MONEY}",
        BIG_BLIND: f"Big blind(?:/Bring in)? {_MONEY}",
        EXTRA_BLIND: f"Posts chip {_MONEY}",
        BOTH_BLINDS: f"Posts dead chip {_MONEY}",
        ANTE: f"Ante chip {_MONEY}",
        DEALT_CARDS: r"Card dealt to a spot \[.*\]",
        RETURN: f"Return uncalled portion of bet {_MONEY}",
        COLLECT: f"Hand result(?:-Side pot)? {_MONEY}",
        # A showdown gives the best five cards. The hole cards are all known from the deal.
        NO_EFFECT: (
            "(?:Showdown|Mucks|Does not show|Set dealer|Draw for dealer|Ranking|Prize|Bounty"
            "|Table (?:deposit|enter|leave)|Seat (?:sit|stand|re-join)|Sit ?out|Re-?join|Stand"
            "|Re-?buy|Add-?on|Enter|Leave|Disconnect|Reconnect).*"
        ),
    },
    after_name=" : ",
    is_anonymous=True,
    may_omit_total=True,
)

POKERNOW = Room(
    header="-- starting hand ",
    phrases={
        FOLD: "folds",
        CHECK: "checks",
        ANTE: rf"(?:posts an ante of|(?:posts a bet of|calls)(?=.*\(bomb pot)) {_MONEY}.*",
        CALL_TO: f"calls (?:with )?{_BET}",
        BET: f"bets {_BET}",
        RAISE_TO: f"raises to {_BET}",
        SMALL_BLIND: f"posts a small blind of {_BET}",
        BIG_BLIND: f"posts a big blind of {_BET}",
        EXTRA_BLIND: f"posts a miss(?:ed|ing) big blind of {_BET}",
        DEAD_BLIND: f"posts a miss(?:ed|ing) small blind of {_BET}",
        STRADDLE: f"posts a straddle of {_BET}",
        SHOW: "shows a .*",
        COLLECT: f"(?:collected(?=.* from pot)|gained|wins) {_MONEY}(?: from pot)?(?: with .*)?",
        NO_EFFECT: ".*run it twice.*|(?:paid|collected) .* bounty.*",
    },
    after_name=" ",
)
"""PokerNow, whose logs are CSV. Only its actions are here, and `pokernow.py` has the rest."""

ROOMS = (COINPOKER, WINAMAX, IGNITION, STARS)
"""The rooms that write text, in the order in which to try their headers."""
HEADER = re.compile(
    "(?:" + "|".join(f"({room.header})" for room in ROOMS) + r")#(?P<id>[\w-]{1,40})[: ]"
)
"""Matches any room's header, as far as the hand's number. It has a group for each of `ROOMS`."""

# The other lines of the play.

STREET = re.compile(r"\*\*\* (?P<first_word>[\w-]++)[\w /-]*+\*\*\* *+(?P<cards>\[.*\])?")
"""Matches `*** TURN *** [Js Ts 2c] [3d]`, or for a second run, `*** SECOND TURN *** ...`."""
FIRST_STREETS = ("*** HOLE CARDS", "*** DEALING HANDS", "*** 3rd STREET", "*** PRE-FLOP")
"""The streets that start no new round of betting, since the blinds above them are their bets."""
RUN_BY_WORD = {"FIRST": 0, "SECOND": 1, "THIRD": 2}
"""The index of each board, in a hand that is run more than once."""
DEALT = re.compile(r"Dealt to (?P<name>.+?)(?P<cards>(?: +\[(?:[2-9TJQKA][cdhs] ?)+\])*)")
"""Matches `Dealt to Ann [As Ks]`, or stud's `Dealt to Ann [As Ks 2c] [3d]`, or `Dealt to Bo`."""
RETURNED = re.compile(rf"Uncalled bet \({_MONEY}\) returned to (?P<name>.+)")
COLLECTED = re.compile(rf"(?P<name>.+) collected {_MONEY} from (?:main |side )?pot(?:-[0-9]+)?")
CASHED_OUT = re.compile(rf"(?P<name>.+) cashed out the hand for {_MONEY}(?: \|.*)?")
ROOM_CHIPS = re.compile(rf"(?:Cash Drop|Hold-up|Escape) to Pot ?: (?:total )?{_MONEY}")
SPLASH = re.compile(rf"(?:MEGA )?SPLASH dropped {_MONEY}")
"""Matches chips that the room adds to the pot, and then leaves out of what the winners collect."""
ANY_ANTE = re.compile("Ante chip|posts (?:the )?ante")
CHAT = ' said, "'
AFTER_NAME_WITHOUT_COLON = (" collected ", " cashed out ", " said, ")
"""What may follow a player's name at the start of a line that is no action."""
HARMLESS = re.compile(
    rf"{CHAT}|^Hand was run|^Game ended|^Table Info:"
    r"| (?:joins|leaves|was removed from) the table| will be allowed to play"
    r"| (?:is (?:dis)?connected|has returned|has timed out|is sitting out|sits out)\b[a-z ]*$"
    r"| (?:finished|wins) the tournament| (?:re-buys|takes the add-on) and receives"
    r"| wins .*(?:for (?:eliminating|splitting the elimination)|entry|ticket)"
    r"| split the .*bounty for eliminating "
    r"|^(?:No low hand qualified|The deck is reshuffled|Betting is capped|Pair on board)"
)
"""Finds a phrase which shows that its line moves no chips in the hand, such as chat or a bounty."""

# The summary, which ends a hand.

SUMMARY_HEADING = "*** SUMMARY ***"
TOTAL_POT = re.compile(rf"Total [Pp]ot:? ?\(?{_MONEY}(?P<is_rounded>[kM]\b)?")
NO_RAKE = "| No rake"
FEE = re.compile(rf"\| +(?P<kind>\w+)(?: Fee)?:? +\(?{_MONEY}")
"""Finds each amount that the room took, on the total's line: `| Rake $1 | Jackpot $0.50`."""
TAX = "Tax"
"""The fee that may be listed without having been taken from the pot."""
SUMMARY_SEAT_STARTS = ("Seat ", "Seat+")
SHOWN = re.compile(r"Seat (?P<seat>[0-9]+): .* (?:showed|mucked) +\[(?P<cards>[^\[\]]*)\]")
BOARD_LINE = re.compile(r"(?:(?P<run>FIRST|SECOND|THIRD) +)?Board:? *\[(?P<cards>[^\[\]]*)\]")
_KNOWN_SUMMARY_LINE = (
    r"[ \t]*+(?:Seat[ +][0-9]+: (?!.* in chips)|Board|FIRST|SECOND|THIRD"
    r"|Hand was run|Game ended).*+"
)
_UNKNOWN_SUMMARY_LINE = r"[ \t]*+(?!Table|Total [Pp]ot|Seat [0-9]|\*\*\*).++"
SUMMARY = re.compile(
    r"\*\*\* SUMMARY \*\*\*[ \t]*+(?P<line_end>\n\n?)"
    r"(?:[ \t]*+Total [Pp]ot.*+)?"
    r"(?:(?P=line_end)?"
    rf"(?:{_KNOWN_SUMMARY_LINE}|{_UNKNOWN_SUMMARY_LINE}(?=(?P=line_end){_KNOWN_SUMMARY_LINE}))"
    r")*+"
)
"""Finds a hand's summary, to its last line. An unknown line is a part of the summary only if a
known line follows. An empty line ends the summary, unless the whole file is double-spaced."""


@lru_cache(1 << 15)  # A history repeats the same few thousand phrases.
def action_in(room: Room, text: str) -> tuple[str | None, Decimal]:
    """Returns the action that follows a player's name, and its amount or else 0.

    The action is None if the phrase isn't known.

    >>> action_in(STARS, "raises $4 to $6 and is all-in")
    ('raise to', Decimal('6'))
    """
    for action, phrase in _compiled_phrases(room):
        match = phrase.fullmatch(text)
        if match:
            return action, amount_of(match.groupdict().get("amount", "0"))
    return None, ZERO


@cache
def _compiled_phrases(room: Room) -> list[tuple[str, re.Pattern[str]]]:
    return [(action, re.compile(phrase, re.IGNORECASE)) for action, phrase in room.phrases.items()]


@lru_cache(1 << 15)
def amount_of(number: str) -> Decimal:
    """Returns the value of a number such as `1,500.25`."""
    return Decimal(number.replace(",", ""))


def cards_in(text: str) -> list[str]:
    """Returns the cards in a line's brackets, which must be side by side.

    >>> cards_in("*** TURN *** [Js Ts 2c] [3d]")
    ['Js', 'Ts', '2c', '3d']
    """
    inside = text[text.find("[") + 1 : text.rfind("]")]
    return inside.replace("]", " ").replace("[", " ").split()


@lru_cache(1024)
def big_blind_in(room: Room, title: str) -> Decimal:
    """Returns the big blind that a title gives, or else 0. A limit game's title gives its two bets.

    >>> print(big_blind_in(STARS, "Omaha Pot Limit ($1/$2)"), big_blind_in(STARS, "Limit ($1/$2)"))
    2 1
    """
    stakes = _BLINDS_IN_TITLE.findall(title)
    if not stakes:
        return ZERO
    amounts = re.findall(_NUMBER, stakes[-1])
    larger = amount_of(amounts[-1] if room.lists_ante_first else amounts[1])
    is_fixed_limit = re.search("(?i)(?<!no )(?<!pot )limit", title)
    return larger / 2 if is_fixed_limit else larger


@lru_cache(1024)
def unit_of(title: str, sign: str) -> str:
    """Returns what a hand's amounts are in, given its title and the sign of its stacks.

    >>> unit_of("Hold'em No Limit ($1/$2 CAD)", "$"), unit_of("Hold'em No Limit (10/20)", "")
    ('CAD', 'play money')
    """
    if "Tournament #" in title or 'Tournament "' in title:
        return "chips"
    if not sign:
        return "play money"
    # A code in the title comes before the sign, since several currencies are written with `$`.
    code_after_blinds = re.search(r"[0-9-] +(?P<code>[A-Z]{3})\)", title)
    if code_after_blinds:
        return code_after_blinds["code"]
    currency = CURRENCY_BY_SIGN.get(sign.strip())
    if currency is None:
        raise UnreadError(
            "its currency can't be told; expected $, € or £, in a file saved as UTF-8"
        )
    return currency
