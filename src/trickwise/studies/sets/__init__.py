"""Sets of boards for a class or a club: dealt or read, arranged, and written."""
