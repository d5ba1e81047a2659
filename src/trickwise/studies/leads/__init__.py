"""Opening leads, ranked against the best mix of those that were always available."""
