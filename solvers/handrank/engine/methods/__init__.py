"""The ways to go through a job's deals. `engine/planner.py` chooses among them."""
