"""This module lists the English words that mean something to the reader, all in lower case.

It also names the *roles*. A role says what some cards or numbers on a line are: a player's hand,
the board, the dead cards, a bid, the pot, and so on.
"""

from handrank.reading.cards import RANK_BY_NAME


def _set_of(words: str) -> set[str]:
    return set(words.split())


# The roles.

HAND = "hand"
SEAT = "seat"
"""The role of a hand in a column such as `hero` or `villain`, which makes its row a matchup."""
BID = "bid"
DEAD = "dead"

BOARD = "board"
FLOP = "flop"
TURN = "turn"
RIVER = "river"
RUNOUT = "runout"
BOARD_ORDER = (BOARD, FLOP, TURN, RIVER, RUNOUT)
"""The roles of the board's cards, in the order in which they are joined to make one board."""

STACKS = "stacks"
POT = "pot"
POSTED = "posted"
CALL = "call"
PRIZES = "prizes"
STAKES = (STACKS, POT, POSTED, CALL, PRIZES)
"""The roles of amounts. What is read with such a role has no cards, only the amounts' text."""


# Words in a label, which is the text before some cards.

FOLDS = _set_of("fold folds folded muck mucks mucked")
"""Words that make a player's cards dead: `Cy folds`."""
ROLE_BY_WORD = {
    **{role: role for role in BOARD_ORDER},
    **dict.fromkeys(_set_of("boards community common shared table"), BOARD),
    **dict.fromkeys(_set_of("dead burnt burned burn discard discards discarded") | FOLDS, DEAD),
    **dict.fromkeys(_set_of("exposed flashed removed excluded blocker blockers"), DEAD),
}
STARTER_WORDS = _set_of("starter cut")
"""Words for a board of one card. Beside any other word they are in a name, such as `Cut off`."""
FILLER_WORDS = _set_of(
    """the a card cards hand hands is are was were so far on after and by final current full known
    comes came come down falls runs ran out reads shows showed brings brought dealt texture"""
)
"""Words that change nothing beside a word for a role: `The flop comes`, `Dead cards so far`."""
SENTENCE_WORDS = _set_of("of for with on to in and or but against than from")
"""Words that show the text before some cards to be a sentence, and not a name: `Equity of AsKs`."""
USUAL_PLAYER_NAME = (
    r"(?i)hero|villain ?[0-9]*|opponent|me|you"
    r"|(?:player|seat|p) ?#?[0-9]+"  # Player #1, Seat 4, P2
    r"|[sb]b|btn|bu|co|[hl]j|[em]p[0-9]?|utg[0-9]?"  # The positions: SB, HJ, MP2, UTG
)
"""Matches a usual name for a player, which is never taken for a title or a mistyped card."""


# Words for what a seat holds, or for what stands between seats.

RANDOM_SPELLINGS = _set_of("* random any any2 xx xxxx")
RANDOM_PHRASE = r"any (?:(?:two|2)(?: cards)?|hand|cards)|random (?:hand|cards)"
"""Matches `any two`, `any 2 cards` or `random hand`."""
NO_CARDS = _set_of("none - n/a")
"""Ways to say that there is no board, or that no card is dead: `Board: none`."""
VERSUS_WORDS = _set_of("v v. vs vs. versus")
QUALIFIERS = _set_of(
    """suited offsuit offsuited unsuited off top bottom best worst lowest highest weakest strongest
    not no non except excluding minus less without only plus above below over under least better
    worse pair pairs pocket broadway broadways connector connectors gapper gappers weak strong
    middle half some most all rainbow double single double-suited single-suited"""
)
"""Words that change the range beside them. In `except AA`, the first word must not be a name."""
HANDS_IN_WORDS = {name + ending for name in RANK_BY_NAME for ending in ("s", "es")}
HANDS_IN_WORDS |= _set_of("unknown anything")
"""Words such as `aces`, which describe a hand in a way that can't be read, or safely skipped."""
ENGLISH_LOOKALIKES = _set_of("a as ad ah at any random")
"""Words that are cards or terms, unless they are in a sentence: `As seen on TV`."""


# Words that say what a number is. Without them, `75` is the range seven-five and `99` is a pair.

AMOUNT_WORDS = _set_of(
    """pot pots stack stacks bet bets call calls raise raises raised posted posts prize prizes chips
    ante antes blind blinds straddle stake stakes rake payout payouts bankroll buyin bid wager size
    sizing amount price cost shove shoves jam jams allin effective behind spr ev total equity odds
    outs win wins tie ties players trials iterations samples seed score points"""
)
"""Words after which a number is an amount, and not a range: `Bet: 75`."""
_COULD_HEAD_A_RANGE = _set_of("blind call calls raise raises shove shoves jam jams allin")
FIGURE_HEADINGS = (AMOUNT_WORDS - _COULD_HEAD_A_RANGE) | _set_of(
    """age id no nr num number index row line rank place table round game count n
    day week month year date time minutes won lost losses net profit result eq chance probability
    prob percent pct share rate combos combinations played rating vpip pfr"""
)
"""Words in a column's heading which show that it holds numbers, so its `99` is not a pair."""
TITLE_WORDS = _set_of(
    """day problem exercise example question puzzle part level week lab test case round game deal
    spot page input homework assignment session euler aoc code chapter lesson quiz task table sheet
    unit tournament event episode version omaha stud razz holdem nl plo"""
)
"""Words after which a number or a letter only says which one is meant: `Day 22`, `Part A`."""
SEAT_WORDS = _set_of("player seat hand villain opponent")
"""Words after which a single letter or digit belongs to the name: `Player A`. In `Villain 22` the
number is a range, unless a colon follows it."""
