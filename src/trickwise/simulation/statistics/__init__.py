"""Means with their errors, and the best mix of several options that met the same deals."""
