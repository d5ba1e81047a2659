"""Suit combinations: the best way to play one suit."""
