"""This package tests someone's program, and if the program fails, finds out why.

Take a program for part 2 of Camel Cards that counts J as a joker, but forgets that J is then the
weakest card in a tiebreak. This is what `solve check camel --seed 1 -- python day7.py` does.

1. `starting.py` runs it on a first input of 1,000 bids. It prints one number, which is taken for a
   wrong total of part 2. Other line ends change nothing, so the form of the input is not to blame.
   A `Trial` (`trial.py`) makes these runs and all later ones, and remembers their answers.
2. `examination.py` would go on through the other inputs, until every part had failed or passed.
   It hands the failure to `explaining.py`, which directs the remaining steps.
3. `shrinking.py` runs the program on ever fewer of those lines, and ends with two: `TTTTA 409` and
   `JT99J 936`. Both are four of a kind, and the total should be 1754, but the program prints 2281.
4. `beliefs.py` interviews the program. Its totals for 22222, 33333 and so on, with J2222 for the
   joker, show the order that it gives the ranks: J is above T. So far that is only a guess.
5. `naming.py` tries a model solver for each known mistake, and one for the guessed order, against
   every answer so far. `joker-keeps-value` and `card-order` fit, and they also predict the answers
   to some *direct questions*: inputs of just two hands, on which the mistake matters.
6. `result.py` reports the two lines, the belief "It ranks J above T", and those two mistakes.

Read `examination.py` first. All the files use these terms:

- A *task* (`tasks/task.py`) is what a program is meant to do, such as totalling bids. It makes the
  inputs, finds the answer in the program's output, and knows the right answer.
- An *item* is what one line of an input holds: a bid, or a matchup.
- A *writing* (`tasks/writing.py`) is how items are turned into bytes: the line ends, and so on.
"""
