"""How large a rule's lookup tables may be. A rule past these limits is run as plain Python.

An *outline* is a hand's ranks and whether it is a flush. A *pattern* gives each card a suit. A
*question* is one call of the rule. docs/reference/plugins.md states the main limits for authors.
"""

MAX_WIDTH = 11
"""The most cards that one lookup may take."""

MAX_OUTLINES = 500_000
"""The most multisets of ranks that the cards which play may have."""

MAX_QUESTIONS = 4_500_000
"""The most questions about suits, or about the order dealt."""

MAX_SLOW_ORDERS = 400_000
"""The most orders of ranks, if the rule needs more than a cheap tiebreak to judge each order."""

MAX_PATTERNS = 1 << 16
"""The most patterns of one outline: eight cards in four suits. Compiled code gives them 16 bits."""

MAX_PATTERNS_IN_ALL = 1 << 27
"""The most patterns of all outlines together.

This exceeds `MAX_ENTRIES`, since outlines that have the same entry for every pattern share them.
"""

MAX_ENTRIES = 1 << 25
"""The most entries in a basic table, which is filled from the rule's own answers."""

MAX_DERIVED_ENTRIES = 1 << 22
"""The most entries in a lookup table that is built from the basic ones, only to be faster."""

BUILDING_TABLES = "building lookup tables from the rule"
"""What the progress bar says while the rule is being asked."""


class TooLargeError(Exception):
    """The lookup tables would take too long to fill, or too much memory."""
