"""Handing out inputs to a class, and grading its programs."""
