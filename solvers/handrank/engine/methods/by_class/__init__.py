"""Counting boards by classes that score alike: some 40,000, in place of 1.7 million boards.

`class_kernel.py` explains the idea, and `board_classes.py` lists the classes. `runout_counter.py`
runs the kernel on known seats, and `board_counter.py` on each way to deal seats that are not known.
"""
