"""Tries the wheels in `dist/` on other systems and other Pythons."""
