"""Lookup tables of a rule's answers for every kind of hand. They are built in memory on first
use."""
