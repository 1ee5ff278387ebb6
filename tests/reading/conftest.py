import pytest

from handrank import registry
from handrank.deals import Bids, Spot
from handrank.errors import ignore
from handrank.reading.files.layout import read_layout
from handrank.reading.source import from_file


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Saves text or bytes as a file, and gives its meaning, as test_pasted.nt writes one."""
    path = tmp_path_factory.mktemp("pasted") / "in.txt"

    def meaning(name, content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        ruleset = registry.find(name)
        layout, write = read_layout(ruleset, from_file(str(path)), [], ignore), ruleset.deck.write
        if isinstance(layout, Bids):
            return " | ".join(f"{write(cards)} {amount}" for cards, amount in layout.each())
        deals = []
        for table in [layout] if isinstance(layout, Spot) else layout.tables:
            parts = [(p.name, p.range.text if p.range else write(p.cards)) for p in table.players]
            parts += [("board", write(card for card in table.board if card != "?"))]
            parts += [("dead", write(sorted(table.dead)))]
            deals.append(" | ".join(f"{k}={text}" if k else text for k, text in parts if text))
        return " // ".join(deals)

    return meaning
