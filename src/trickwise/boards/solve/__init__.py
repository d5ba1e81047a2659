"""Given deals solved in full: the 20 results and par."""
