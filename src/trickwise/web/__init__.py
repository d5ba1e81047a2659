"""The web app: a JSON API over the same results as the command, and the pages that use it."""
