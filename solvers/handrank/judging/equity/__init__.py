"""Each hand's share of the pot in a spot, and how that is shown."""
