"""Lookup tables, which hold a rule's answer for every kind of hand.

A rule is plain Python, and takes microseconds to judge one hand. But most hands are alike to it:
the 2,598,960 hands of five cards have only 7,462 *outlines* (their ranks, and whether they are a
flush), and poker's rule reads nothing else. So the rule is asked about each outline once, its
answers go into arrays, and compiled code looks hands up in those. Read the files in this order.

What a lookup table is:

1. `multisets.py` turns a hand's ranks into an index. A-A-K-7-2, in any order, is 6,034.
2. `numbering.py` turns the rule's answers into integers. "A pair, with the tiebreak
   (14, 14, 13, 7, 2)" becomes 4,093, since it beats 4,092 other strengths.
3. `strength_tables.py` describes the arrays, in which entry 6,034 is then 4,093.

How the *basic* tables are filled, which judge the cards that play (five, in poker):

4. `basic_tables.py` asks the rule about each outline. Its `lookup_of` is this folder's entry point.
   The rule is shown no suits, and is stopped if it reads any. So an answer that it does give holds
   for every hand with that outline, and no rule can make a lookup table wrong.
5. `suited_hands.py` takes the outlines at which the rule was stopped. They need an answer for each
   *pattern* of suits (`suit_patterns.py`), and five cards have 1,024 of those. `hidden_facts.py`
   gets them all from few questions, by showing the rule only the facts that it reads, with
   `stand_ins.py` in place of the others.
6. `orders.py` is for a rule that reads the order in which the cards were dealt.
7. `limits.py` says when to give up. Such a rule is run on each hand, as plain Python.

What is worked out from the basic tables, only to be faster:

8. `lifting.py` builds lookup tables that give the best five of seven cards in one step, and not 21.
9. `board_tables.py` builds lookup tables in which all the seats share the work on a board.
10. `symmetry.py` finds that the names of the suits don't matter, so that As Ks can stand for Ah Kh.

`disk_cache.py` stores a built-in game's lookup tables on disk. A plugin's are built in each
process.
"""
