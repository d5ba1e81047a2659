"""Double-dummy tricks: the engines, the workers that run them, and the cache."""
