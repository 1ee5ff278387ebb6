"""Finding what is wrong with someone else's solver, or missing from their tests."""
