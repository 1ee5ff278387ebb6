"""The `solve` command: arguments in, text out, and no game logic."""
