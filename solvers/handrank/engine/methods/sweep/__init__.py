"""Counting two seats, where each board costs their ranges' sizes added, not multiplied."""
