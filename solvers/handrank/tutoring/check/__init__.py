"""Testing someone's program, and finding out why it fails."""
