"""What the studies share: solved deals, saving them, plans and statistics."""
