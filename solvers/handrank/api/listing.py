"""`list_rulesets`, and the registry's functions that the command needs for help and for `new`."""

from typing import Any, NamedTuple

from handrank.registry import find, listings, names
from handrank.registry.template import write_template

__all__ = ["find", "list_rulesets", "names", "write_template"]


class Listing(NamedTuple):
    name: str
    source: str
    """`built-in`, or the package that installed it."""
    description: str
    error: str | None
    """Why a plugin doesn't load."""


class Listings(tuple[Listing, ...]):
    @property
    def rulesets(self) -> tuple[Listing, ...]:
        return tuple(self)

    def to_dict(self) -> dict[str, Any]:
        """The list as the command prints it with `--format json`."""
        records = ({k: v for k, v in each._asdict().items() if v is not None} for each in self)
        return {"rulesets": list(records)}

    def __repr__(self) -> str:
        return "(" + ",\n ".join(map(repr, self)) + ")"


def list_rulesets() -> Listings:
    """A tuple of the built-in games, and then the installed plugins."""
    return Listings(map(Listing._make, listings()))
