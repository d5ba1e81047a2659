"""Solves the boards of a file, and writes them back with their results."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any, TypedDict

import numpy as np

from trickwise.cards.deals import DealArray, deal_lines
from trickwise.cards.names import Seat, Strain, Vul
from trickwise.cards.par import Par, par
from trickwise.errors import warn
from trickwise.formats.boards import Board, Conditions, conditions_of, numbers_of, places_of
from trickwise.formats.pbn_writing import solution_tags
from trickwise.formats.reader import BoardFile
from trickwise.formats.records import stated_tricks
from trickwise.formats.saving import BoardResult, with_results
from trickwise.progress import Progress
from trickwise.records.writing import to_json
from trickwise.solving.host import Host
from trickwise.solving.queries import Query, Tricks
from trickwise.studies.effort import Effort, Stopwatch

__all__ = ["SolvedBoard"]

TRUSTED = "The tricks that the file holds are taken on trust, and have not been checked."


class ParJson(TypedDict):
    score: int
    contracts: list[str]


class BoardJson(TypedDict):
    board: str
    deal: str
    dealer: str
    vul: str
    tricks: dict[str, dict[str, int]]
    par: ParJson | None
    room: str | None
    assumed: dict[str, str]


@dataclass(frozen=True)
class SolvedBoard:
    """`tricks["S"]["NT"]` is what South makes in notrump. An ending has no `par`.

    `assumed` says how whatever was not given was settled. For "dealer" and "vul" it is "Law 2" or
    "default", and for "seats" it is the hands' "order" or their "layout". "tricks" is "file" if
    they were taken on trust.
    """

    board: str
    deal: str
    dealer: str
    vul: str
    tricks: dict[str, dict[str, int]]
    par: Par | None
    room: str | None = None
    assumed: dict[str, str] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return to_json(board_json(self))


def par_json(par: Par | None) -> ParJson | None:
    return ParJson(score=par.score, contracts=list(map(str, par.contracts))) if par else None


def board_json(one: SolvedBoard) -> BoardJson:
    return BoardJson(
        board=one.board,
        deal=one.deal,
        dealer=one.dealer,
        vul=one.vul,
        tricks=one.tricks,
        par=par_json(one.par),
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


def full_tables(deals: DealArray, known: Sequence[bytes], host: Host, progress: Progress) -> Tricks:
    """`(deals, strains, declarers)`. A deal is solved unless its 20 results are `known`."""
    tables = np.frombuffer(bytearray().join(one or bytes(20) for one in known), np.int8)
    tables = tables.reshape(-1, 5, 4)
    if unknown := [index for index, one in enumerate(known) if not one]:
        queries = [Query(int(strain), (0, 1, 2, 3)) for strain in Strain]
        found = np.array(host.solve(deals[unknown], queries, progress))
        tables[unknown] = found[..., 0].transpose(2, 0, 1)
    return tables


def solve_file(
    source: BoardFile,
    vul: Vul | None,
    dealer: Seat | None,
    host: Host,
    progress: Progress,
    trust_tricks: bool = False,
) -> SolvedFile:
    """`vul` and `dealer` override the file's."""
    watch = Stopwatch(host)
    with watch.running():
        known = list(stated_tricks(source)) if trust_tricks else [b""] * len(source.boards)
        if trust_tricks:
            warn(TRUSTED if any(known) else "The file holds no tricks, so they are all solved.")
        tables = full_tables(source.array, known, host, progress)
        boards = tuple(
            map(
                _solved_board,
                source.boards,
                places_of(source.boards),
                deal_lines(source.array),
                tables,
                conditions_in(source, vul, dealer),
            )
        )
    for one in compress(boards, known):
        one.assumed["tricks"] = "file"
    return SolvedFile(source, boards, tables, vul, dealer, watch.report())


def conditions_in(source: BoardFile, vul: Vul | None, dealer: Seat | None) -> list[Conditions]:
    """Of each board. `vul` and `dealer` override the file's."""
    numbered = zip(source.boards, numbers_of(source.boards), strict=True)
    return [conditions_of(board, number, dealer, vul) for board, number in numbered]


def as_solved(source: BoardFile, vul: str | None, dealer: str | None) -> BoardFile:
    """With the dealer and the vulnerability that each board would be solved with."""
    given = Vul.parse(vul) if vul else None, Seat.parse(dealer, "dealer") if dealer else None
    boards = []
    for board, conditions in zip(source.boards, conditions_in(source, *given), strict=True):
        # An auction must still start with its own dealer.
        first = board.dealer if board.lin and board.dealer is not None else conditions.dealer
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
    label, room = str(board.number or board.label or place), board.room or None
    result = par(table, vul, dealer) if board.size == 13 else None
    return SolvedBoard(label, line, dealer.letter, vul.value, tricks, result, room, assumed)
