"""Finding the answers in what a program prints."""
