"""Given deals solved in full: the 20 results and par."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from trickwise.cards.deals import deal_lines, diagram
from trickwise.cards.names import Seat, Strain, Vul
from trickwise.cards.par import Par, par
from trickwise.files import FilePath, writing
from trickwise.formats import pbn
from trickwise.formats.reader import DealFile, parse_deals
from trickwise.progress import Progress
from trickwise.solving.engines import Question
from trickwise.solving.solver import Solver, Tricks
from trickwise.views import charts
from trickwise.views.figures import counted, signed
from trickwise.views.report import Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet, Value

__all__ = ["Solution", "SolvedBoard", "solve"]

_STRAINS = (Strain.NOTRUMP, *list(Strain)[:4])
_SEATS = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)


@dataclass(frozen=True)
class SolvedBoard:
    """`tricks["S"]["NT"]` is what South makes in notrump."""

    board: str
    deal: str
    dealer: str
    vul: str
    tricks: dict[str, dict[str, int]]
    par: Par

    @property
    def _par_text(self) -> str:
        contracts = "; or ".join(one.english for one in self.par.contracts) or "passed out"
        return f"Par is {signed(self.par.score, 0)} for North–South: {contracts}."

    @property
    def _title(self) -> str:
        return f"Board {self.board}: {Seat.parse(self.dealer).title} deals, {Vul(self.vul).english}"

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {
            "par": {"score": self.par.score, "contracts": list(map(str, self.par.contracts))}
        }


@dataclass(frozen=True, repr=False, eq=False)
class Solution(Result):
    boards: tuple[SolvedBoard, ...]
    solved: int
    seconds: float
    workers: int
    _source: DealFile
    _tables: Tricks  # (boards, strains, declarers)
    _overrides: dict[str, str]

    def to_dict(self) -> dict[str, Any]:
        effort = {"solved": self.solved, "seconds": self.seconds, "workers": self.workers}
        boards = [board.to_dict() for board in self.boards]
        return {
            "deals": len(boards),
            **effort,
            "skipped": list(self._source.skipped),
            "boards": boards,
        }

    def to_pbn(self) -> str:
        """PBN with the results as tags. If the deals came from PBN, all else in it is kept."""
        text = self._source._pbn or pbn.HEADER + "".join(
            pbn.game_text(one.deal, one.board, Seat.parse(one.dealer), Vul(one.vul))
            for one in self.boards
        )
        pairs = zip(self._tables, self.boards, strict=True)
        return pbn.with_tags(
            text, [self._overrides | pbn.solution_tags(table, one.par) for table, one in pairs]
        )

    def save_pbn(self, path: FilePath) -> None:
        """Write `to_pbn()`, in the encoding of the file that was read."""
        with writing(path, self._encoding) as file:
            file.write(self.to_pbn())

    @property
    def _encoding(self) -> str:
        return self._source._encoding if self._source._pbn else "utf-8"

    @property
    def _headline(self) -> str:
        if len(self.boards) == 1:
            return self.boards[0]._par_text
        skipped = f", and {len(self._source.skipped):,} skipped" * bool(self._source.skipped)
        return f"{counted(len(self.boards), 'board')} solved{skipped}."

    @property
    def _timing(self) -> str:
        return (
            f"Took {self.seconds:.2f} s for {counted(len(self.boards), 'deal')} on "
            f"{counted(self.workers, 'core')}."
        )

    def _report(self) -> Report:
        tables = []
        for board, deal in zip(self.boards, self._source.array, strict=True):
            tricks = [
                [seat.title, *(str(board.tricks[seat.letter][s.letters]) for s in _STRAINS)]
                for seat in _SEATS
            ]
            picture = diagram(deal).split("\n")
            beside = [[""] * 6] * 4 + tricks + [[""] * 6] * 4
            rows = [[f"{line:<38}", *cells] for line, cells in zip(picture, beside, strict=True)]
            columns = ["", "Tricks", *(strain.symbol for strain in _STRAINS)]
            tables.append(
                Table(
                    board._title,
                    columns,
                    rows,
                    labels=2,
                    note=board._par_text * (len(self.boards) > 1),
                )
            )
        return Report(self._headline, tables=tables, notes=[self._timing])

    def _sheet(self) -> Sheet:
        results = [f"{seat.letter}_{strain.letters}" for seat in _SEATS for strain in _STRAINS]
        return Sheet(
            [
                "board",
                "dealer",
                "vul",
                *(seat.key for seat in Seat),
                *results,
                "par",
                "par_contracts",
            ],
            self._rows(),
        )

    def _rows(self) -> Iterator[Sequence[Value]]:
        for one in self.boards:
            tricks = [
                one.tricks[seat.letter][strain.letters] for seat in _SEATS for strain in _STRAINS
            ]
            yield (
                one.board,
                one.dealer,
                one.vul,
                *one.deal[2:].split(),
                *tricks,
                one.par.score,
                " ".join(map(str, one.par.contracts)),
            )

    def _chart(self) -> charts.Chart:
        series = charts.Series("Par", [board.par.score for board in self.boards])
        return charts.bars(
            "Par for North–South", "Board", "Score", [one.board for one in self.boards], [series]
        )


def solve(
    deals: DealFile | str,
    *,
    vul: str | None = None,
    dealer: str | None = None,
    solver: Solver | None = None,
    progress: Progress | None = None,
) -> Solution:
    """The 20 results and par of each deal in a text, or in what `read_deals` gave.

    `vul` and `dealer` override the file's. Where neither says, North deals and nobody is
    vulnerable.
    """
    started, solver = time.perf_counter(), solver or Solver()
    given_vul = None if vul is None else Vul.parse(vul)
    given_dealer = None if dealer is None else Seat.parse(dealer, "dealer")
    source = deals if isinstance(deals, DealFile) else parse_deals(deals)
    before = solver.solved
    questions = [Question(int(strain), (0, 1, 2, 3)) for strain in Strain]
    tables = np.array(solver._solve(source.array, questions, progress or Progress()))[
        ..., 0
    ].transpose(2, 0, 1)

    boards = []
    for number, (board, line, table) in enumerate(
        zip(source._boards, deal_lines(source.array), tables, strict=True), 1
    ):
        its_vul = given_vul or board.vul or Vul.NONE
        its_dealer = next(
            seat for seat in (given_dealer, board.dealer, Seat.NORTH) if seat is not None
        )
        tricks = {
            seat.letter: {strain.letters: int(table[strain, seat]) for strain in Strain}
            for seat in Seat
        }
        boards.append(
            SolvedBoard(
                board.label or str(number),
                line,
                its_dealer.letter,
                its_vul.value,
                tricks,
                par(table, its_vul, its_dealer),
            )
        )
    seconds = round(time.perf_counter() - started, 3)
    return Solution(
        tuple(boards),
        solver.solved - before,
        seconds,
        solver.workers,
        source,
        tables,
        pbn.conditions_tags(given_dealer, given_vul),
    )
