"""What a label says of its cards: that they are a player's, the board's, or dead."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from handrank.errors import quoted
from handrank.reading import vocabulary as english
from handrank.reading.lines.ledger import Fate, Ledger, is_card_or_term
from handrank.reading.lines.prose import are_initials, without_english
from handrank.reading.lines.tokens import (
    OPENERS,
    VALUES,
    Token,
    card_count,
    named,
    text_of,
    values_in,
)
from handrank.reading.lines.words import CARDS, NAME, NUMBER, TERM, classified
from handrank.reading.terms.weights import SPELLINGS
from handrank.reading.vocabulary import DEAD, FILLERS, FOLDS, HAND, QUALIFIERS, ROLES
from handrank.rules.game import Game, cached_in_game

MOST_WORDS_IN_A_NAME = 5
WEIGHT_LABEL = r"(?i)weights?|freq(?:uency|uencies)?|0?\.[0-9]+|1\.0+"
_UNPLAYED = r"(?:known|seen|outs?)(?: cards)?|.*\(out\)"
_SEATS = "hands|players|seats"
_REMARK = r"\([^()]*+\)"
_NOT_THEIR_FOLD = {"not", "never", "didn't", "doesn't", "won't", "after", "if", "when", "to"}
_BY_LETTERS = {"".join(sorted(role)): role for role in (*english.BOARD_ORDER, DEAD)}


class Part(NamedTuple):
    """A label, which may be empty, and the tokens that follow it."""

    label: list[Token]
    body: list[Token]
    role: str = HAND
    link: str = ""
    """The sign between the two, if any."""
    figures: Sequence[Token] = ()
    """The results that a calculator printed between them."""

    @property
    def name(self) -> str:
        name = text_of(self.label).strip(' \t,;|"')
        return re.sub(r"""^\{?(?:'(.+)'|"(.+))$|^([^']+)'$""", r"\1\2\3", name)


class Meaning(NamedTuple):
    role: str
    is_sure: bool = True
    """False if it could also be a player's name, as `River Phoenix` and `Table 2` could."""


@cached_in_game(1024)
def meaning_of(game: Game, label: str) -> Meaning:
    own = words_of(re.sub(_REMARK, " ", label))
    remark = words_of(" ".join(re.findall(_REMARK, label)))
    telling = [word for word in own or remark if word not in FILLERS]
    roles = [ROLES[word] for word in telling if word in ROLES]
    if roles and len(roles) == len(telling):
        return Meaning(roles[0])
    if not FOLDS.isdisjoint(own + remark):
        is_theirs = not FOLDS.isdisjoint(own[1:] + remark[:1])
        return Meaning(DEAD, is_theirs and _NOT_THEIR_FOLD.isdisjoint(own + remark))
    role = roles[0] if roles else _BY_LETTERS.get("".join(sorted(label.lower())))  # As in `Baord`.
    # Without seats, `Table 2` can only be a name. A dead man's hand is aces and eights.
    if not role or not (game.hole or role == DEAD) or re.match("(?i)dead man", label):
        return Meaning(HAND)
    return Meaning(role, is_sure=False)


def is_plain_name(game: Game, label: str) -> bool:
    """Whether it can only be a player's name, as `Ann Lee` and `Player 7` can. It may say no."""
    word, _, number = label.partition(" ")
    is_numbered = number.isdigit() and word.lower() in english.NUMBERED
    return _are_name_words(game, word if is_numbered else label)


@cached_in_game(1024)
def _are_name_words(game: Game, label: str) -> bool:
    if not re.fullmatch("[A-Za-z][A-Za-z0-9]*(?: [A-Za-z]+)?", label):
        return False
    are_names = all(classified(game, word).kind == NAME for word in label.split())
    is_doubtful = re.fullmatch(f"{WEIGHT_LABEL}|{_UNPLAYED}|{_SEATS}", label)
    return are_names and not is_doubtful and meaning_of(game, label).role == HAND


def with_role(game: Game, part: Part) -> Part:
    """Gives a part the role that its label says. Refuses a label that could be something else."""
    role, is_sure = meaning_of(game, part.name)
    if not is_sure and any(token.is_term for token in part.body):
        role = HAND
    sizes = (*game.hole, *game.whole_sizes) if role == DEAD else game.hole
    if not is_sure and role != HAND and card_count(part.body) in sizes:
        doubt = f"the {role} cards; expected just '{role}:' before those, or another name"
    else:
        doubt = _other_meaning(game, part, role)
    if doubt:
        raise part.label[0].line.error(f"{quoted(part.name)} could be a name, or {doubt}")
    if role == HAND and part.link != ":" and (blamed := _stray_word(game, part)):
        raise blamed.error(
            "is not a card; expected one. If it is in a name, put a colon after that"
        )
    return part._replace(role=role)


def _other_meaning(game: Game, part: Part, role: str) -> str:
    """Returns what else the label could be, and how to write each; or "" if it is plain."""
    name, held = part.name, values_in(part.body)
    words, is_range = set(words_of(name)), any(token.is_term for token in held)
    are_numbers = held and all(it.kind == NUMBER or it.text[-1] == "%" for it in held)
    if are_numbers and card_count(held) not in (*game.hole, *game.whole_sizes):
        if words & english.AMOUNTS:
            return (
                "an amount; expected another name, or a line for the stacks, pot, posted, call or"
                " prizes of a table, as in 'pot: 75'"
            )
        if name.lower() in english.COUNTED and is_range:
            return "a title; expected # before a title, or another name"
        number = text_of(held)
        if is_backwards(game, number):
            return (
                f"an amount, which isn't read; expected no such line, or the range {number[::-1]}"
            )
    if game.takes_ranges and re.fullmatch(WEIGHT_LABEL, name):
        return f"a weight; expected another name, or a weight as in {SPELLINGS}"
    if is_range and words & QUALIFIERS and words <= QUALIFIERS | FILLERS:
        return "a part of the range; expected another name, and a range such as AKs or 90%-100%"
    if role == HAND and re.fullmatch(f"(?i){_UNPLAYED}", name):
        return "cards that no one plays; expected 'dead:' before dead cards, or another name"
    if re.fullmatch(_SEATS, name.lower()) and len(held) > 1 and len(held[0].cards) != 1:
        return "a list of seats; expected ';' between seats, or another name for a range"
    if re.fullmatch(r"[^*]+\*+", name) and game.takes_ranges and not game.takes_pairs:
        return "the end of a term; expected no stars"
    if _hides_a_hand(game, part):
        return "a hand, since it has cards in it; expected a name with none, and ';' between hands"
    return ""


def is_backwards(game: Game, number: str) -> bool:
    """Whether a number could be a term only with its low rank first. No one writes 52 as 25."""
    return game.takes_pairs and bool(re.fullmatch("[2-9]{2}", number)) and number[0] < number[1]


def is_like_a_name(token: Token) -> bool:
    """Whether a word has the form of a first name, even if it spells cards, as `Thad` does."""
    return bool(re.fullmatch("[A-Z][a-z]{2,}", token.text))


def record_unprinted(ledger: Ledger, label: list[Token]) -> None:
    """Gives a fate to a label that the result won't show, such as `Board (pot 75)` or `JC folds`.

    A number in it is named in a note. So is a card or term that reads as a word; any other is
    refused, since it may be meant to be played.
    """
    ledger.record(Fate.MARK, label)
    values = [token for token in label if token.kind in VALUES or _ends_like_a_term(token)]
    if not values:
        return
    text = text_of(label)
    for token in values:
        if is_card_or_term(token) and not _is_harmless(token, label):
            raise token.error(
                f"is in the label {quoted(text)}, so it would not be played; expected it after the"
                " label, or ';' between the two, or another name"
            )
    ledger.note(values[0].line, f"ignored {named(values)} in the label {quoted(text)}", values)


def _ends_like_a_term(name: Token) -> bool:
    """Whether the number in a name such as `Table 99` could be a term."""
    return bool(re.search(" [2-9]{2,}$", name.text))


def _is_harmless(token: Token, label: list[Token]) -> bool:
    """Whether a card or term in an unprinted label is a figure, a name, or an English word."""
    if token.kind == NUMBER or token.text.endswith("%") or is_like_a_name(token):
        return True
    if are_initials(token):
        has_folded = not FOLDS.isdisjoint(words_of(text_of(label)))
        return has_folded and not re.search(r":.*\b\w[CDHS]\b", token.line.text)
    is_inside = token is not label[0] and token.text.islower()
    return is_inside and all(token is not other for other in without_english(label))


def _hides_a_hand(game: Game, part: Part) -> bool:
    """A name may be `Thad` or `JD`, or repeat its hand, or have a remark such as `(15%)`."""
    label = re.sub(_REMARK, "", text_of(part.label))
    held = [token for token in without_english(part.label) if not is_like_a_name(token)]
    cards = [card for it in held if it.kind == CARDS for card in it.cards]
    has_initials = re.search(r"\b[A-Z]{2}\b", label)
    if len(cards) >= (game.size - 1 if not game.deck.suits else 2 if has_initials else 1):
        return cards != [card for it in part.body for card in it.cards]
    return any(it.kind == TERM and f" {it.text} " in label for it in held)


def _stray_word(game: Game, part: Part) -> Token | None:
    """Returns a word to blame, if a label with no colon is a mistyped card, or a sentence."""
    held, words, last = values_in(part.body), words_of(part.name), part.label[-1]
    if not held:
        return None
    is_whole = card_count(held) + last.nearly in (*game.hole, *game.whole_sizes)
    is_apart = part.link not in ("", ",", "\t") or part.body[0].text in OPENERS
    if (
        last.nearly
        and not is_apart
        and (is_whole or (any(it.is_term for it in held) and not game.takes_pairs))
    ):
        return last
    has_links = not (english.LINKS | english.RANKS_IN_WORDS).isdisjoint(words)
    is_adjective = held[0].text[-1] == "%" and last.text.endswith("est")
    return part.label[0] if has_links or is_adjective or len(words) > MOST_WORDS_IN_A_NAME else None


def words_of(label: str) -> list[str]:
    """Returns its words in lower case. `boardCards` and `board_cards` are two, and `flop1` one."""
    label = re.sub(r"(?i)\b(run|all|buy)[ -](out|in)\b", lambda it: it[1] + it[2].lower(), label)
    spaced = re.sub("(?<=[a-z]{3})(?:(?=[A-Z])|[0-9]$|(?=cards$))", " ", label)
    return re.findall(r"[^\W_]++(?:'[a-z]+)?", spaced.lower().replace("\u2019", "'"))
