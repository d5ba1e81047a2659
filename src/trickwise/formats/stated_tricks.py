"""The double-dummy tricks that a file states for a board. They can be wrong.

They are kept as 20 bytes, by strain and then by declarer, or as none if they cannot be read.
"""

import re

from trickwise.cards.names import Seat, Strain

_STRAINS = (Strain.NOTRUMP, *list(Strain)[:4])  # in both kinds of file
_DIGITS = re.compile("[0-9A-Da-d]{20}")
_COLUMNS = ("declarer", "denomination", "result")
_CELL = re.compile(r'"[^"]*"|\S+')
_ROW = re.compile(r"([NESW]) (NT|[NSHDC]) 0?(1[0-3]|[0-9])")

_Table = dict[tuple[Strain, Seat], int]


def from_gib(digits: str) -> bytes:
    """North–South's tricks in each strain, with South, East, North and West on lead."""
    declarers = Seat.EAST, Seat.NORTH, Seat.WEST, Seat.SOUTH
    table = _in_order(digits, [(strain, seat) for strain in _STRAINS for seat in declarers])
    return _packed(
        {cell: 13 - tricks if cell[1].side else tricks for cell, tricks in table.items()}
    )


def from_pbn(digits: str, heading: str, rows: str) -> bytes:
    """From OptimumResultTable, whose `heading` lists its columns, or else from DoubleDummyTricks,
    which may give 1 for any tricks under seven."""
    names = re.findall(r"(?:^|;)\s*[-+]?(\w+)", heading.lower()) or list(_COLUMNS)
    words = [cell.strip('"') for cell in _CELL.findall(rows.upper())]
    columns = (words[names.index(name) :: len(names)] for name in _COLUMNS if name in names)
    found = (_ROW.fullmatch(" ".join(row)) for row in zip(*columns, strict=False))
    listed = {
        (Strain("SHDCN".index(row[2][0])), Seat.parse(row[1])): int(row[3]) for row in found if row
    }
    declarers = Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST
    cells = [(strain, seat) for seat in declarers for strain in _STRAINS]
    return _packed(listed) or _packed(_in_order(digits, cells))


def _in_order(digits: str, cells: list[tuple[Strain, Seat]]) -> _Table:
    if not _DIGITS.fullmatch(digits):
        return {}
    return {cell: int(digit, 16) for cell, digit in zip(cells, digits, strict=True)}


def _packed(table: _Table) -> bytes:
    return bytes(tricks for _, tricks in sorted(table.items())) if len(table) == 20 else b""
