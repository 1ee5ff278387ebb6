"""The output of two courses' exercises. Students compare it with `diff`, so change no byte."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import cast

from handrank.errors import InputError
from handrank.judging.reports import MatchupsReport, Report, TableReport, TablesReport
from handrank.judging.showdown import Showdown
from handrank.judging.survey import SIZE, course_ranking, survey
from handrank.judging.tables import Outcome
from handrank.rules.deck import RANK_NAMES, SUIT_NAMES, Cards
from handrank.rules.hand import Hand
from handrank.rules.ruleset import Ruleset

_LAB_SIZE, _ODD_SIZE = 3, 9


def render(report: Report, explain: bool) -> Iterator[str]:
    """A report that the courses have no form for is refused before any line is given."""
    match report:
        case TableReport(ruleset, outcome):
            hands = outcome.showdown.hands if outcome.showdown else ()
            if len(hands) == 1 and _is_poker(ruleset) and len(hands[0].cards) == _LAB_SIZE:
                return _three_cards(hands[0])
            return _table(outcome)
        case TablesReport(_, outcomes):
            return chain.from_iterable(map(_table, outcomes))
        case MatchupsReport(ruleset, showdowns) if _is_poker(ruleset) and ruleset.size == SIZE:
            if crowded := next((each for each in showdowns if len(each.hands) > 2), None):
                raise InputError(
                    f"line {crowded.table.line} has {len(crowded.hands)} hands;"
                    " --format course expects two in a matchup"
                )
            return chain.from_iterable(_matchup(ruleset, showdown) for showdown in showdowns)
    raise InputError(
        "--format course has no form for this input; expected a table, matchups of five-card"
        " poker hands, or one hand of three cards"
    )


def _is_poker(ruleset: Ruleset) -> bool:
    """As the courses know it: the usual cards, any of which may play, for one pot."""
    return bool(ruleset.suits) and ruleset.plays_any and not (ruleset.joker or ruleset.split_with)


def _table(outcome: Outcome) -> Iterator[str]:
    deals = outcome.equity.deals
    for index, hand in enumerate(outcome.equity.hands):
        yield f"Hand {index} won {hand.wins} / {deals} times ({100 * hand.wins / deals:.2f}%)"
    yield f"And there were {outcome.equity.ties} ties"


def _three_cards(hand: Hand) -> Iterator[str]:
    yield "Your three cards are:"
    for label, suit in map(tuple, hand.cards):
        rank = label if label.isdigit() else "10" if label == "T" else RANK_NAMES[label].title()
        yield f"{rank} of {SUIT_NAMES[suit].title()}"
    yield f"{hand.category.capitalize()}!"


def _matchup(ruleset: Ruleset, showdown: Showdown) -> Iterator[str]:
    for number, player in enumerate(showdown.table.players, 1):
        yield from (f"Hand {number}:", "--------")
        yield from _evaluation(ruleset, cast(Cards, player.cards + showdown.table.board))
    verdict = "Tie" if len(showdown.winners) > 1 else f"Hand {showdown.winners[0] + 1} wins!"
    yield from ("Comparison : ", "--------------", verdict, "============================")


def _evaluation(ruleset: Ruleset, cards: Cards) -> Iterator[str]:
    found = survey(cards)
    hand = Hand(ruleset, found.cards)
    values = [card[0].replace("T", "0") for card in hand.cards]
    yield _listed(hand.cards)
    if len(cards) == _ODD_SIZE:
        yield f"Warning: had has {_ODD_SIZE} cards (may behave oddly)"  # Misspelt by the course.
    yield f" - Flush in suit {found.flush_suit}" if found.flush_suit else " - No flush"
    for index, suited in found.straights.items():
        yield f" - Straight{' flush' * suited} at index {index}"
    yield (
        f" - The most of a kind is {found.most_of_a_kind} of a kind"
        f" (at index {found.most_at} / value {values[found.most_at]})"
    )
    if (pair := found.second_pair_at) is None:
        yield " - No secondary pair"
    else:
        yield f" - Secondary pair at index {pair} (value {values[pair]})"
    yield f" - evaluate_hand's ranking: {course_ranking(hand.category)}"
    yield f" - 5 cards used for hand: {_listed(hand.best)}"


def _listed(cards: Iterable[str]) -> str:
    return "".join(f"{card.replace('T', '0')} " for card in cards)
