"""Probabilities and tables: exact where the counter can, and labelled estimates elsewhere."""
