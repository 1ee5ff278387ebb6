"""The value of a player's decisions, as a board is turned, by working back from the last."""
