"""Bets that can be played for chips, but have no house."""
