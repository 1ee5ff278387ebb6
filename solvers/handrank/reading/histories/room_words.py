"""Holds all the phrases of a PokerStars or GGPoker history. `rooms.py` says what they do to a hand.

    PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2025/03/07 20:00:00 ET     HEADER
    Table 'Shed' 6-max Seat #1 is the button                                      TABLE_LINE_START
    Seat 1: Ann ($200 in chips)                                                   SEAT_LINE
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

A hand's *title* is the part of its header between the hand's number and the date.
"""

import re
from decimal import Decimal
from functools import lru_cache

from handrank.reading.histories.fields import CURRENCY_BY_SIGN
from handrank.reading.histories.played_hand import ZERO, UnreadError

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}){1,5}(?:\.[0-9]{1,8})?|[0-9]{1,18}(?:\.[0-9]{1,8})?"
"""Matches `1,500.25` or `1500.25`."""
_SIGN = r"Rs\. ?|[A-Z]{0,2}[$€£¥₹\ufffd]|"
"""Matches a currency's sign such as `$` or `HK$`, a sign not saved as UTF-8, or nothing."""
_MONEY = rf"(?:{_SIGN})(?P<amount>{_NUMBER})"
_ALL_IN = rf"(?: and (?:is all-in|has reached the (?:(?:{_SIGN})(?:{_NUMBER}) )?cap))*"
"""Matches what may follow the amount of a bet: ` and is all-in`, ` and has reached the $60 cap`."""
_BET = _MONEY + _ALL_IN

# The lines at the top of a hand.

HEADER = re.compile(
    r"Poker(?:Stars(?: Zoom| Home)? (?:Game Hand|Hand|Game)|(?<!CoinPoker) Hand)"
    r" #(?P<id>[\w-]{1,40}):"
)
"""Matches `PokerStars Zoom Hand #1:`, or GGPoker's `Poker Hand #HD1:`."""
BEFORE_DATE = re.compile(" - [0-9]{4}/")
"""Finds the end of the title in a header."""
LAST_TIME = re.compile(r".*(?P<date>[0-9]{4}/[0-9]+/[0-9]+)[ -]+0?(?P<time>[0-9]+:[0-9:]+)")
"""Matches a header as far as its last time. The time in the player's own zone comes first, and the
room's comes last, so this one is the same in every player's copy of the hand."""
TABLE_LINE_START = "Table "
SEAT_LINE = re.compile(
    rf"Seat (?P<seat>[0-9]+): (?P<name>.+) \((?P<sign>{_SIGN})(?P<stack>{_NUMBER}) in chips"
)
CANCELLED = "Hand cancelled"

# The actions, which follow a player's name and a colon.

FOLD = "fold"
CHECK = "check"
CALL_OR_BET = "call or bet"
"""The action of calling or betting, whose amount is added to the player's bet."""
RAISE_TO = "raise to"
"""The action of raising, whose amount is the player's whole bet on this street."""
SMALL_BLIND = "small blind"
BIG_BLIND = "big blind"
BOTH_BLINDS = "both blinds"
STRADDLE = "straddle"
ANTE = "ante"
DEAD_BLIND = "dead blind"
DISCARD = "discard"
"""The action of drawing cards, or of standing pat."""
SHOW = "show"
HEDGE = "hedge"
"""The action of cashing out of an all-in, or insuring it. It has no amount of its own."""
HEDGE_PAYOUT = "hedge payout"
"""The action of receiving a cash-out or an insurance payment from the room."""
HEDGE_COST = "hedge cost"
"""The action of paying the room for a cash-out or for insurance."""
NO_EFFECT = "no effect"

_PHRASE_BY_ACTION = {
    FOLD: r"folds(?: \[.*\])?",
    CHECK: "checks",
    CALL_OR_BET: rf"(?:calls|bets|brings[- ]in for|posts button blind) {_BET}",
    RAISE_TO: rf"(?:raises(?: .{{1,30}})?|completes it) to {_BET}",
    SMALL_BLIND: rf"posts small blind {_BET}",
    BIG_BLIND: rf"posts big blind {_BET}",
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

# The other lines of the play.

STREET = re.compile(r"\*\*\* (?P<first_word>[\w-]++)[\w -]*+\*\*\* *+(?P<cards>\[.*\])?")
"""Matches `*** TURN *** [Js Ts 2c] [3d]`, or for a second run, `*** SECOND TURN *** ...`."""
FIRST_STREETS = ("*** HOLE CARDS", "*** DEALING HANDS", "*** 3rd STREET")
"""The streets that start no new round of betting, since the blinds above them are their bets."""
RUN_BY_WORD = {"FIRST": 0, "SECOND": 1, "THIRD": 2}
"""The index of each board, in a hand that is run more than once."""
DEALT = re.compile(r"Dealt to (?P<name>.+?)(?P<cards>(?: +\[(?:[2-9TJQKA][cdhs] ?)+\])*)")
"""Matches `Dealt to Ann [As Ks]`, or stud's `Dealt to Ann [As Ks 2c] [3d]`, or `Dealt to Bo`."""
RETURNED = re.compile(rf"Uncalled bet \({_MONEY}\) returned to (?P<name>.+)")
COLLECTED = re.compile(rf"(?P<name>.+) collected {_MONEY} from (?:main |side )?pot(?:-[0-9]+)?")
CASHED_OUT = re.compile(rf"(?P<name>.+) cashed out the hand for {_MONEY}(?: \|.*)?")
ROOM_CHIPS = re.compile(rf"Cash Drop to Pot : total {_MONEY}")
CHAT = ' said, "'
AFTER_NAME_WITHOUT_COLON = (" collected ", " cashed out ", " said, ")
"""What may follow a player's name at the start of a line that is no action."""
HARMLESS = re.compile(
    rf"{CHAT}|^Hand was run"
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
TOTAL_POT = re.compile(rf"Total pot {_MONEY}")
FEE = re.compile(rf"\| +(?P<kind>\w+) +{_MONEY}")
"""Finds each amount that the room took, on the total's line: `| Rake $1 | Jackpot $0.50`."""
TAX = "Tax"
"""The fee that may be listed without having been taken from the pot."""
SUMMARY_SEAT_START = "Seat "
SHOWN = re.compile(r"Seat (?P<seat>[0-9]+): .* (?:showed|mucked) +\[(?P<cards>[^\[\]]*)\]")
BOARD_LINE = re.compile(r"(?:(?P<run>FIRST|SECOND|THIRD) +)?Board *\[(?P<cards>[^\[\]]*)\]")
_KNOWN_SUMMARY_LINE = (
    r"[ \t]*+(?:Seat [0-9]+: (?!.* in chips)|Board|FIRST|SECOND|THIRD|Hand was run).*+"
)
_UNKNOWN_SUMMARY_LINE = r"[ \t]*+(?!Table|Total pot|Seat [0-9]|\*\*\*).++"
SUMMARY = re.compile(
    r"\*\*\* SUMMARY \*\*\*[ \t]*+(?P<line_end>\n\n?)"
    r"(?:[ \t]*+Total pot.*+)?"
    r"(?:(?P=line_end)?"
    rf"(?:{_KNOWN_SUMMARY_LINE}|{_UNKNOWN_SUMMARY_LINE}(?=(?P=line_end){_KNOWN_SUMMARY_LINE}))"
    r")*+"
)
"""Finds a hand's summary, to its last line. An unknown line is a part of the summary only if a
known line follows. An empty line ends the summary, unless the whole file is double-spaced."""


@lru_cache(1 << 15)  # A history repeats the same few thousand phrases.
def action_in(text: str) -> tuple[str | None, Decimal]:
    """Returns the action that follows a player's name and colon, and its amount or else 0.

    The action is None if the phrase isn't known.

    >>> action_in("raises $4 to $6 and is all-in")
    ('raise to', Decimal('6'))
    """
    for action, phrase in _PHRASE_BY_ACTION.items():
        match = re.fullmatch(phrase, text)
        if match:
            return action, amount_of(match.groupdict().get("amount", "0"))
    return None, ZERO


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
def unit_of(title: str, sign: str) -> str:
    """Returns what a hand's amounts are in, given its title and the sign before its stacks.

    >>> unit_of("Hold'em No Limit ($1/$2 CAD)", "$"), unit_of("Hold'em No Limit (10/20)", "")
    ('CAD', 'play money')
    """
    if "Tournament #" in title:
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
