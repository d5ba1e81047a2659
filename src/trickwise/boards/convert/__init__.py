"""Converting, joining, mixing and rotating sets of boards."""
