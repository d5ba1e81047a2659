"""Which card to play now, with only some of the hands in view."""
