"""Odds, edges and advice, as text."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from handrank.cards.spelling import JOKER
from handrank.cli.formats.charts import bar
from handrank.cli.formats.columns import columns
from handrank.cli.terminal import BOLD, BRIGHT_BLUE, GREEN, RED, WIDTH, printable, styled, wrapped
from handrank.errors import counted
from handrank.results import details_of
from handrank.rules.bets import has_draw
from handrank.rules.game import Game
from handrank.rules.hand import Hand
from handrank.rules.paytables import Paytable

if TYPE_CHECKING:  # These need NumPy, and `solve --help` imports this file.
    from handrank.casino.advice import Advice
    from handrank.casino.dealer_values import Edge
    from handrank.casino.machine_values import MachineEdge
    from handrank.casino.odds import Counts, Odds

_SUIT_COLOURS = {"c": [GREEN], "d": [BRIGHT_BLUE], "h": [RED]}


def odds_text(result: "Odds") -> Iterator[str]:
    game, halves, pays, seed = details_of(result)
    for title, odds in zip(["High", "Low"], halves, strict=False):
        yield from _odds_table(odds, title if game.second_half else "Category", pays)
        hands = counted(odds.total, "hand")
        if odds.exact:
            yield f"Exact: all {hands} of {_dealt(odds)}."
        else:
            yield f"Sampled: {hands}, seed {seed}. Margins are 95%, in points."
        yield from [""] * (odds is not halves[-1])
    if result.edge is not None:
        margin = "" if result.margin is None else f" ±{result.margin * 100:.4f}"
        title = "House edge with no draw" if has_draw(game) else "House edge"
        yield f"{title}: {result.edge:.4%}{margin} of the stake{_in_your_favour(result.edge)}."


def _odds_table(odds: "Counts", title: str, pays: Paytable | None) -> Iterator[str]:
    counts, most = [count for _, count in odds.rows], max(count for _, count in odds.rows)
    content = {
        title: [printable(name) for name, _ in odds.rows],
        ">Count": [f"{count:,}" for count in counts],
        ">Chance": [f"{count / odds.total:.4%}" for count in counts],
        ">1 in": [f"{odds.total / count:,.2f}" if count else "-" for count in counts],
    }
    if not odds.exact:
        content[">Margin"] = [f"±{odds.margin(count) * 100:.4f}" for count in counts]
    if pays:
        content[">Pays"] = [*map(str, pays), *["loses"] * (len(counts) - len(pays))]
    taken = sum(max(map(len, [name, *cells])) + 2 for name, cells in content.items())
    content[""] = [bar(count / most, width=max(WIDTH - 1 - taken, 5)) for count in counts]
    return columns(list(content), list(zip(*content.values(), strict=True)))


def _dealt(odds: "Counts") -> str:
    board = f" and a board of {odds.board}" * bool(odds.board)
    return counted(odds.own, "card") + (board or ", in every order" * odds.ordered)


def edge_text(edge: "Edge | MachineEdge") -> Iterator[str]:
    return _machine_edge(edge) if hasattr(edge, "finals") else _dealer_edge(edge)  # type: ignore[arg-type]


def _machine_edge(edge: "MachineEdge") -> Iterator[str]:
    rows = [
        [
            printable(name),
            str(payout),
            f"{chance:.6%}",
            f"{1 / chance:,.2f}" if chance else "-",
            f"{chance * payout:.4%}",
        ]
        for name, payout, chance in details_of(edge).rows
    ]
    yield from columns(["Final hand", ">Pays", ">Chance", ">1 in", ">Return"], rows)
    yield f"Return: {edge.return_:.4%}. Variance: {edge.variance:,.4f}."
    yield f"House edge: {edge.edge:.4%} of the coin{_in_your_favour(edge.edge)}."
    yield f"Exact: all {counted(edge.deals, 'deal')}, each with its best hold. Payouts are for one."


def _dealer_edge(edge: "Edge") -> Iterator[str]:
    game, terms, played, weakest, exceptions, surest = details_of(edge)
    yield f"House edge: {edge.edge:.4%} of the ante{_in_your_favour(edge.edge)}."
    if not weakest or played == 1:
        strategy = f"{'play' if played else 'fold'} every hand"
    elif terms.shows and exceptions:
        strategy = f"play {_ranks(game, surest)} or better, and " if surest else ""
        strategy += f"fold below {_ranks(game, weakest)}. Otherwise it depends on what the dealer"
        strategy += f" shows: solve advise tells. That plays {played:.2%} of hands"
    else:
        strategy = f"play {_ranks(game, weakest)} or better, and fold the rest"
        strategy += f". That plays {played:.2%} of hands"
    yield from wrapped(f"Best strategy: {strategy}.")
    if exceptions and not terms.shows:
        folded = counted(exceptions, "hand")
        yield from wrapped(f"Of those as strong, it folds {folded}: solve advise tells which.")
    for sentence in terms.paytables_in_words(game):
        yield from _wrapped_paytable(sentence)
    yield f"Exact: all {counted(edge.deals, 'deal')}."


def _ranks(game: Game, hand: Hand) -> str:
    ranks = (card if card == JOKER and game.deck.jokers else card[0] for card in hand.best)
    return f"{'-'.join(ranks)} ({hand.category})"


def _wrapped_paytable(sentence: str) -> list[str]:
    """Lines break only after a comma or a colon, so that a payout stays beside its category."""
    lines = [""]
    for part in re.split("(?<=[,:]) ", printable(sentence)):
        if len(longer := f"{lines[-1]} {part}".lstrip()) <= WIDTH:
            lines[-1] = longer
        else:
            lines.append(part)
    return lines


def _in_your_favour(edge: float) -> str:
    return ", which favours the player" * (edge < 0)


def hand_and_advice_text(advice: "Advice") -> list[str]:
    hand, paytables = details_of(advice)
    return [described(hand), *advice_text(advice), *chain(*map(_wrapped_paytable, paytables))]


def advice_text(advice: "Advice", most: int | None = None) -> Iterator[str]:
    if advice.choices[0].action:
        title, style, meaning = "Action", "+.4f", "the expected gain, in antes"
    elif advice.pays is None:
        title, style = "Hold", ".4%"
        meaning = "the expected share of all hands that the final hand beats"
    else:
        title, style = "Hold", ".4f"
        meaning = "the expected payout of one coin"
    rows = [
        [format(choice.value, style), choice.action or coloured(choice.hold or ())]
        for choice in advice.choices[:most]
    ]
    yield from columns([">Value", title], rows)
    yield from wrapped(f"A value is {meaning}.")


def described(hand: Hand) -> str:
    return f"{coloured(hand.cards)}  {printable(str(hand))}"


def coloured(cards: Sequence[str]) -> str:
    """Returns the cards in four colours, as online card rooms do. Spades keep the default."""
    each = (styled(card, *_SUIT_COLOURS.get(card[1:], []), BOLD) for card in cards)
    return " ".join(each) or "none"
