"""The terms that write a set of two-card hands: `TT+`, `A5s-A2s`, `AKo!AsKh`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from handrank.cards.classes import pairs_by_class
from handrank.cards.deck import Cards
from handrank.deals import Combination
from handrank.reading.terms.any_term import term_of
from handrank.rules.game import Game

Hands = set[Combination]


def pair_terms(game: Game, groups: Sequence[Hands], gone: Cards) -> Iterator[list[str]]:
    """Yields the terms of each group. No hand, even an impossible one, is in those of two."""
    deck, taken = game.deck, Hands().union(*groups)
    left, classes = deck.without(gone), {it: set(each) for it, each in pairs_by_class(deck).items()}
    every = Hands().union(*classes.values())
    free = {hand for hand in every if any(hand.count(it) > left.count(it) for it in hand)}
    for hands in groups:
        allowed = hands | free
        options = dict(_spans(game, classes, allowed)) | dict(_with_stars(game, every))
        options = {text: has for text, has in options.items() if has <= allowed}
        for name, has in classes.items():
            if (
                has & hands
                and (missing := has - allowed)
                and missing.isdisjoint(taken)
                and name.isalnum()
            ):
                options[name + "".join(f"!{game.deck.word(it)}" for it in sorted(missing))] = (
                    has - missing
                )
        options |= {game.deck.word(hand): {hand} for hand in sorted(hands, reverse=True)}
        chosen = _cover(options, hands)
        free -= (used := Hands().union(*(options[it] for it in chosen)))
        taken |= used
        yield sorted(chosen, key=lambda it: _place_of(game, max(options[it] & hands)), reverse=True)


def _cover(options: dict[str, Hands], hands: Hands) -> list[str]:
    options, chosen, left = {it: has & hands for it, has in options.items()}, [], set(hands)
    useful = list(options)
    while useful := [each for each in useful if not left.isdisjoint(options[each])]:
        chosen.append(max(useful, key=lambda it: len(options[it] & left) / (len(it) + 1)))
        left -= options[chosen[-1]]
    for each in sorted(chosen, key=len, reverse=True):
        if options[each] <= Hands().union(*(options[it] for it in chosen if it != each)):
            chosen.remove(each)
    return chosen


def _spans(game: Game, classes: dict[str, Hands], allowed: Hands) -> Iterator[tuple[str, Hands]]:
    """Yields each class, and each longest run of allowed ones."""
    ranks = sorted(game.deck.rank_code, key=game.deck.rank_code.__getitem__)[-2::-1]

    def hands_of(name: str) -> Hands:
        return classes.get(name) or classes.get(name + "s", set()) | classes.get(name + "o", set())

    rows = [([label * 2 for label in ranks], True)]
    for kind in "", "s", "o":
        for place, top in enumerate(ranks):
            rows.append(([top + label + kind for label in ranks[place + 1 :]], True))
            rows.append(
                ([a + b + kind for a, b in zip(ranks, ranks[place + 1 :], strict=False)], False)
            )
    for names, takes_plus in rows:
        for fits, each in groupby(names, lambda it: set() < hands_of(it) <= allowed):
            if fits and (run := list(each)):
                yield from ((name, hands_of(name)) for name in run)
                is_top = takes_plus and run[0] == names[0]
                text = f"{run[-1]}+" if is_top else f"{run[0]}-{run[-1]}"
                yield from [(text, Hands().union(*map(hands_of, run)))] if run[1:] else ()


def _with_stars(game: Game, every: Hands) -> Iterator[tuple[str, Hands]]:
    deck = game.deck
    texts = [f"{label}{rest}" for label in deck.ranks for rest in ("*", "x", "xs", "xo")]
    texts += [f"*{suit}*{suit}" for suit in deck.suits]
    texts += [f"{label}{suit}*" for label in deck.ranks for suit in deck.suits]
    yield "random", every
    yield from ((text, set(term_of(game, text, 2).hands)) for text in texts)


def _place_of(game: Game, hand: Combination) -> tuple[object, ...]:
    """Pairs go first, and then the others by their ranks."""
    high, low = map(game.deck.rank_of, hand)
    return high == low, high, low, hand
