"""This folder looks inside the equities of a spot with a board, for three commands.

    study    studies.py     each seat's equity by combo and by next card, and what it has hit
    narrow   narrowing.py   the part of a range that fits some words, such as `top pair+`
    flops    flops.py       the equities on every flop

Read `studies.py` first. It gets its sums from `breaking_down.py`, and `study_result.py` shows them.
`combos.py` lists the hands that a seat may hold, `made_hands.py` says what each makes of the board,
and `features.py` finds its pairs and draws, which `vocabulary.py` names in players' words. `narrow`
picks among those with `filters.py`, and writes what is left with `range_text.py`. `flops` counts
them with `hits.py`.
"""
