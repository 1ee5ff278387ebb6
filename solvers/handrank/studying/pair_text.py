"""This module chooses few terms to write a set of two-card combos: `TT+`, `A5s-A2s`, `AKo!AsKh`.

A *class* is a starting hand such as `AKs`. A combo is *spare* if the board or the dead cards make
it impossible, so that a term may include it or not. There are three steps:

1. List the *candidates*: the terms whose combos are all wanted or spare.
2. Take the candidate that covers the most remaining combos for its length, until none remain.
3. Drop any term that the later ones have made needless.

To write the aces, kings and queens, and every `AKs` but the clubs, the candidates include `AA`,
`KK`, `QQ`, `QQ+`, `AKs!AcKc` and each single combo. `QQ+` covers 18 combos with 4 characters, its
comma included, so it is taken first. `AKs!AcKc` then covers 3 with 9, which beats 1 with 5.

>>> handrank.narrow("holdem", "AA, KK, QQ, AsKs, AhKh, AdKd", "7h 5d 2c").range
'QQ+,AKs!AcKc'
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from handrank.cards.classes import pairs_by_class
from handrank.cards.deck import Cards, Deck
from handrank.cards.spelling import WILD
from handrank.deals import Combo
from handrank.reading.terms.any_term import term_of
from handrank.rules.game import Game

ComboSet = set[Combo]
CombosByTerm = dict[str, ComboSet]


def terms_for_pairs(
    game: Game, groups: Sequence[ComboSet], gone: Cards, as_chart: bool = False
) -> Iterator[list[str]]:
    """Yields the terms for each group of combos, given the cards that are `gone` from the deck.

    Each group will get a weight of its own, and a range that gives a combo two weights may be
    refused. So no combo, even an impossible one, is in the terms of two groups.

    `as_chart` keeps to the terms of a preflop chart, such as `22+` and `K5o+`, which every tool
    reads. The text is then longer.
    """
    deck = game.deck
    classes = {name: set(combos) for name, combos in pairs_by_class(deck).items()}
    every_combo = _union(classes.values())
    wildcard_terms = {"random": every_combo} | ({} if as_chart else _wildcard_terms(game))
    rows = list(_rows_of_classes(deck, as_chart))
    stock = deck.without(gone)
    spare = {combo for combo in every_combo if not _can_be_dealt(combo, stock)}
    claimed = _union(groups)  # These are the combos that some group wants, or has written.

    for wanted in groups:
        allowed = wanted | spare
        # Of candidates that are equally good, the earliest is taken.
        candidates = _class_terms(rows, classes, allowed)
        candidates |= {term: combos for term, combos in wildcard_terms.items() if combos <= allowed}
        candidates |= _classes_with_exceptions(deck, classes, wanted, allowed, claimed)
        candidates |= {deck.word(combo): {combo} for combo in sorted(wanted, reverse=True)}

        covers = {term: combos & wanted for term, combos in candidates.items()}
        terms = _without_needless_terms(_greedy_cover(covers, wanted), covers)
        yield sorted(terms, key=lambda term: _sort_key(deck, max(covers[term])), reverse=True)

        written = _union(candidates[term] for term in terms)
        spare -= written
        claimed |= written


def _can_be_dealt(combo: Combo, stock: Cards) -> bool:
    return all(combo.count(card) <= stock.count(card) for card in combo)


def _greedy_cover(covers: CombosByTerm, wanted: ComboSet) -> list[str]:
    """Returns terms that cover the wanted combos, each the best for its length when it was taken.

    `covers` has the wanted combos of each candidate term.
    """
    terms = []
    uncovered = set(wanted)

    def combos_per_character(term: str) -> float:
        return len(covers[term] & uncovered) / (len(term) + len(","))

    useful = list(covers)
    while uncovered:
        useful = [term for term in useful if not uncovered.isdisjoint(covers[term])]
        best = max(useful, key=combos_per_character)
        terms.append(best)
        uncovered -= covers[best]
    return terms


def _without_needless_terms(terms: list[str], covers: CombosByTerm) -> list[str]:
    """Drops each term whose combos are all in the other terms, trying the longest terms first."""
    kept = list(terms)
    for term in sorted(terms, key=len, reverse=True):
        if covers[term] <= _union(covers[other] for other in kept if other != term):
            kept.remove(term)
    return kept


class _ClassRow(NamedTuple):
    """Classes that follow one another, from the highest. Any run of them is a span: `A5s-A2s`."""

    names: list[str]
    takes_plus: bool
    """Whether a run from the top can be written with a plus: `AQs+` for `AKs-AQs`."""


def _class_terms(rows: list[_ClassRow], classes: CombosByTerm, allowed: ComboSet) -> CombosByTerm:
    """Returns a term for each class whose combos are all `allowed`, and for each span of those.

    A span, such as `99-66`, is as long as it can be. Each term comes with its combos.
    """

    def combos_of(name: str) -> ComboSet:
        """Returns the combos of a class, or for a name such as `AK`, of `AKs` and `AKo`."""
        if name in classes:
            return classes[name]
        return classes.get(name + "s", set()) | classes.get(name + "o", set())

    def is_allowed(name: str) -> bool:
        combos = combos_of(name)
        return bool(combos) and combos <= allowed

    terms: CombosByTerm = {}
    for row in rows:
        runs = [list(names) for allows, names in groupby(row.names, is_allowed) if allows]
        for run in runs:
            terms |= {name: combos_of(name) for name in run}
            if len(run) > 1:
                terms[_span_text(run, row)] = _union(combos_of(name) for name in run)
    return terms


def _rows_of_classes(deck: Deck, as_chart: bool) -> Iterator[_ClassRow]:
    """Yields the rows along which a span may run.

    They are the pairs; the classes with one top card (`AKs, AQs, AJs`); and the classes with one
    gap (`AKs, KQs, QJs`). The last kind takes no plus, since tools disagree on what that means.
    A chart has none of that kind, and keeps its suited and offsuit hands apart.
    """
    labels = [label for label in deck.rank_code if label != WILD]
    ranks = sorted(labels, key=lambda label: deck.rank_code[label], reverse=True)
    yield _ClassRow([rank + rank for rank in ranks], takes_plus=True)
    for suffix in ("s", "o") if as_chart else ("", "s", "o"):
        for index, top in enumerate(ranks):
            lower_ranks = ranks[index + 1 :]
            yield _ClassRow([top + kicker + suffix for kicker in lower_ranks], takes_plus=True)
            if not as_chart:
                with_this_gap = zip(ranks, lower_ranks, strict=False)
                names = [high + low + suffix for high, low in with_this_gap]
                yield _ClassRow(names, takes_plus=False)


def _span_text(run: list[str], row: _ClassRow) -> str:
    """Returns the term for a run of classes in a row: `TT+` or `99-66`."""
    if row.takes_plus and run[0] == row.names[0]:
        return f"{run[-1]}+"
    return f"{run[0]}-{run[-1]}"


def _wildcard_terms(game: Game) -> CombosByTerm:
    """Returns every term like `A*`, `Ax`, `Axs`, `Axo`, `*h*h` and `Ah*`, with its combos."""
    deck = game.deck
    terms = [rank + other for rank in deck.ranks for other in ("*", "x", "xs", "xo")]
    terms += [f"*{suit}*{suit}" for suit in deck.suits]
    terms += [f"{rank}{suit}*" for rank in deck.ranks for suit in deck.suits]
    return {term: set(term_of(game, term, size=2).hands) for term in terms}


def _classes_with_exceptions(
    deck: Deck, classes: CombosByTerm, wanted: ComboSet, allowed: ComboSet, claimed: ComboSet
) -> CombosByTerm:
    """Returns a term such as `AKs!AcKc` for each class that is wanted only in part.

    The exceptions are the class's combos that are not `allowed`. A class is passed over if any of
    them is `claimed` by a group of another weight.
    """
    terms = {}
    for name, combos in classes.items():
        exceptions = combos - allowed
        if combos & wanted and exceptions and exceptions.isdisjoint(claimed):
            term = "!".join([name, *(deck.word(combo) for combo in sorted(exceptions))])
            terms[term] = combos - exceptions
    return terms


def _sort_key(deck: Deck, combo: Combo) -> tuple[object, ...]:
    """Returns a key that orders terms by their best combos: pairs highest, and then by rank."""
    high, low = (deck.rank_of(card) for card in combo)
    return high == low, high, low, combo


def _union(sets: Iterable[ComboSet]) -> ComboSet:
    return ComboSet().union(*sets)
