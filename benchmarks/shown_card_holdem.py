"""A plugin for the benchmark of a large table game."""

from handrank import UltimateHoldem


class ShownCardHoldem(UltimateHoldem):
    """Ultimate Texas Hold'em with one of the dealer's cards shown."""

    dealer_shows = 1
