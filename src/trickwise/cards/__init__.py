"""Suits, seats, holdings, shapes, deals, contracts and their scores."""
