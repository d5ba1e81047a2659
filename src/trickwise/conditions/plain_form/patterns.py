"""Finding which of many patterns of words starts at a place.

A pattern is kinds of word with spaces between them. `a|b` is either, and `a?` may be left out.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from trickwise.conditions.plain_form.values import Token

T = TypeVar("T")


@dataclass
class Patterns(Generic[T]):
    """A tree with a branch for each word that may come next, so that a match never goes back."""

    branches: dict[str, "Patterns[T]"] = field(default_factory=dict)
    meaning: T | None = None

    @classmethod
    def of(cls, entries: Iterable[tuple[str, T]]) -> "Patterns[T]":
        """Where two patterns allow the same words, the first has them."""
        root = cls()
        for pattern, meaning in entries:
            ends: list[Patterns[T]] = [root]
            for part in pattern.split():
                kinds = part.removesuffix("?").split("|")
                further = [end.branches.setdefault(kind, cls()) for end in ends for kind in kinds]
                ends = further + ends if part.endswith("?") else further
            for end in ends:
                end.meaning = end.meaning or meaning
        return root

    def matches(self, tokens: Sequence[Token], start: int) -> list[tuple[T, int]]:
        """Each meaning that fits, with the index after its last word, from the longest down."""
        found: list[tuple[T, int]] = []
        node = self
        for index in range(start, len(tokens)):
            branch = node.branches.get(tokens[index].kind)
            if branch is None:
                break
            node = branch
            if node.meaning is not None:
                found.append((node.meaning, index + 1))
        return found[::-1]
