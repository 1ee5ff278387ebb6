"""What a web page's pictures and its top say."""

import re
from itertools import pairwise

import pytest

import handrank
from handrank.showing.colours import ColourScale

pytestmark = pytest.mark.filterwarnings("ignore")


def body_of(result):
    return result._repr_html_().partition("</style>")[2]


def text_of(result):
    return re.sub("<.*?>", "", body_of(result))


def cell_of(result, name):
    return re.search(f"<td([^>]*)>(<small>)?{name}<", body_of(result))[1]


def luminance(colour):
    """As WCAG defines it."""
    channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    red, green, blue = [((channel + 0.055) / 1.055) ** 2.4 for channel in channels]
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_the_scale_gets_steadily_lighter_and_black_text_can_be_read_on_it():
    lights = [luminance(ColourScale(0, 1).in_css(step / 20)) for step in range(21)]
    assert all(darker < lighter for darker, lighter in pairwise(lights))
    assert (lights[0] + 0.05) / (0.006 + 0.05) > 4.5


def test_a_close_matchup_uses_the_whole_scale():
    flops = handrank.flops("shortdeck", ["99+,AK", "88+,AK"])
    equities = [flop.equities[0] for flop in flops.flops]
    colours = set(re.findall("--colour:(#.{6})", body_of(flops)))
    assert {ColourScale(0, 1).in_css(0), ColourScale(0, 1).in_css(1)} <= colours
    assert f"{min(equities):.1%} {max(equities):.1%}" in text_of(flops)


def test_equal_values_share_a_colour():
    scale = ColourScale.over([0.5, 0.5 + 1e-12])
    assert scale.in_css(0.5) == scale.in_css(0.5 + 1e-12)


def test_a_cell_is_filled_by_how_much_of_the_hand_is_held():
    study = handrank.study("holdem", ["AsAh,KK,QQ:0.5,JJ", "TT"], "Jh9h4c3d")
    fills = [
        re.search("--held:(.*?)%", cell_of(study, name))[1] for name in ("AA", "KK", "QQ", "JJ")
    ]
    assert fills == ["17", "100", "50", "50"]


def test_a_colour_means_the_same_in_both_players_grids():
    study = handrank.study("holdem", ["AA,33", "KK,QQ"], "Jh9h4c2dTd")
    colours = [re.search("#.{6}", cell_of(study, name))[0] for name in ("33", "AA")]
    assert colours == [ColourScale(0, 1).in_css(0), ColourScale(0, 1).in_css(1)]
    assert text_of(study).count("0.0% 100.0%") == 2


def test_the_distribution_has_a_curve_for_each_range():
    # Aces win on the river and threes lose. By weight, just over a quarter of the range is aces.
    study = handrank.study("holdem", ["AA:0.255,33:0.745", "KK,QQ", "7s6s"], "Jh9h4c2dTd")
    curves = re.findall('<polyline[^>]* points="(.*?)"', body_of(study))
    heights = [float(point.split(",")[1]) for point in curves[0].split()]
    assert (len(curves), len(set(heights)), heights.count(min(heights))) == (2, 2, 26)


def test_narrow_shows_what_was_kept_and_dropped():
    narrowed = handrank.narrow("holdem", "AA,AKs,22", "Jh9h4c", keep="overpair, fd")
    assert "Kept 7 of 16 combos." in text_of(narrowed)
    assert "--held:25%;--dropped:75%" in cell_of(narrowed, "AKs")
    assert "--held:0%;--dropped:100%" in cell_of(narrowed, "22")
    assert str(narrowed) == "AA,AhKh"


@pytest.mark.parametrize(
    "call",
    [
        "equity('holdem', ['AsKs', '1%'], 'Jh9h4c')",
        "study('holdem', ['AsKs', '1%'], 'Jh9h4c')",
        "narrow('holdem', '1%', 'Jh9h4c')",
        "flops('holdem', ['AsKs', '1%'], trials=1000)",
        "solve('holdem', ['AsKs; 1%; board: Jh9h4c', '7s6s; 1%; board: Jh9h4c'])",
        "advise('holdem', 'As Ks 2d', board='Jh9h4c', against='1%')",
    ],
)
def test_a_page_spells_out_a_percentage_once(call):
    assert text_of(eval(f"handrank.{call}")).count("1% is QQ+") == 1


@pytest.mark.parametrize(
    ("call", "verdict"),
    [
        ("equity('holdem', ['AhKh', 'QsQc'], '2h7h9c3d', pot=150, call=50)", "calling is better"),
        ("odds('threecard', pays='40-30-6-4-1')", "House edge"),
        ("edge('threecard')", "House edge"),
    ],
)
def test_a_page_leads_with_its_verdict(call, verdict):
    text = text_of(eval(f"handrank.{call}"))
    assert (text.count(verdict), text.index(verdict) < text.index("Game")) == (1, True)


def test_only_cards_get_suit_symbols():
    class Plain(handrank.Holdem):
        """As in hold'em, Ed is next to Ah"""

    text = text_of(handrank.equity(Plain, ["Ed: AsKd", "AKs,QhQc"], "Jh9h4c"))
    for expected in Plain.__doc__.replace("'", "&#x27;"), "EdA♠ K♦", "J♥ 9♥ 4♣", "AKs,QhQc":
        assert expected in text
