"""What hands and bets are worth, and playing for chips."""
