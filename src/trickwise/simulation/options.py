"""Options as the user gives them: decision trees whose texts are still to be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Branch:
    """Taken if `seat` has the hand `when`; with no `when`, it takes every deal that is left. It
    ends in a `contract`, or goes on to further `branches`."""

    seat: str | None = None
    when: str | None = None
    contract: str | None = None
    branches: Sequence["Branch"] = ()
    name: str | None = None


@dataclass(frozen=True)
class Option:
    """A plan: one `contract`, or `branches` of which the first that matches is taken."""

    name: str
    contract: str | None = None
    branches: Sequence[Branch] = ()


def option_table(node: Option | Branch) -> dict[str, Any]:
    """As a study file has it."""
    table = filled(vars(node) | {"branches": list(map(option_table, node.branches))})
    return {"name": node.name} | table if isinstance(node, Option) else table


def filled(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value not in (None, "", {}, [])}
