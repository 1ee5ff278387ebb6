"""What a deal is worth in chips and prizes."""
