"""Lessons: a large study boiled down to arithmetic that a player can do at the table."""
