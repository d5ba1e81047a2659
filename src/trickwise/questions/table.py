"""The standard tables."""

from dataclasses import dataclass
from typing import Annotated

import trickwise as tw
from trickwise.progress import Progress
from trickwise.questions.fields import AboutHands
from trickwise.questions.question import Ask


class StandardTable(AboutHands):
    """A standard table, or the list of them."""

    name: Annotated[str | None, Ask("Leave it out for the list.", "[NAME]", positional=True)] = None
    vacant: Annotated[
        tuple[int, int] | None, Ask("For breaks: the unknown cards in each hand.", "WEST EAST")
    ] = None

    def answer(
        self, solver: "tw.Solver", progress: Progress
    ) -> "tw.Distribution | tw.Basics | TableList":
        if self.name is None:
            return TableList([TableName(*entry) for entry in tw.table_names().items()])
        return tw.table(self.name, self.setting(), vacant=self.vacant, progress=progress)


@dataclass(frozen=True)
class TableName:
    name: str
    title: str


@dataclass(frozen=True)
class TableList:
    tables: list[TableName]

    def __str__(self) -> str:
        return "\n".join(f"{one.name:<18}{one.title}" for one in self.tables)
