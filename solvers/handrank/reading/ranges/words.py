"""Cutting a range into words, and telling a range from cards, names and prose."""

import re

from handrank.reading.card_text import CARD, QUOTES, CardReader, reader_of
from handrank.reading.hand_text import RANDOM
from handrank.reading.ranges.pair_terms import KIND, PAIR_TERM
from handrank.reading.ranges.percent_terms import PERCENT_TERM
from handrank.reading.ranges.weights import NUMBER, TAG, WEIGHT
from handrank.reading.ranges.wide_terms import PIECE, SUITING
from handrank.rules.game import Game

NOT = "!"
_WORD = rf"{TAG}|!|[^\s,;|{QUOTES}\[\]!]+"
_SPACED_SIGN = r" ?([:@-]) ?| ([+%])"
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------")
ONLY_CARDS = rf"(?i)(?:{CARD} ?)++"
_PARTED_RANKS = r"(?i)(?:<label>|\*)(?: (?:<label>|\*))++|<label>(?:-<label>){2,}+"
_SIGNED = r".*[+%@:*\[].*"
_LIKE_A_PAIR_TERM = rf"(?i)<label>{{2}}[a-z]?|<label>x[a-z+]?|{KIND}-.*"
_LIKE_A_WIDE_TERM = r"[<ranks>]{2,}+(?:[xX]++|[xX]*+[a-z]{1,2})"

is_clean = re.compile(r"[0-9A-Za-z+-]++(?:,[0-9A-Za-z+-]++)*+").fullmatch
"""Whether text has no spaces, no weights and no separator but commas."""


def hands_pattern(game: Game, fewest: int = 2) -> str:
    """Matches a term without its weight. A wide term needs `fewest` ranks or cards."""
    wide = f"{PIECE}{{{fewest},}}?(?:{SUITING})?"
    own = rf"{PAIR_TERM}|{PIECE}\*|\*{PIECE}" if game.takes_pairs else wide
    return reader_of(game).pattern(f"(?:{own}|{RANDOM}|{PERCENT_TERM})")


def words_of(reader: CardReader, text: str) -> list[str]:
    """Returns a range's terms, with their weights; each `!`; and each tag, such as `[/75]`."""
    text = tidied(reader, text)
    if not reader.game.takes_pairs and re.fullmatch(reader.pattern(_PARTED_RANKS), text):
        return [re.sub("[ -]", "", text)]
    if is_clean(text):
        return text.split(",")
    return [found[0] for found in re.finditer(_WORD, text)]


def tidied(reader: CardReader, text: str) -> str:
    text = reader.shortened(text if text.isascii() else text.translate(_DASHES))
    return text if is_clean(text) else re.sub(_SPACED_SIGN, r"\1\2", " ".join(text.split()))


def split_at_names(reader: CardReader, text: str) -> list[str]:
    """Cuts the text at each colon, except one that gives a weight, as in `AQs:0.75`."""
    weighted = rf"(?i)(?<![\w'*]){hands_pattern(reader.game)}\s*+:\s*+{NUMBER}(?![\w.+*-])|:"
    cuts = [found.start() for found in re.finditer(weighted, text) if found[0] == ":"]
    return [text[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def is_term(reader: CardReader, word: str) -> bool:
    """Whether a word is a term, or terms joined by `!`, and not likelier to be English."""
    term = f"{hands_pattern(reader.game)}(?:{WEIGHT})?"
    if not re.fullmatch(f"(?i)!?{term}(?:!{term})*", word.translate(_DASHES)):
        return False
    return not is_english(reader, word)


def are_terms(reader: CardReader, words: list[str]) -> bool:
    return all(is_term(reader, word) for word in words)


def is_lone_rank(game: Game, text: str) -> bool:
    """Whether the text is a wide term of one letter. In a title, as in `Table A`, it isn't one."""
    is_letter = len(text) == 1 and text.isalpha() and text.upper() in game.deck.ranks.upper()
    return is_letter and game.takes_ranges and not game.takes_pairs


def looks_like_range(game: Game, text: str) -> bool:
    """Whether the text is meant as a range, even a mistyped one, rather than as cards."""
    reader = reader_of(game)
    if not game.takes_ranges or re.fullmatch(reader.pattern(ONLY_CARDS), text):
        return False
    words = [w for w in words_of(reader, text) if not (game.deck.jokers and w.lower() == "jk")]
    others = [w for w in words if len(w) > 1 and not re.fullmatch(reader.pattern(ONLY_CARDS), w)]
    if any(re.fullmatch(_SIGNED, word) for word in others) or (
        NOT in words[:-1] and len(words) > 1
    ):
        return True
    if game.takes_pairs:
        if any(re.fullmatch(reader.pattern(_LIKE_A_PAIR_TERM), word) for word in others):
            return True
        return len(game.hole) == 1 and len(words) > 1 and "," in text and are_terms(reader, words)
    # Beside loose cards, a word such as `JJ` is a mistyped card, or a name.
    cards = [count for word in words if (count := reader.count(word))]
    if cards and (min(cards) == 1 or text.count(",") < len(words) - 1):
        return False
    return any(
        is_term(reader, word) or re.fullmatch(reader.pattern(_LIKE_A_WIDE_TERM), word)
        for word in others
        if word.lower() != RANDOM
    )


def is_english(reader: CardReader, word: str) -> bool:
    """`Kat`, `jack` and `4th` could all be read as wide terms."""
    if reader.game.takes_pairs or re.fullmatch(reader.pattern(ONLY_CARDS), word):
        return False
    if re.fullmatch("[0-9]+th|[A-Z][a-z]{2,}", word):
        return True
    has_card = not re.fullmatch(reader.pattern(f"(?i)<label>+(?:{SUITING})?|{RANDOM}"), word)
    return has_card and word.isalpha() and (word.islower() or word.isupper())
