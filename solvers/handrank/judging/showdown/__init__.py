"""Judging a spot whose cards are all known: the place of each hand."""
