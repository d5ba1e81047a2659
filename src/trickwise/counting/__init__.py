"""Exact counts of deals, and the tables that the dealer shares with them."""
