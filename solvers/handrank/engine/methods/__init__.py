"""The ways to go through a job's deals. `engine/choose.py` chooses among them."""
