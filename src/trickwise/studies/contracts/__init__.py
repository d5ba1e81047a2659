"""Options compared on the same deals. Contracts are options of one leaf, so this serves both."""
