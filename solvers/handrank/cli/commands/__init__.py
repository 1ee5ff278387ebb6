"""Each command parses its arguments, calls a function of `api`, and prints the result."""
