"""What happened at the table on each board of a file, whatever its format."""

import re
from collections.abc import Iterable, Iterator

from trickwise.cards.names import Seat
from trickwise.formats.lin_records import lin_record
from trickwise.formats.pbn_records import pbn_records
from trickwise.formats.reader import DealFile
from trickwise.formats.stated_tricks import from_pbn
from trickwise.formats.table_records import TableRecord


def table_records(source: DealFile, dealers: Iterable[Seat]) -> Iterator[TableRecord]:
    """`dealers` serve for the boards whose own is not given."""
    if source.is_pbn:
        yield from pbn_records(source.text)
        return
    for board, dealer in zip(source.boards, dealers, strict=True):
        yield lin_record(board, dealer if board.dealer is None else board.dealer)


def stated_tricks(source: DealFile) -> Iterator[bytes]:
    """For each board, the 20 bytes of `from_pbn`, or none."""
    if not source.is_pbn:
        return (board.tricks for board in source.boards)
    return (
        from_pbn(
            _value(one.tags.get("DoubleDummyTricks", "")), one.tags.get("OptimumResultTable", "")
        )
        for one in pbn_records(source.text)
    )


def event_of(source: DealFile) -> str:
    """The first board's, if it has one."""
    first = next(pbn_records(source.text)) if source.is_pbn else None
    return _value(first.tags.get("Event", "")) if first else ""


def _value(tag: str) -> str:
    return re.sub(r"\\(.)", r"\1", tag.partition('"')[2].removesuffix('"]'))
