"""Cards, categories, the `Game` base class, and the evaluator that serves every game."""
