"""This folder turns a user's text into bids, a spot or matchups, or into an error that says where.

Start at `arguments.py`. It takes a command's input along this path:

    source.py          bytes become numbered lines of plain text
    lines/             a line becomes *entries*: each hand, the board, the dead cards, or a bid
    files/             the entries of all the lines become bids, a spot or matchups
    legal.py           the entries of one spot are checked against the deck

These read the pieces of a line:

    cards.py           every spelling of a card
    terms/             one term of a range, such as `QQ+`
    ranges/            a whole range, with its weights
    amounts/           stacks, pots and prizes
    vocabulary.py      the English words that mean something in a line

That path is the *full reader*. It accepts text as people really write it, and is slow. Two quick
readers are tried before it. Each gives the answer that the full reader would, or leaves the text
to the full reader:

    clean.py           text that is written in the plainest way
    template.py        lines that differ from an earlier line only in their cards

The other files read input that is not a list of lines:

    library.py         the arguments of Python functions such as `equity`
    range_values.py    a range that Python gives as a list, as weights, or as a result
    spot_lists.py      the arguments of `equity_many`
    held_cards.py      the arguments of `advise`
    payouts.py         the text of a paytable
    row_names.py       the categories that a paytable's rows name
    tournaments.py     the arguments of `icm`
    answers.py         what a player types in `solve play`
    split_lists.py     lists that a shell has split into words
    histories/         poker rooms' hand histories, for `solve review`
"""
