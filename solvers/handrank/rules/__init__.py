"""Cards, categories, the `Ruleset` base class, and the evaluator that serves every ruleset."""
