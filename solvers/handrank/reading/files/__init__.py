"""Reading a whole file: its layout and its columns."""
