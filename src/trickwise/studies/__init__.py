"""Double-dummy studies: arithmetic over the tricks of one set of fair deals."""
