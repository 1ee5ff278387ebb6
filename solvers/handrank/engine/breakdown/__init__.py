"""Breaking a table's equities down: by what each seat holds, and by the next card."""
