"""Descriptions of hands: one expression tree, its three notations, its English and its value."""
