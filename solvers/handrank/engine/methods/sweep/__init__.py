"""Counts two seats' deals by *sweeping*, which compares their hands without pairing them up.

A board then takes time as the sum of the two ranges' sizes, and not as their product. Read
`sweep_kernel.py` first, for the idea. `sweeper.py` applies it to every board of a spot, and
`known_sweeper.py` is a shortcut for a wide seat, such as an Omaha range, against one known hand.
"""
