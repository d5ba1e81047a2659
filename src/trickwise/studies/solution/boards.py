"""Solves the boards of a file, and writes them back with their results."""

from dataclasses import dataclass, field
from typing import Any, TypedDict

import numpy as np

from trickwise.cards.deals import deal_lines
from trickwise.cards.names import Seat, Strain, Vul
from trickwise.cards.par import Par, par
from trickwise.errors import warn
from trickwise.formats.boards import LAW_2, Board
from trickwise.formats.pbn_writing import solution_tags
from trickwise.formats.reader import BoardFile
from trickwise.formats.saving import BoardResult, with_results
from trickwise.progress import Progress
from trickwise.records.writing import to_json
from trickwise.solving.host import Host
from trickwise.solving.queries import Query, Tricks
from trickwise.studies.effort import Effort, Stopwatch

__all__ = ["SolvedBoard"]


class ParJson(TypedDict):
    score: int
    contracts: list[str]


class BoardJson(TypedDict):
    board: str
    deal: str
    dealer: str
    vul: str
    tricks: dict[str, dict[str, int]]
    par: ParJson
    room: str | None
    assumed: dict[str, str]


@dataclass(frozen=True)
class SolvedBoard:
    """`tricks["S"]["NT"]` is what South makes in notrump.

    `assumed` says how whatever was not given was settled. For "dealer" and "vul" it is "Law 2" or
    "default", and for "seats" it is the hands' "order" or their "layout".
    """

    board: str
    deal: str
    dealer: str
    vul: str
    tricks: dict[str, dict[str, int]]
    par: Par
    room: str | None = None
    assumed: dict[str, str] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return to_json(board_json(self))


def board_json(one: SolvedBoard) -> BoardJson:
    result = ParJson(score=one.par.score, contracts=list(map(str, one.par.contracts)))
    return BoardJson(
        board=one.board,
        deal=one.deal,
        dealer=one.dealer,
        vul=one.vul,
        tricks=one.tricks,
        par=result,
        room=one.room,
        assumed=one.assumed,
    )


@dataclass(frozen=True, eq=False)
class SolvedFile:
    source: BoardFile
    boards: tuple[SolvedBoard, ...]
    tables: Tricks  # (boards, strains, declarers)
    vul: Vul | None  # these two are the user's, and override the file's
    dealer: Seat | None
    effort: Effort

    @property
    def encoding(self) -> str:
        return self.source.encoding if self.source.is_pbn else "utf-8"

    def pbn(self) -> str:
        """With a warning, if anything in the source is left out."""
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
        text, omission = with_results(self.source, results, self.dealer, self.vul)
        if omission:
            warn(omission)
        return text


def solve_file(
    source: BoardFile, vul: Vul | None, dealer: Seat | None, host: Host, progress: Progress
) -> SolvedFile:
    """`vul` and `dealer` override the file's."""
    watch = Stopwatch(host)
    with watch.running():
        queries = [Query(int(strain), (0, 1, 2, 3)) for strain in Strain]
        tables = np.array(host.solve(source.array, queries, progress))[..., 0].transpose(2, 0, 1)
        boards = tuple(
            _solved_board(board, str(place), line, table, vul, dealer)
            for place, (board, line, table) in enumerate(
                zip(source.boards, deal_lines(source.array), tables, strict=True), 1
            )
        )
    return SolvedFile(source, boards, tables, vul, dealer, watch.report())


def _solved_board(
    board: Board, place: str, line: str, table: Tricks, vul: Vul | None, dealer: Seat | None
) -> SolvedBoard:
    number, assumed = board.number, {}
    usual_dealer, usual_vul = LAW_2.of(number) if number else (Seat.NORTH, Vul.NONE)
    dealer, vul = board.dealer if dealer is None else dealer, vul or board.vul
    if dealer is None:
        dealer, assumed["dealer"] = usual_dealer, "Law 2" if number else "default"
    if vul is None:
        vul, assumed["vul"] = usual_vul, "Law 2" if number else "default"
    if board.seating != "named":
        assumed["seats"] = board.seating
    tricks = {
        seat.letter: {strain.letters: int(table[strain, seat]) for strain in Strain}
        for seat in Seat
    }
    label, room = str(number or board.label or place), board.room or None
    result = par(table, vul, dealer)
    return SolvedBoard(label, line, dealer.letter, vul.value, tricks, result, room, assumed)
