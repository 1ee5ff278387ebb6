"""How large a rule's lookup tables may be. A rule past these limits runs as plain Python."""

MAX_OUTLINES, MAX_QUESTIONS = 500_000, 4_500_000
MAX_SLOW_ORDERS = 400_000
"""The most questions for a rule that reads the order dealt, and not only in its tiebreak."""
MAX_PATTERNS, MAX_ENTRIES = 1 << 16, 1 << 25
MAX_PATTERNS_IN_ALL = 1 << 27
"""Outlines that have the same entry for each pattern share those, so these may be more."""
MAX_DERIVED_ENTRIES = 1 << 22
"""The most entries in a table that is built from the basic ones, only to be faster."""
MAX_WIDTH = 11
ASKING = "building lookup tables from the rule"


class TooLargeError(Exception):
    """The tables would take too long to fill, or too much memory."""
