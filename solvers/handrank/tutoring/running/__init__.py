"""This package runs someone's program, without letting it damage the user's files by accident.

Read `program.py` first: it prepares a program, and runs it on one input. `launching.py` tells from
a failed run whether the program wanted its input in another way. Each other file is a precaution:

- `folders.py` gives a program a temporary input file, or a whole copy of the user's folder.
- `copying.py` chooses the files of such a copy, and keeps answer keys out of it.
- `homes.py` gives a program a temporary home folder.
- `processes.py` kills a program together with its children, and limits its output.
- `stopping.py` makes sure that all of this is cleaned up after Ctrl-C.

None of it is a sandbox. A program runs with the user's rights.
"""
