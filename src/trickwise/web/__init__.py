"""The web app: the API served over HTTP, and the pages that use it."""
