from handrank import Points, Ruleset


def singles(shape):
    """A pair cancels out, and a king is worth nothing."""
    odd = {rank for rank in shape.ranks if shape.ranks.count(rank) % 2}
    return sum(min(rank, 10) for rank in odd - {2, 13})


class Golf(Ruleset):
    """Four-card golf: the lowest score wins, and one card may be changed."""

    ranks, size, lowest_wins, most_discards = "A23456789TJQK", 4, True, 1
    points = (
        Points("singles", singles),
        Points("twos", lambda shape: -2 * shape.ranks.count(2)),
    )
    example = "Ann: Ah 2d Ks ?\nBo: 4c 4d 3h 2s"
