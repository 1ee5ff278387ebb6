"""From a layout to a plain result: totals for bids, places for known hands, else equities."""
