"""`solve`, and its result."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from trickwise.cards.names import Seat, Vul
from trickwise.errors import InputError
from trickwise.facade import Facade, inner
from trickwise.files import FilePath
from trickwise.formats.reader import DealFile, parse_deals
from trickwise.formats.saving import solved_destination
from trickwise.progress import Progress
from trickwise.solving.solver import Solver, host_of
from trickwise.studies.solution import renderings
from trickwise.studies.solution.boards import (
    BoardJson,
    SolvedBoard,
    SolvedFile,
    board_json,
    solve_file,
)
from trickwise.views.charts import Chart
from trickwise.views.report import Report
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

__all__ = ["Solution", "solve"]


class SolutionJson(TypedDict):
    deals: int
    solved: int
    seconds: float
    workers: int
    skipped: list[str]
    boards: list[BoardJson]


@dataclass(frozen=True, repr=False, eq=False)
class Solution(Result, Facade[SolvedFile]):
    _inner: SolvedFile

    @property
    def boards(self) -> tuple[SolvedBoard, ...]:
        return self._inner.boards

    @property
    def solved(self) -> int:
        return self._inner.effort.solved

    @property
    def seconds(self) -> float:
        return self._inner.effort.seconds

    @property
    def workers(self) -> int:
        return self._inner.effort.workers

    def to_pbn(self) -> str:
        """PBN with the results as tags. If the deals came from PBN, all else in it is kept. From
        another format, a warning names whatever could not be carried over."""
        return self._inner.pbn()

    def save_pbn(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write `to_pbn()`, in the encoding of the PBN that was read, which it may replace. Any
        other file is replaced only with `overwrite`."""
        destination = solved_destination(path, self._inner.source, overwrite)
        destination.write([self.to_pbn().encode(self._inner.encoding)])

    def _json(self) -> SolutionJson:
        return SolutionJson(
            deals=len(self.boards),
            solved=self.solved,
            seconds=self.seconds,
            workers=self.workers,
            skipped=list(self._inner.source.skipped),
            boards=list(map(board_json, self.boards)),
        )

    def _report(self) -> Report:
        return renderings.report(self._inner)

    def _sheet(self) -> Sheet:
        return renderings.sheet(self._inner)

    def _chart(self) -> Chart:
        return renderings.chart(self._inner)


def solve(
    deals: DealFile | str | Iterable[str],
    *,
    vul: str | None = None,
    dealer: str | None = None,
    trust_tricks: bool = False,
    solver: Solver | None = None,
    progress: Progress | None = None,
) -> Solution:
    """The 20 results and par of each deal in a text, a list of lines, or what `deal` or
    `read_deals` gave.

    `vul` and `dealer` override the file's. Where neither says, Law 2 sets them by the board's
    number, or else by its place. With `trust_tricks`, any
    results that a PBN or GIB file holds are used as they are.
    """
    given_vul = None if vul is None else Vul.parse(vul)
    given_dealer = None if dealer is None else Seat.parse(dealer, "dealer")
    source, host = deal_file(deals), host_of(solver)
    host.check_deals(len(source))
    return Solution(
        solve_file(
            inner(source), given_vul, given_dealer, host, progress or Progress(), trust_tricks
        )
    )


def deal_file(deals: object) -> DealFile:
    if isinstance(deals, DealFile):
        return deals
    if isinstance(deals, str):
        return parse_deals(deals)
    kind = type(deals).__name__
    if isinstance(deals, Iterable) and not isinstance(deals, bytes | Mapping | np.ndarray):
        lines = list(deals)
        if all(isinstance(line, str) for line in lines):
            return parse_deals("\n".join(line.rstrip("\r\n") for line in lines))
        kind += " of " + next(type(line).__name__ for line in lines if not isinstance(line, str))
    raise InputError(
        f"Cannot solve this {kind}. Give a text, a list of lines, or what deal() or "
        "read_deals(path) gave.",
        "deals",
    )
