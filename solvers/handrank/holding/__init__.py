"""Which cards to hold before a draw."""
