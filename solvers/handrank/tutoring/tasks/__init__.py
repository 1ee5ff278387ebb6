"""Describes each kind of program that the tutor can test: what it is given, and what it prints.

Each kind is a subclass of `Task`, and the rest of the tutor never asks which one it has. Read
`task.py` first.

- `bids_task.py`: total a file of bids, as in Camel Cards.
- `matchups_task.py`: say who wins each matchup, as in a course's exercise.
- `euler_task.py`: count the matchups that the first hand wins, as in Project Euler 54.
- `layouts.py`: chooses among those three.
- `users_file.py`: reads a user's own file, as a task and its items.
- `writing.py`: turns items into the bytes that a program is given.
"""
