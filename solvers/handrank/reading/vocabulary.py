"""The English words that mean something to the reader. All are in lower case."""

from handrank.reading.cards import RANK_WORDS

# The roles of a line's entries. `SEAT` is a hand in a row that the header makes a matchup.
HAND, SEAT, BID, DEAD = "hand", "seat", "bid", "dead"
STACKS, POT, POSTED, CALL, PRIZES = STAKES = "stacks", "pot", "posted", "call", "prizes"
"""An entry with one of these roles has no cards. Its label is the text of its amounts."""
BOARD, FLOP, TURN, RIVER, RUNOUT = BOARD_ORDER = "board", "flop", "turn", "river", "runout"


def _set_of(words: str) -> set[str]:
    return set(words.split())


FOLDS = _set_of("fold folds folded muck mucks mucked")
ROLES = {
    **{role: role for role in BOARD_ORDER},
    **dict.fromkeys(_set_of("boards community common shared table"), BOARD),
    **dict.fromkeys(_set_of("dead burnt burned burn discard discards discarded") | FOLDS, DEAD),
    **dict.fromkeys(_set_of("exposed flashed removed excluded blocker blockers"), DEAD),
}
FILLERS = _set_of(
    """the a card cards hand hands is are was were so far on after and by final current full known
    comes came come down falls runs ran out reads shows showed brings brought dealt texture"""
)
"""Beside one of the `ROLES`, these change nothing: `The flop comes`, `Dead cards so far`."""
PLAYER = (
    r"(?i)hero|villain ?[0-9]*|opponent|me|you|(?:player|seat|p) ?#?[0-9]+"
    r"|[sb]b|btn|bu|co|[hl]j|[em]p[0-9]?|utg[0-9]?"
)
RANDOM_SPELLINGS = _set_of("* random any any2 xx xxxx")
RANDOM_PHRASE = r"any (?:(?:two|2)(?: cards)?|hand|cards)|random (?:hand|cards)"
NO_CARDS = _set_of("none - n/a")
VERSUS = _set_of("v v. vs vs. versus")
AMOUNTS = _set_of(
    """pot pots stack stacks bet bets call calls raise raises raised posted posts prize prizes chips
    ante antes blind blinds straddle stake stakes rake payout payouts bankroll buyin bid wager size
    sizing amount price cost shove shoves jam jams allin effective behind spr ev total equity odds
    outs win wins tie ties players trials iterations samples seed score points"""
)
"""A number after one of these is no range."""
_COULD_HEAD_A_RANGE = _set_of("blind call calls raise raises shove shoves jam jams allin")
FIGURE_HEADINGS = (AMOUNTS - _COULD_HEAD_A_RANGE) | _set_of(
    """age id no nr num number index row line rank place table round game count n
    day week month year date time minutes won lost losses net profit result eq chance probability
    prob percent pct share rate combos combinations played rating vpip pfr"""
)
"""A column with one of these words in its heading holds figures, so a `99` in it is no pair."""
QUALIFIERS = _set_of(
    """suited offsuit offsuited unsuited off top bottom best worst lowest highest weakest strongest
    not no non except excluding minus less without only plus above below over under least better
    worse pair pairs pocket broadway broadways connector connectors gapper gappers weak strong
    middle half some most all rainbow double single double-suited single-suited"""
)
"""Words that change the range beside them."""
COUNTED = _set_of(
    """day problem exercise example question puzzle part level week lab test case round game deal
    spot page input homework assignment session euler aoc code chapter lesson quiz task table sheet
    unit tournament event episode version omaha stud razz holdem nl plo"""
)
"""After one of these, a number or a letter only says which: `Day 22`."""
NUMBERED = _set_of("player seat hand villain opponent")
"""A letter or digit after one of these is part of the name too. In `Villain 22` the number is a
range, unless a colon follows."""
LINKS = _set_of("of for with on to in and or but against than from")
"""With one of these, the words before some cards are a sentence, and no name."""
RANKS_IN_WORDS = {f"{name}{ending}" for name in RANK_WORDS for ending in ("s", "es")}
RANKS_IN_WORDS |= _set_of("unknown anything")
"""Each describes a hand, though not in a way that can be read."""
ENGLISH = _set_of("a as ad ah at any random")
"""These are cards or terms, unless they are part of a sentence."""
