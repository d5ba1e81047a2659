"""Speed and memory beside peers. `make bench` runs them all; use a quiet machine."""
