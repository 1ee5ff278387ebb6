"""The built-in games. Each file is one: `camel_jokers.py` holds the ruleset `camel-jokers`."""
