"""What a card and a deck are. No other folder knows how many ranks, suits or copies there are."""
