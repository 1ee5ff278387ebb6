"""This package hands out inputs to a class, and grades the programs that come back.

For `generate`, read `generating.py`. It takes the students' names from `rosters.py`.

For `grade`, read `grading.py`, which runs the same examination as `check` on every program and
collects a `Grades` (`result.py`). Nobody says how to run each program, so that must be worked out:

- `submissions.py` copies a student's files, and guesses how the program takes its input.
- `source_files.py` tells a student's own files from those of classmates in the same folder.
- `building.py` finds the interpreter, or compiles the program from the files that `c_sources.py`
  or `java_sources.py` chooses.

Both commands write their files through `new_files.py`, which never overwrites any.
"""
