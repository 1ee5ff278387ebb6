"""Which cards to hold before a draw, or to keep of too many."""
