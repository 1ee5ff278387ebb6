"""The terms of an ante against a dealer, and the best way to play them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from handrank.cards.spelling import JOKER, name_of
from handrank.casino.edge_result import Edge, edge_in_words
from handrank.casino.paytables import Paytable, listed
from handrank.errors import counted
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.showing.blocks import Block, Paragraph, Question, Sentence
from handrank.showing.results import View


class DealerTerms(NamedTuple):
    """The `Ruleset` explains these. The payouts are to one."""

    needs: str
    shows: int
    raise_size: int
    raise_pays: Paytable
    bonus: Paytable

    def rules_in_words(self, game: Game) -> str:
        ranks = "-".join(name_of(label, game.deck.ranks) for label in self.needs)
        needs = f"with {ranks} {'low' if game.lowest_wins else 'high'}" if ranks else "always"
        cost = "the ante again" if self.raise_size == 1 else f"{self.raise_size} times the ante"
        shows = f"shows {counted(self.shows, 'card')}, and " if self.shows else ""
        return f"To play costs {cost}. The dealer {shows}qualifies {needs}."

    def paytables_in_words(self, game: Game) -> list[str]:
        """Returns a sentence for each that it has."""
        found = []
        if self.raise_pays:
            others = ", others 1" if len(self.raise_pays) < len(game.ladder) else ""
            found.append(
                f"A winning play bet pays, to one: {listed(game, self.raise_pays)}{others}."
            )
        if self.bonus:
            found.append(f"Ante bonus, to one: {listed(game, self.bonus)}.")
        return found


@dataclass
class Strategy(View[Edge]):
    game: Game
    terms: DealerTerms
    played: float
    """The share of the deals."""
    weakest: Hand | None
    exceptions: int
    """How many hands at least as strong as `weakest` are still folded, if only at times."""
    surest: Hand | None
    """The weakest hand from which on all are played."""

    def question(self, result: Edge) -> Question:
        given = [("Game", self.game.description), ("Terms", self.terms.rules_in_words(self.game))]
        return Question(f"The house edge of {self.game.name}", given)

    def blocks(self, result: Edge) -> Iterator[Block]:
        yield Sentence(f"House edge: {edge_in_words(result.edge, 'ante')}")
        yield Paragraph(f"Best strategy: {self._in_words()}.")
        if self.exceptions and not self.terms.shows:
            folded = counted(self.exceptions, "hand")
            yield Paragraph(f"Of those as strong, it folds {folded}: solve advise tells which.")
        for sentence in self.terms.paytables_in_words(self.game):
            yield Paragraph(sentence, is_list=True)
        yield Sentence(f"Exact: all {counted(result.deals, 'deal')}.")

    def _in_words(self) -> str:
        if not self.weakest or self.played == 1:
            return f"{'play' if self.played else 'fold'} every hand"
        weakest, share = self._ranks(self.weakest), f"That plays {self.played:.2%} of hands"
        if not (self.terms.shows and self.exceptions):
            return f"play {weakest} or better, and fold the rest. {share}"
        sure = f"play {self._ranks(self.surest)} or better, and " if self.surest else ""
        return (
            f"{sure}fold below {weakest}. Otherwise it depends on what the dealer shows: solve"
            f" advise tells. {share}"
        )

    def _ranks(self, hand: Hand) -> str:
        ranks = (it if it == JOKER and self.game.deck.jokers else it[0] for it in hand.best)
        return f"{'-'.join(ranks)} ({hand.category})"
