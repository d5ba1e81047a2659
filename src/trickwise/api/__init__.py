"""The JSON API, with no transport: a route and a body go in, and an answer comes out.

The library is imported only where it is used, so that the site can read a seat's
text before the rest has loaded.
"""
