"""A public class is a thin face over an inner type, whose members have ordinary names.

So every member without an underscore on a public class is a promise to users, and every member
with one is private to its class. The package's own layers go through these two functions.
"""

from typing import Any, Generic, TypeVar

Inner = TypeVar("Inner")


class Facade(Generic[Inner]):
    _inner: Inner


Public = TypeVar("Public", bound=Facade[Any])


def inner(public: Facade[Inner]) -> Inner:
    return public._inner  # noqa: SLF001


def facade(kind: type[Public], inside: object) -> Public:
    """A public object over `inside`, made without the constructor that users call."""
    public = kind.__new__(kind)
    object.__setattr__(public, "_inner", inside)  # it may be frozen
    return public
