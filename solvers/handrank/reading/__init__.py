"""From text to bids, a table or matchups. Whatever is wrong with the input is found here."""
