"""The main job of `solve`: from an input's layout to its result.

| input | result | where |
| --- | --- | --- |
| bids | the total winnings | `bids.py` |
| one spot | each hand's equity; and if every card is known, its place | `equity/`, `showdown/` |
| matchups of known cards | who won each | `matchups.py` |
| matchups with cards to come | the equities in each | `equity/many_spots.py` |
"""
