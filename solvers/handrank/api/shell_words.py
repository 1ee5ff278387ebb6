"""The reader's functions that the command needs, to put together a list that a shell has split."""

from handrank.reading.split_lists import (
    SplitList,
    count_linked_by_commas,
    count_more_amounts,
    count_more_cards,
    count_more_digits,
    joined_at_commas,
    refuse_split_seat,
)

__all__ = [
    "SplitList",
    "count_linked_by_commas",
    "count_more_amounts",
    "count_more_cards",
    "count_more_digits",
    "joined_at_commas",
    "refuse_split_seat",
]
