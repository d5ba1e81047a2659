"""Where each node stands in its text, so that a warning can quote it and point at it."""

from collections.abc import Sequence

from trickwise.conditions.ranges import range_of
from trickwise.conditions.scanner import Scanner
from trickwise.conditions.traps.idle_terms import Covered
from trickwise.conditions.tree import Node, Number
from trickwise.errors import printable

_LONGEST_QUOTE = 60
_CHANGE_ONE = "Change one, or drop it."


class Written:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.places: dict[Node, tuple[int, int]] = {}

    def note(self, node: Node, start: int, end: int) -> None:
        self.places[node] = start, end

    def quote(self, node: Node) -> str:
        """On one line, and cut short if it is long."""
        start, end = self.places[node]
        text = self.scanner.text[start : min(end, start + _LONGEST_QUOTE)]
        return printable(" ".join(text.split())) + ("…" if end - start > _LONGEST_QUOTE else "")

    def warn(self, node: Node, reason: str) -> None:
        self.scanner.warn(reason, self.places[node][0])

    def object_to(self, node: Node, reason: str) -> None:
        self.scanner.object_to(reason, self.places[node][0])

    def report_covered(self, bounds: Covered, advice: str) -> None:
        """With `advice`, something else was probably meant."""
        term, other = self.quote(bounds.term), self.quote(bounds.by)
        fault = f"'{term}' adds nothing to '{other}'."
        if advice:
            self.object_to(bounds.term, f"{fault} {advice} Otherwise write {other} alone.")
        else:
            self.warn(bounds.term, f"{fault} {_CHANGE_ONE}")

    def warn_of_repeats(self, terms: Sequence[Node]) -> None:
        """Bounds and bare numbers have warnings of their own."""
        seen = set()
        for term in terms:
            start, end = self.places[term]
            if end - start > _LONGEST_QUOTE or range_of(term) or isinstance(term, Number):
                continue
            text = self.scanner.text[start:end]
            if text in seen:
                self.warn(term, f"'{self.quote(term)}' is there twice. {_CHANGE_ONE}")
            seen.add(text)
