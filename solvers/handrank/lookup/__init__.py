"""Tables of a game's answers for every kind of hand. They are built in memory, so none is stale."""
