"""Reading a whole range, with its weights."""
