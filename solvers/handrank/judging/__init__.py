"""From a layout to a result: totals for bids, places for known hands, and otherwise equities."""
