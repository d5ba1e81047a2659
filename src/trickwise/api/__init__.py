"""The JSON API, with no transport: a route and a body go in, and an answer comes out."""
