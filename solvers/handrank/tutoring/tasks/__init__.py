"""The kinds of task that a solver may be written for. No other code asks which one it has."""
