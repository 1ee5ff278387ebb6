"""The registry's functions that the command needs, for its help and for `new`."""

from handrank.registry import find, names
from handrank.registry.new_ruleset import write_template

__all__ = ["find", "names", "write_template"]
