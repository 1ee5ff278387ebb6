"""A table in depth: by what each seat holds, and by the next card."""
