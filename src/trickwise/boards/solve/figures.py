"""Solves the boards of a file, and writes them back with their results."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from trickwise.cards.deals import DealArray, deal_lines
from trickwise.cards.names import Seat, Strain, Vul
from trickwise.cards.par import Par, par
from trickwise.errors import warn
from trickwise.files import FilePath
from trickwise.formats.boards import Board, Conditions, conditions_of, numbers_of, places_of
from trickwise.formats.pbn_writing import solution_tags
from trickwise.formats.reader import DealFile
from trickwise.formats.records import stated_tricks
from trickwise.formats.saving import BoardResult, solved_destination, with_results
from trickwise.progress import Progress
from trickwise.records.record import Record, hidden
from trickwise.solving.effort import Effort, Stopwatch
from trickwise.solving.queries import Query, Tricks
from trickwise.solving.solver import Solver
from trickwise.views.result import Result

TRUSTED = "The tricks that the file holds are taken on trust, and have not been checked."


class Overrides(NamedTuple):
    """The user's, which take the place of the file's."""

    dealer: Seat | None
    vul: Vul | None


def overrides(vul: str | None, dealer: str | None) -> Overrides:
    vulnerable = None if vul is None else Vul.parse(vul)
    return Overrides(None if dealer is None else Seat.parse(dealer, "dealer"), vulnerable)


class SolvedBoard(Record):
    """`tricks["S"]["NT"]` is what South makes in notrump. An ending has no `par`.

    `assumed` says how whatever was not given was settled. For "dealer" and "vul" it is "Law 2" or
    "default", and for "seats" it is the hands' "order" or their "layout". "tricks" is "file" if
    they were taken on trust, and "spots" is "lowest" if some cards were written x.
    """

    board: str
    deal: str
    dealer: str
    vul: str
    tricks: dict[str, dict[str, int]]
    par: Par | None
    room: str | None
    assumed: dict[str, str]


class Solution(Effort, Result):
    deals: int
    skipped: tuple[str, ...]
    boards: tuple[SolvedBoard, ...]
    source: DealFile = hidden()
    tables: Tricks = hidden()  # (boards, strains, declarers)
    given: Overrides = hidden()

    @property
    def encoding(self) -> str:
        return self.source.encoding if self.source.is_pbn else "utf-8"

    def save_pbn(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write `to_pbn()`, in the encoding of the PBN that was read, which it may replace. Any
        other file is replaced only with `overwrite`."""
        solved_destination(path, self.source, overwrite).write(
            [self.to_pbn().encode(self.encoding)]
        )

    def to_pbn(self) -> str:
        """PBN with the results as tags. If the deals came from PBN, all else in it is kept. From
        another format, a warning names whatever could not be carried over."""
        results = [
            BoardResult(
                one.board,
                one.deal,
                Seat.parse(one.dealer),
                Vul(one.vul),
                solution_tags(table, one.par),
            )
            for one, table in zip(self.boards, self.tables, strict=True)
        ]
        text, omission = with_results(self.source, results, *self.given)
        if omission:
            warn(omission)
        return text


def full_tables(
    deals: DealArray, known: Sequence[bytes], solver: Solver, progress: Progress
) -> Tricks:
    """`(deals, strains, declarers)`. A deal is solved unless its 20 results are `known`."""
    tables = np.frombuffer(bytearray().join(one or bytes(20) for one in known), np.int8)
    tables = tables.reshape(-1, 5, 4)
    if unknown := [index for index, one in enumerate(known) if not one]:
        queries = [Query(int(strain), (0, 1, 2, 3)) for strain in Strain]
        found = np.array(solver.solve(deals[unknown], queries, progress))
        tables[unknown] = found[..., 0].transpose(2, 0, 1)
    return tables


def solve_file(
    source: DealFile,
    given: Overrides,
    solver: Solver,
    progress: Progress,
    trust_tricks: bool = False,
) -> Solution:
    solver.check_deals(len(source))
    watch = Stopwatch(solver)
    with watch.running():
        known = list(stated_tricks(source)) if trust_tricks else [b""] * len(source.boards)
        if trust_tricks:
            warn(TRUSTED if any(known) else "The file holds no tricks, so they are all solved.")
        tables = full_tables(source.array, known, solver, progress)
        boards = tuple(
            map(
                _solved_board,
                source.boards,
                places_of(source.boards),
                deal_lines(source.array),
                tables,
                conditions_in(source, given),
            )
        )
    for one in compress(boards, known):
        one.assumed["tricks"] = "file"
    return Solution(
        deals=len(boards),
        skipped=source.skipped,
        boards=boards,
        source=source,
        tables=tables,
        given=given,
        **watch.report(),
    )


def conditions_in(source: DealFile, given: Overrides) -> list[Conditions]:
    """Of each board."""
    numbered = zip(source.boards, numbers_of(source.boards), strict=True)
    return [conditions_of(board, number, *given) for board, number in numbered]


def as_solved(source: DealFile, given: Overrides) -> DealFile:
    """With the dealer and the vulnerability that each board would be solved with."""
    boards = []
    for board, conditions in zip(source.boards, conditions_in(source, given), strict=True):
        # An auction must still start with its own dealer.
        first = board.dealer if board.was_bid and board.dealer is not None else conditions.dealer
        boards.append(replace(board, dealer=first, vul=conditions.vul))
    return replace(source, boards=tuple(boards))


def _solved_board(
    board: Board, place: int, line: str, table: Tricks, conditions: Conditions
) -> SolvedBoard:
    dealer, vul, assumed = conditions
    tricks = {
        seat.letter: {strain.letters: int(table[strain, seat]) for strain in Strain}
        for seat in Seat
    }
    return SolvedBoard(
        board=str(board.number or board.label or place),
        deal=line,
        dealer=dealer.letter,
        vul=vul.value,
        tricks=tricks,
        par=par(table, vul, dealer) if board.size == 13 else None,
        room=board.room or None,
        assumed=assumed,
    )
