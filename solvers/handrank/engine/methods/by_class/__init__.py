"""Counting boards by classes that score alike: some 40,000, in place of 1.7 million boards."""
