from contextlib import contextmanager

import pytest

from handrank import registry
from handrank.deals import Bids, Spot
from handrank.errors import ignore
from handrank.reading import library
from handrank.reading.cards import card_reader_of
from handrank.reading.files import columns, rows
from handrank.reading.files.layout import read_layout
from handrank.reading.lines.tokens import tokens_of
from handrank.reading.source import from_file
from handrank.reading.template import CardSpelling


@pytest.fixture
def tokenised(monkeypatch):
    """A list that gets the text of each line that reaches the tokeniser, and so the full reader."""
    texts = []

    def noting(game, line, *cell):
        texts.append(line.text)
        return tokens_of(game, line, *cell)

    for module in library, rows, columns:
        monkeypatch.setattr(module, tokens_of.__name__, noting)
    return texts


@pytest.fixture
def in_full(tokenised):
    """`with in_full(game, texts)` turns off every quick reader, and checks that it has.

    Each of the texts that isn't empty must then reach the tokeniser.
    """

    @contextmanager
    def without_quick_readers(game, texts):
        reader = card_reader_of(game)
        read_clean_cards = reader.clean_cards
        reader.clean_cards = lambda text: ()
        tokenised.clear()
        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(library, "clean_spot", lambda *_: None)
                patch.setattr(CardSpelling, "template_of", lambda *_: None)
                yield
        finally:
            reader.clean_cards = read_clean_cards
        assert set(filter(None, texts)) <= set(tokenised)

    return without_quick_readers


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Saves text or bytes as a file, and gives its meaning, as test_pasted.nt writes one."""
    path = tmp_path_factory.mktemp("pasted") / "in.txt"

    def meaning(name, content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        ruleset = registry.find(name)
        layout, write = read_layout(ruleset, from_file(str(path)), [], ignore), ruleset.deck.write
        if isinstance(layout, Bids):
            return " | ".join(f"{write(cards)} {amount}" for cards, amount in layout.one_by_one())
        deals = []
        for table in [layout] if isinstance(layout, Spot) else layout.spots:
            parts = [(p.name, p.range.text if p.range else write(p.cards)) for p in table.players]
            parts += [("board", write(card for card in table.board if card != "?"))]
            parts += [("dead", write(sorted(table.dead)))]
            deals.append(" | ".join(f"{k}={text}" if k else text for k, text in parts if text))
        return " // ".join(deals)

    return meaning
