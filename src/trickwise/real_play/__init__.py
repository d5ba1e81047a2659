"""The fitted model of real play: the chance of each number of tricks at the table."""
