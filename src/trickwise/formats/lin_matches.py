"""A vugraph file's heading: the match (`vg`), and the result at each table (`rs`)."""

import re
from dataclasses import dataclass, replace
from typing import Self

from trickwise.cards.contracts import PASSED_OUT, Contract
from trickwise.formats.boards import Board
from trickwise.formats.pbn_writing import tag_text
from trickwise.formats.table_records import TableRecord

_SCORINGS = {"I": "IMP", "P": "MP", "B": "BAM"}
# An event's name may have commas, so the parts are found from the scoring and the boards' numbers.
_HEADING = re.compile(r"(?:(.*),)?([^,]*),\s*(\w?)\s*,\s*(\d{1,9})\s*,\s*(\d{1,9})\s*(?:,(.*))?")
_RESULT = re.compile(r"([1-7](?:NT|[NSHDC]))([NESW])(X{0,2})(=|[-+][0-9]{1,2})?")


@dataclass(frozen=True)
class Match:
    tags: tuple[tuple[str, str], ...] = ()  # as PBN names them
    teams: tuple[str, ...] = ()
    first: int = 1  # board
    boards: int = 0
    results: tuple[str, ...] = ()

    @classmethod
    def read(cls, heading: str) -> Self:
        if not (parts := _HEADING.fullmatch(heading := " ".join(heading.split()))):
            return cls((("Event", heading.strip(", ")),))
        event, stage, scoring, first, last, rest = parts.groups("")
        tags = ("Event", event), ("Stage", stage), ("Scoring", _SCORINGS.get(scoring.upper(), ""))
        teams = tuple(name.strip() for name in [*rest.split(","), "", ""][:3:2])
        return cls(tags, teams if any(teams) else (), int(first), int(last) - int(first) + 1)

    def with_results(self, listed: str) -> Self:
        return replace(self, results=tuple("".join(listed.upper().split()).split(",")))

    def add_to(self, record: TableRecord, board: Board, number: int | None) -> None:
        """`number` is that of the board's label, by which the results are listed."""
        record.teams = self.teams
        record.tags |= {name: tag_text(name, text.strip()) for name, text in self.tags if text}
        rooms = 1 if len(self.results) == self.boards and not board.room else 2
        place = rooms * ((number or 0) - self.first) + (board.room == "closed")
        if self.boards and 0 <= place < len(self.results) and self.results[place].strip("-"):
            _add_result(record, self.results[place])


def _add_result(record: TableRecord, written: str) -> None:
    """What was recorded at the table counts first."""
    parts, tricks = _RESULT.fullmatch(written), None
    if not parts and written not in ("P", "PASS", "AP"):
        return record.refuse_contract(written)
    listed = Contract.parse(f"{parts[1]}{parts[3]}-{parts[2]}") if parts else PASSED_OUT
    if parts and parts[4]:
        tricks = listed.tricks_needed + int(parts[4].replace("=", "0"))
    if record.contract is None:
        record.take_contract(listed, "the list of results has")
    if record.contract != listed or (tricks and record.declarers_tricks not in (None, tricks)):
        record.faults.append(f"The list of results has {written}, but the table's record is used.")
    elif tricks is not None and record.declarers_tricks is None:
        record.take_claim(str(tricks))
    return None
