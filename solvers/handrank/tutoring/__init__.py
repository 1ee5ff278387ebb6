"""Finds what is wrong with someone else's solver, or what is missing from their tests.

All of it rests on a *model solver*, which can be given any known mistake and then answers as a
program with that mistake would. Read `mistakes/__init__.py` first, and then `tasks/task.py`.

These files and folders each serve a command:

- `diagnosis.py` (`diagnose`) finds the mistakes that give a wrong total for a user's file.
  `diagnosis_result.py` has its result.
- `audit.py` (`audit`) says which mistakes a test file would catch.
- `check/` (`check`) runs a program, shrinks an input that it fails on, and names its mistake.
- `classroom/` (`generate` and `grade`) makes an input for each student, and checks all their
  programs.

These folders are what they are built on:

- `mistakes/` has the model solver, and searches thousands of its variants at once.
- `inputs/` makes inputs on which every known mistake gives a wrong answer.
- `tasks/` has a class for each kind of program: what it is given, and what it should print.
- `running/` runs someone's program, in a folder of its own and with a time limit.
- `output/` finds the totals or verdicts in whatever a program prints.
- `other_questions.py` lists what a solver may be answering instead, such as the other part.
- `report_blocks.py` has the blocks that the commands' reports share.
"""
