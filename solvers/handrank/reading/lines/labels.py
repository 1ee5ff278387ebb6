"""This module finds what a label says of its cards: that they are a player's, the board's, or dead.

A *clause* is a *label*, such as `Ann` or `The flop comes`, and a *body*, which is the cards or the
range after it. The label gives the body a *role*.

>>> from handrank.registry import find
>>> [meaning_of(find("holdem"), label).role for label in ["Ann", "The flop comes", "Cy folds"]]
['hand', 'flop', 'dead']

Any label that isn't known is a player's name. That would turn `Bet: 75` into a player with the
range seven-five, so most of this module looks for labels that could be meant otherwise, and refuses
them.

A *value* is a token that could say what someone holds: cards, a number, or a *term*, which is one
word of a range. A *bare* name is one with no colon after it. A *seat* is a player's hole cards, and
has one of the sizes in `game.hole`, while a hand that needs no board has one of `game.whole_sizes`.
A game that `takes_pairs` has terms for two cards (`AKs`). Any other has *wide* terms (`AA**`).
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from handrank.errors import quoted
from handrank.reading.lines.ledger import Fate, Ledger, is_card_or_term
from handrank.reading.lines.prose import could_be_initials, without_english
from handrank.reading.lines.tokens import (
    OPENERS,
    VALUE_KINDS,
    Token,
    card_count,
    quoted_texts,
    text_of,
    values_in,
)
from handrank.reading.lines.words import CARDS, NAME, NUMBER, TERM, classify_word
from handrank.reading.source import Line
from handrank.reading.terms.weights import WEIGHT_SPELLINGS
from handrank.reading.vocabulary import (
    AMOUNT_WORDS,
    BOARD,
    BOARD_ORDER,
    DEAD,
    FILLER_WORDS,
    FOLDS,
    HAND,
    HANDS_IN_WORDS,
    QUALIFIERS,
    ROLE_BY_WORD,
    SEAT_WORDS,
    SENTENCE_WORDS,
    STARTER_WORDS,
    TITLE_WORDS,
)
from handrank.rules.game import Game, cached_in_game

MOST_WORDS_IN_A_NAME = 5
"""A label with no colon and more words than this is taken for a sentence."""
WEIGHT_LABEL = r"(?i)weights?|freq(?:uency|uencies)?|0?\.[0-9]+|1\.0+"
"""Matches a label or heading that could be about weights: `Weight`, `freq`, `0.5`, `1.0`."""
_UNPLAYED_LABEL = r"(?:known|seen|outs?)(?: cards)?|.*\(out\)"
"""Matches `seen cards` or `Cy (out)`, whose cards are perhaps dead."""
_SEATS_LABEL = "hands|players|seats"
"""Matches a label that could head a list of several players' hands."""
_REMARK = r"\([^()]*+\)"
"""Matches a remark in parentheses, as in `Board (so far)`."""
_QUOTED_NAME = r"""^\{?(?:'(.+)'|"(.+))$|^([^']+)'$"""
"""Matches a key of a Python or JSON object, with what is left of its quotes: `{'Ann'`, `{"Ann` or
`Ann'`. One of the three groups is the name."""
_DOUBTS_A_FOLD = {"not", "never", "didn't", "doesn't", "won't", "after", "if", "when", "to"}
"""Words with which a fold may not be this player's, or not have happened: `Ann if Cy folds`."""
_ROLE_BY_SORTED_LETTERS = {"".join(sorted(role)): role for role in (*BOARD_ORDER, DEAD)}
"""Finds a role whose letters were typed in the wrong order, as in `Baord`."""


class Clause(NamedTuple):
    """One clause of a line: a label, which may be empty, and the body that follows it."""

    label: list[Token]
    body: list[Token]
    role: str = HAND
    link: str = ""
    """The sign between the label and the body, if any, such as `:` or a comma."""
    figures: Sequence[Token] = ()
    """The results that a calculator printed between the label and the body."""

    @property
    def name(self) -> str:
        """The label's text, without the separators and quotes around it."""
        name = text_of(self.label).strip(' \t,;|"')
        return re.sub(_QUOTED_NAME, r"\1\2\3", name)


class Meaning(NamedTuple):
    """The role that a label's text suggests."""

    role: str
    is_sure: bool = True
    """False if the label could also be a player's name, as `River Phoenix` and `Table 2` could."""


@cached_in_game(1024)
def meaning_of(game: Game, label: str) -> Meaning:
    """Returns the role that a label gives to its cards, judging by its text alone."""
    main_words = words_of(re.sub(_REMARK, " ", label))
    remark_words = words_of(" ".join(re.findall(_REMARK, label)))
    # A remark counts only if it stands alone: `Board (turn)` is the board, and `(turn)` the turn.
    key_words = [word for word in main_words or remark_words if word not in FILLER_WORDS]
    roles = [ROLE_BY_WORD[word] for word in key_words if word in ROLE_BY_WORD]
    if roles and len(roles) == len(key_words):  # `The flop comes`
        return Meaning(roles[0])

    all_words = main_words + remark_words
    if not FOLDS.isdisjoint(all_words):
        # `Cy folds` and `Cy (folded)` are sure. `Fold equity` and `Cy never folds` are not.
        follows_name = not FOLDS.isdisjoint(main_words[1:] + remark_words[:1])
        return Meaning(DEAD, is_sure=follows_name and _DOUBTS_A_FOLD.isdisjoint(all_words))

    if game.board and key_words and STARTER_WORDS.issuperset(key_words):  # `The cut is`
        return Meaning(BOARD, is_sure=game.board == 1)  # In hold'em, `Cut` may be the cutoff.

    # The label may have a role's word among others (`River Phoenix`), or misspelt (`Baord`).
    role = roles[0] if roles else _ROLE_BY_SORTED_LETTERS.get("".join(sorted(label.lower())))
    if not role or re.match("(?i)dead man", label):  # The dead man's hand is aces and eights.
        return Meaning(HAND)
    if role != DEAD and not game.hole:  # A game without seats has no board for `Table 2` to mean.
        return Meaning(HAND)
    return Meaning(role, is_sure=False)


def words_of(label: str) -> list[str]:
    """Returns a label's words in lower case, in whatever style a program or a person joined them.

    >>> words_of("boardCards"), words_of("dead_cards"), words_of("flop1"), words_of("Run-out")
    (['board', 'cards'], ['dead', 'cards'], ['flop'], ['runout'])
    """
    compound = r"(?i)\b(run|all|buy)[ -](out|in)\b"
    label = re.sub(compound, lambda match: match[1] + match[2].lower(), label)
    # After three small letters, a word ends at a capital, a last digit, or a last `cards`.
    label = re.sub("(?<=[a-z]{3})(?:(?=[A-Z])|[0-9]$|(?=cards$))", " ", label)
    label = label.lower().replace("\u2019", "'")
    return re.findall(r"[^\W_]++(?:'[a-z]+)?", label)


def is_plain_name(game: Game, label: str) -> bool:
    """Whether `label` is surely a player's name, as `Ann Lee` and `Player 7` are.

    This is for `clean.py`, which reads simply written lines without cutting them into tokens. False
    means only that the label needs the full checks of `with_role`.
    """
    word, _, number = label.partition(" ")
    # Leaving out the number lets a long file's `Player 1`, `Player 2`... share one cached answer.
    is_numbered = number.isdigit() and word.lower() in SEAT_WORDS
    return _is_one_or_two_name_words(game, word if is_numbered else label)


@cached_in_game(1024)
def _is_one_or_two_name_words(game: Game, label: str) -> bool:
    """Whether a label is one or two plain words, which have no meaning other than as a name."""
    if not re.fullmatch("[A-Za-z][A-Za-z0-9]*(?: [A-Za-z]+)?", label):
        return False
    are_names = all(classify_word(game, word).kind == NAME for word in label.split())
    doubtful_labels = f"{WEIGHT_LABEL}|{_UNPLAYED_LABEL}|{_SEATS_LABEL}"
    is_doubtful = re.fullmatch(doubtful_labels, label, re.IGNORECASE)
    is_a_player = meaning_of(game, label).role == HAND and not _reason_to_refuse(game, label)
    return are_names and not is_doubtful and is_a_player


def check_hands_label(game: Game, line: Line, label: str) -> None:
    """Refuses a hand whose label has a word that is among its ruleset's `refused_labels`."""
    if reason := _reason_to_refuse(game, label):
        raise line.error(f"{game.name} takes no hand labelled {quoted(label)}: {reason}")


def _reason_to_refuse(game: Game, label: str) -> str:
    """Returns the ruleset's reason to refuse a hand with this label, or "" if it has none."""
    for word, reason in game.refused_labels.items():
        if has_word(label, word):
            return reason
    return ""


def has_word(label: str, word: str) -> bool:
    """Whether a label has a word, in any letter case, and perhaps with an `s` or a number after it.

    >>> [has_word(label, "crib") for label in ["Ann's crib", "myCrib2", "CRIBS", "Cribbins"]]
    [True, True, True, False]
    """
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", label)
    whole_word = rf"(?i)(?<![^\W\d_]){re.escape(word)}s?(?![^\W\d_])"
    return any(re.search(whole_word, text) for text in (label, spaced))


def with_role(game: Game, clause: Clause) -> Clause:
    """Gives a clause the role that its label says. Refuses a label that could be something else."""
    name = clause.name
    role, is_sure = meaning_of(game, name)
    if not is_sure and any(token.is_term for token in clause.body):
        role = HAND  # Only a player has a range: `River Phoenix: QQ+`.

    if not is_sure and role != HAND and _could_be_players_cards(game, clause.body, role):
        other_meaning = f"the {role} cards; expected just '{role}:' before those, or another name"
    else:
        other_meaning = _other_meaning(game, clause, name, role)
    if other_meaning:
        raise clause.label[0].line.error(f"{quoted(name)} could be a name, or {other_meaning}")
    if role == HAND and clause.link != ":":
        _check_bare_name(game, clause, name)
    return clause._replace(role=role)


def has_low_rank_first(game: Game, number: str) -> bool:
    """Whether a number such as `25`, read as a term, would have its low rank first.

    Players write five-deuce as `52`, so `25` is more likely an amount.
    """
    return game.takes_pairs and bool(re.fullmatch("[2-9]{2}", number)) and number[0] < number[1]


def _could_be_players_cards(game: Game, body: list[Token], role: str) -> bool:
    """Whether the body of a label that suggests `role` has as many cards as a player would.

    `River Phoenix: As Ks` could be a player. `Table 2: As Ks Qs Js Ts` has too many cards for a
    seat, so it is the board. Dead cards may be of any number, so they could be a whole hand too.
    """
    count = card_count(body)
    return count in game.hole or (role == DEAD and count in game.whole_sizes)


def _other_meaning(game: Game, clause: Clause, name: str, role: str) -> str:
    """Returns what else the clause's label could be and how to write each, or "" if nothing.

    The text finishes the sentence "`name` could be a name, or...".
    """
    values = values_in(clause.body)
    words = set(words_of(name))
    has_term = any(token.is_term for token in values)
    if _are_bare_numbers(game, values):
        meaning = _meaning_of_numbers(game, name, values)
        if meaning:
            return meaning
    if game.takes_ranges and re.fullmatch(WEIGHT_LABEL, name):  # `weight: AKs`
        return f"a weight; expected another name, or a weight as in {WEIGHT_SPELLINGS}"
    if has_term and words & QUALIFIERS and words <= QUALIFIERS | FILLER_WORDS:  # `suited: AK`
        return "a part of the range; expected another name, and a range such as AKs or 90%-100%"
    if role == HAND and re.fullmatch(f"(?i){_UNPLAYED_LABEL}", name):  # `seen: 7c 2d`
        return "cards that no one plays; expected 'dead:' before dead cards, or another name"
    has_several_hands = len(values) > 1 and len(values[0].cards) != 1  # Unlike `As Ks`.
    if has_several_hands and re.fullmatch(_SEATS_LABEL, name.lower()):  # `hands: AA, KK`
        return "a list of seats; expected ';' between seats, or another name for a range"
    takes_wide_terms = game.takes_ranges and not game.takes_pairs
    if takes_wide_terms and re.fullmatch(r"[^*]+\*+", name):  # `Kat**: AAKK`
        return "the end of a term; expected no stars"
    if _label_hides_a_hand(game, clause):  # `Ann AsKs Bo: QdQc`
        return "a hand, since it has cards in it; expected a name with none, and ';' between hands"
    return ""


def _are_bare_numbers(game: Game, values: list[Token]) -> bool:
    """Whether a body has only numbers and percentages, which aren't a hand of numbered cards."""
    if not values or not all(token.kind == NUMBER or token.text[-1] == "%" for token in values):
        return False
    return card_count(values) not in (*game.hole, *game.whole_sizes)


def _meaning_of_numbers(game: Game, name: str, numbers: list[Token]) -> str:
    """Returns what a label and its numbers could be, other than a player and a range; or ""."""
    if not AMOUNT_WORDS.isdisjoint(words_of(name)):  # `Bet: 75`
        return (
            "an amount; expected another name, or a line for the stacks, pot, posted, call or"
            " prizes of a table, as in 'pot: 75'"
        )
    if name.lower() in TITLE_WORDS and any(token.is_term for token in numbers):  # `Day: 22`
        return "a title; expected # before a title, or another name"
    text = text_of(numbers)
    if has_low_rank_first(game, text):  # `Ann: 25`
        return f"an amount, which isn't read; expected no such line, or the range {text[::-1]}"
    return ""


def _label_hides_a_hand(game: Game, clause: Clause) -> bool:
    """Whether a label has cards or a term in it that may be meant to be played.

    A name may still be `Thad` or `JD`, repeat its own hand, or have a remark such as `(15%)`.
    """
    text = re.sub(_REMARK, "", text_of(clause.label))
    suspects = [token for token in without_english(clause.label) if not _is_like_first_name(token)]
    cards = [card for token in suspects if token.kind == CARDS for card in token.cards]
    if not game.deck.suits:
        fewest_to_suspect = game.size - 1  # Any letter may be a card, so it must be nearly a hand.
    elif re.search(r"\b[A-Z]{2}\b", text):
        fewest_to_suspect = 2  # One card may be initials.
    else:
        fewest_to_suspect = 1
    if len(cards) >= fewest_to_suspect:  # They are harmless if they only repeat the body's cards.
        return cards != [card for token in clause.body for card in token.cards]
    # A term is suspect only between other words, as in `Ann QQ+ Bo`. `AJ` alone is a name.
    return any(token.kind == TERM and f" {token.text} " in text for token in suspects)


def _is_like_first_name(token: Token) -> bool:
    """Whether a word has the form of a first name, even if it spells cards, as `Thad` does."""
    return bool(re.fullmatch("[A-Z][a-z]{2,}", token.text))


def _check_bare_name(game: Game, clause: Clause, name: str) -> None:
    """Refuses a name with no colon if it could be a mistyped card, or the start of a sentence."""
    values = values_in(clause.body)
    if not values:
        return
    if _ends_with_mistyped_card(game, clause, values):
        culprit = clause.label[-1]
    elif _is_sentence(name, clause.label[-1], values):
        culprit = clause.label[0]
    else:
        return
    raise culprit.error("is not a card; expected one. If it is in a name, put a colon after that")


def _ends_with_mistyped_card(game: Game, clause: Clause, values: list[Token]) -> bool:
    """Whether a label's last word could be a slip for cards that its hand lacks, as in `Ed Ks`.

    A word's `near_miss_size` is how many cards it would be if it were such a slip, or else 0.
    """
    last_word = clause.label[-1]
    is_set_apart = clause.link not in ("", ",", "\t") or clause.body[0].text in OPENERS
    if not last_word.near_miss_size or is_set_apart:  # As in `Ed - Ks` or `Ed [Ks]`.
        return False
    size_with_word = card_count(values) + last_word.near_miss_size
    completes_hand = size_with_word in (*game.hole, *game.whole_sizes)
    # A wide term has no set length, so the word could be the start of any such term: `Ed AAK`.
    could_join_term = not game.takes_pairs and any(token.is_term for token in values)
    return completes_hand or could_join_term


def _is_sentence(name: str, last_word: Token, values: list[Token]) -> bool:
    """Whether a bare name is rather English that may change its values' meaning: `anything but AA`.

    `last_word` is the name's last token.
    """
    words = words_of(name)
    if not SENTENCE_WORDS.isdisjoint(words) or not HANDS_IN_WORDS.isdisjoint(words):
        return True
    is_superlative = last_word.text.endswith("est") and values[0].text[-1] == "%"  # `tightest 10%`
    return is_superlative or len(words) > MOST_WORDS_IN_A_NAME


def record_unprinted_label(ledger: Ledger, label: list[Token]) -> None:
    """Accounts for a label that the result won't show, such as `Board (pot 75)` or `JC folds`.

    The `ledger` must be told what became of every token, so that none is silently lost. The label's
    words only mark what its cards are. A number in it is named in a note, and so is a card or a
    term that reads as English or a name. Any other card or term is refused, as the `Ah` of
    `Ah dead: 9c` is, since it may be meant to be played.
    """
    ledger.record(Fate.MARK, label)
    values = [token for token in label if token.kind in VALUE_KINDS or _ends_like_a_term(token)]
    if not values:
        return
    text = text_of(label)
    for token in values:
        if is_card_or_term(token) and not _is_harmless_in_label(token, label):
            raise token.error(
                f"is in the label {quoted(text)}, so it would not be played; expected it after the"
                " label, or ';' between the two, or another name"
            )
    ledger.note(
        values[0].line, f"ignored {quoted_texts(values)} in the label {quoted(text)}", values
    )


def _ends_like_a_term(name: Token) -> bool:
    """Whether a numbered name, which is one token, ends with a possible term: `Table 99`."""
    return bool(re.search(" [2-9]{2,}$", name.text))


def _is_harmless_in_label(token: Token, label: list[Token]) -> bool:
    """Whether a card or term in an unprinted label is a figure, a name, or an English word."""
    if token.kind == NUMBER or token.text.endswith("%") or _is_like_first_name(token):
        return True
    if could_be_initials(token):
        # `JC folds: 7c 2d` has a player's initials, unless the writer puts cards in capitals too.
        has_folded = not FOLDS.isdisjoint(words_of(text_of(label)))
        has_capital_cards = re.search(r":.*\b\w[CDHS]\b", token.line.text)
        return has_folded and not has_capital_cards
    # A word in lower case within the label may be English, as the `as` of `Board as dealt` is.
    is_lower_case_inside = token is not label[0] and token.text.islower()
    return is_lower_case_inside and all(token is not other for other in without_english(label))
