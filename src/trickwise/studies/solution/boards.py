"""Solves the boards of a file, and writes them back with their results."""

from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np

from trickwise.cards.deals import deal_lines
from trickwise.cards.names import Seat, Strain, Vul
from trickwise.cards.par import Par, par
from trickwise.formats import pbn
from trickwise.formats.reader import BoardFile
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


@dataclass(frozen=True)
class SolvedBoard:
    """`tricks["S"]["NT"]` is what South makes in notrump."""

    board: str
    deal: str
    dealer: str
    vul: str
    tricks: dict[str, dict[str, int]]
    par: Par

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
    )


@dataclass(frozen=True, eq=False)
class SolvedFile:
    source: BoardFile
    boards: tuple[SolvedBoard, ...]
    tables: Tricks  # (boards, strains, declarers)
    overrides: dict[str, str]  # the PBN tags for a dealer or a vulnerability that the user gave
    effort: Effort

    @property
    def encoding(self) -> str:
        return self.source.encoding if self.source.pbn else "utf-8"

    def pbn(self) -> str:
        text = self.source.pbn or pbn.HEADER + "".join(
            pbn.game_text(one.deal, one.board, Seat.parse(one.dealer), Vul(one.vul))
            for one in self.boards
        )
        pairs = zip(self.tables, self.boards, strict=True)
        return pbn.with_tags(
            text, [self.overrides | pbn.solution_tags(table, one.par) for table, one in pairs]
        )


def solve_file(
    source: BoardFile, vul: Vul | None, dealer: Seat | None, host: Host, progress: Progress
) -> SolvedFile:
    """`vul` and `dealer` override the file's."""
    watch = Stopwatch(host)
    with watch.running():
        queries = [Query(int(strain), (0, 1, 2, 3)) for strain in Strain]
        tables = np.array(host.solve(source.array, queries, progress))[..., 0].transpose(2, 0, 1)
        boards = []
        for number, (board, line, table) in enumerate(
            zip(source.boards, deal_lines(source.array), tables, strict=True), 1
        ):
            its_vul = vul or board.vul or Vul.NONE
            its_dealer = next(one for one in (dealer, board.dealer, Seat.NORTH) if one is not None)
            tricks = {
                seat.letter: {strain.letters: int(table[strain, seat]) for strain in Strain}
                for seat in Seat
            }
            label, result = board.label or str(number), par(table, its_vul, its_dealer)
            boards.append(
                SolvedBoard(label, line, its_dealer.letter, its_vul.value, tricks, result)
            )
    overrides = pbn.conditions_tags(dealer, vul)
    return SolvedFile(source, tuple(boards), tables, overrides, watch.report())
