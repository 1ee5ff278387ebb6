"""This package reads one line of input, as people really type or paste it, into *entries*.

An entry is one thing that the line gives: a player's hand, the board, the dead cards or a bid. The
steps are those of a compiler. Here is one line of hold'em on its way through them:

>>> from handrank.reading.source import Line
>>> from handrank.registry import find
>>> holdem = find("holdem")
>>> line = Line("in.txt", 1, "1. **Ann**: As Ks vs QQ+; Board (pot 75): Js9s4d  # the flop")

First `tokens.py` cuts the line into *tokens*, and `words.py` gives each a kind. The list's number,
the emphasis and the comment are dropped.

>>> from handrank.reading.lines.tokens import text_of, tokens_of
>>> tokens = tokens_of(holdem, line)
>>> [(token.text, token.kind) for token in tokens]
[('Ann', 'name'), (':', 'sign'), ('As', 'cards'), ('Ks', 'cards'), ('vs', 'versus'),
 ('QQ+', 'term'), (';', 'sign'), ('Board', 'name'), ('(', 'sign'), ('pot', 'name'),
 ('75', 'number'), (')', 'sign'), (':', 'sign'), ('Js9s4d', 'cards')]

Next `clauses.py` groups the tokens into *clauses*. A clause has a *label*, which may be empty,
and a *body*. `labels.py` finds the *role* that the label gives to the body. A body with several
hands in it, such as `AsKs QdQc Js9s4d`, would now be cut up by `hand_splitting.py`.

    label             body      role
    Ann               As Ks     hand
                      QQ+       hand
    Board (pot 75)    Js9s4d    board

Last, `entries.py` reads each body. A range keeps its tokens, for `ranges/` to expand once the other
seats are known, and until then its cards are unknown.

>>> from handrank.reading.lines.entries import LineReader
>>> notes = []
>>> reader = LineReader(holdem, notify=notes.append)
>>> for entry in reader.entries(tokens):
...     print(entry.role, [entry.label, holdem.deck.write(entry.cards), text_of(entry.terms or [])])
hand ['Ann', 'As Ks', '']
hand ['', '? ?', 'QQ+']
board ['Board (pot 75)', 'Js 9s 4d', '']

Those steps make many guesses. The *ledger*, in `ledger.py`, keeps a wrong guess from losing a card
silently: every token but punctuation must be given a *fate*.

    Ann               a name, which the result prints
    As Ks Js9s4d      cards
    QQ+               a term of a range
    Board pot         marks, which only say what other tokens are
    75                named in a note, since it could be the range seven-five

>>> notes
["in.txt, line 1: ignored '75' in the label 'Board (pot 75)'"]

A token that is left without a fate is an error:

>>> reader.entries(tokens_of(holdem, Line("in.txt", 2, "Bo: Qd Qc Jx")))
Traceback (most recent call last):
handrank.errors.InputError: in.txt, line 2: 'Bo: Qd Qc Jx': 'Jx' is not a card of holdem; ...

Read `entries.py` first. The other files answer questions on the way. `bodies.py` tells a range
from cards, `separators.py` finds where a body could be cut, `bids.py` finds a hand's bid,
`prose.py` tells English from hands, and `titles.py` finds the lines that have no entry.
"""
