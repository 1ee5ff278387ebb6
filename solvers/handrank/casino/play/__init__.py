"""The casino games that are neither machines nor table games: heads-up draw, and a lone hand."""
