"""Games in which a player bets against the house."""
