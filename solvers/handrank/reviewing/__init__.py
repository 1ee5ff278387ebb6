"""Reviewing hand histories: who won, who should have, and how lucky each player was."""
