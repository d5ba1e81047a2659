"""The defaults that give way to an auction."""


class Unsaid(str):
    """A default. It is told from the same word when a user gives it."""


NO_VUL, NORTH_SOUTH, SOUTH = Unsaid("none"), Unsaid("ns"), Unsaid("south")


def said(given: str | None) -> str | None:
    return None if isinstance(given, Unsaid) else given
