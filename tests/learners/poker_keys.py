"""A right key by which to sort five cards: a category, and the different ranks that decide."""

RANKS = "23456789TJQKA"
HIGH, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)


def poker_key(cards):
    ranks = [RANKS.index(card[0]) for card in cards]
    order = sorted(set(ranks), key=lambda rank: (ranks.count(rank), rank), reverse=True)
    if order == [12, 3, 2, 1, 0]:
        order = [3, 2, 1, 0, -1]
    is_flush = len({card[1] for card in cards}) == 1
    if len(order) == 5 and order[0] - order[4] == 4:
        return STRAIGHT_FLUSH if is_flush else STRAIGHT, order[:1]
    by_groups = {5: HIGH, 7: PAIR, 9: TWO_PAIR, 11: TRIPS, 13: FULL_HOUSE, 17: QUADS}
    return FLUSH if is_flush else by_groups[sum(map(ranks.count, ranks))], order
