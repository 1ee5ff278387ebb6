"""Models the solvers that people write, with the mistakes that they make.

To explain a wrong answer, handrank gives a model solver each known mistake in turn, and sees which
of them give that answer. There are two kinds of mistake:

- A `Mistake` is written by hand, usually in a ruleset, and changes one step of the solver. An
  example is `no-wheel`, which never lets an ace play low.
- A `FamilyMember` belongs to a *family* of mistakes that any game has, and that differ only in a
  detail. The family `card-order` has a member for each of hundreds of wrong orders of the ranks.

Read the files in this order:

- `solver.py`: the model solver, and its steps.
- `readings.py`: how it picks a hand's best cards, and where a `Mistake` comes in.
- `tiebreaks.py`: any rule's tiebreak as a list of digits, for the families to change.
- `families.py`: the four families.
- `parsing_mistakes.py`: mistakes in reading a file, such as dropping its last line.
- `searching.py`: the answers of thousands of model solvers to one file, found with NumPy.
"""
