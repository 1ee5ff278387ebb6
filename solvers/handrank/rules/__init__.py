"""What an author writes (`Ruleset`), what it is compiled to (`Game`), and the plain evaluator."""
