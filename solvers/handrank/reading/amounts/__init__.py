"""Reading stacks, pots and prizes."""
