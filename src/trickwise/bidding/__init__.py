"""Auctions as players write them, and what their calls show in a bidding system."""
