"""Questions about sets of boards."""
