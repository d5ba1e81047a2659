"""Dealing boards, to a setting or by a dealer script."""
