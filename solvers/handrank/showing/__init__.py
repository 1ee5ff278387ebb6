"""How results show themselves. A result gives blocks and rows, and each format renders those."""
