"""The lower call or the higher: over my whole range, and hand by hand."""
