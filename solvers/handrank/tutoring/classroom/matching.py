"""This module finds which student of a roster each submission is from."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

from handrank.errors import quoted
from handrank.feedback import note
from handrank.tutoring.classroom.exports import CANVAS, Author
from handrank.tutoring.classroom.handins import Handin
from handrank.tutoring.classroom.rosters import Student

_MOST_WORDS_PERMUTED = 4


def students_of(handins: Sequence[Handin], students: Sequence[Student]) -> list[Student | None]:
    """Returns the student of each hand-in; or None, with a note, unless just one student fits.

    An ID decides. Otherwise a name does, among the students whom no ID has claimed.
    """
    by_id = {(student.system, student.id): student for student in students if student.id}
    found = [by_id.get((handin.author.system, handin.author.id or "")) for handin in handins]
    by_spelling = defaultdict(list)
    for student in students:
        if student not in found:
            for spelling in _spellings_of(student):
                by_spelling[spelling].append(student)
    for index, handin in enumerate(handins):
        if found[index]:
            continue
        fits = next(filter(None, map(by_spelling.get, _possible_names(handin.author))), [])
        fits = [student for student in fits if not _is_someone_else(handin.author, student)]
        if len(fits) == 1:
            found[index] = fits[0]
        elif fits:
            names = " or ".join(quoted(student.name) for student in fits)
            note(f"{handin.name} could be from {names}, so it is given to neither")
        else:
            note(f"{handin.name} matches nobody in the roster")
    return found


def _is_someone_else(author: Author, student: Student) -> bool:
    """Whether two IDs show that these are namesakes. Moodle's IDs change with each assignment."""
    has_both_ids = bool(author.id and student.id)
    return has_both_ids and author.system == student.system == CANVAS and author.id != student.id


def _spellings_of(student: Student) -> set[str]:
    """Returns the student's names with their words run together, in each order.

    >>> sorted(_spellings_of(Student("Díaz, Dee", row=1)))
    ['deediaz', 'diazdee']
    """
    spellings: set[str] = set()
    for name in (student.name, *student.other_names):
        words = _words_in(name)
        if len(words) <= _MOST_WORDS_PERMUTED:
            spellings.update(map("".join, permutations(words)))
        else:  # The family name may come first or last, but the words stay in turn.
            spellings.update("".join(words[cut:] + words[:cut]) for cut in range(len(words)))
    return spellings - {""}


def _possible_names(author: Author) -> Iterator[str]:
    """Yields an author's whole name, and then what may be the username in `assignment-username`.

    >>> list(_possible_names(Author("day-7-Ann")))
    ['day7ann', '7ann', 'ann']
    """
    may_have_prefix = not author.system and " " not in author.name  # A username has no space.
    pieces = author.name.split("-") if may_have_prefix else [author.name]
    for start in range(len(pieces)):
        yield "".join(_words_in(" ".join(pieces[start:])))


def _words_in(name: str) -> list[str]:
    """Returns a name's words in lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", plain))
