"""The ways to go through deals. `engine/methods.py` chooses among them."""
