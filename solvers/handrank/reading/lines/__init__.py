"""Reading one line: from words to tokens, and from tokens to entries."""
