"""A rank is any letter or digit. Camel's tiebreak follows their order here."""

from handrank import Camel


class HexCamel(Camel):
    """Camel Cards with sixteen labels."""

    ranks = "0123456789ABCDEF"
    example = "C0FFE 14\nDECAF 7\n00B10 300"
