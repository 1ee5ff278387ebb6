"""Running someone's program in a folder of its own."""
