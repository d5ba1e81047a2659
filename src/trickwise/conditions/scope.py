"""What names mean while a text is being read, and how deeply it has nested."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from trickwise.cards.names import Seat, Vul
from trickwise.conditions.quantities import QUANTITIES, Quantity
from trickwise.conditions.scanner import Scanner
from trickwise.conditions.tree import Node
from trickwise.errors import InputError, LimitError, point_at
from trickwise.limits import MOST_NESTING, allow_deep_nesting

TYPE_NAME = r"[^\s.|!{}@\"]+"


@dataclass(frozen=True)
class HandType:
    text: str
    english: str


@cache
def built_in_types() -> dict[str, HandType]:
    entries = tomllib.loads(Path(__file__).with_name("hand_types.toml").read_text("utf-8"))
    return {name: HandType(**entry) for name, entry in entries.items()}


@dataclass
class Scope:
    # How the long form's `is` reads a seat's text, which in turn may hold the long form.
    read_seat: Callable[[str, Seat, "Scope"], Node]
    types: dict[str, HandType] = field(default_factory=built_in_types)
    variables: dict[str, Node] = field(default_factory=dict)
    quantities: dict[str, Quantity] = field(
        default_factory=lambda: {name: one for one in QUANTITIES for name in one.names}
    )
    # What `par` assumes, where it does not say.
    vul: Vul = Vul.NONE
    dealer: Seat = Seat.NORTH
    # Whether likely mistakes keep the grammar's meaning: in a dealer script, and in what was dealt
    # or fitted by a release that took them so.
    literal: bool = False
    # Each type is read once for a seat. It is None while it is being read.
    read_types: dict[tuple[str, Seat], Node | None] = field(default_factory=dict)
    depth: int = 0

    def __post_init__(self) -> None:
        allow_deep_nesting()

    def with_types(self, types: Mapping[str, str]) -> "Scope":
        """A fresh scope, in which `types` add to those here or override them."""
        for name in types:
            if not re.fullmatch(TYPE_NAME, name):
                reason = "cannot name a hand type. Leave out spaces and . | ! { } @"
                raise InputError(f"{name!r} {reason}", "types")
        added = {name.lower(): HandType(text, f"@{name}") for name, text in types.items()}
        return replace(self, types=self.types | added, read_types={}, depth=0)

    def check_depth(self, scanner: Scanner, deeper_by: int = 0) -> None:
        if self.depth + deeper_by > MOST_NESTING:
            reason = f"This is nested past the limit of {MOST_NESTING} levels."
            raise LimitError(point_at(reason, scanner.text, scanner.position))

    @contextmanager
    def nested(self, scanner: Scanner) -> Iterator[None]:
        self.check_depth(scanner, 1)
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1
