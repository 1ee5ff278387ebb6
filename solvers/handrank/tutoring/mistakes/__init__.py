"""A model solver, and the mistakes that it can make."""
