"""What happened at the table on each board of a file, whatever its format."""

from collections.abc import Iterable, Iterator

from trickwise.cards.names import Seat
from trickwise.formats.lin_records import lin_record
from trickwise.formats.pbn_records import pbn_records
from trickwise.formats.reader import BoardFile
from trickwise.formats.table_records import TableRecord


def table_records(source: BoardFile, dealers: Iterable[Seat]) -> Iterator[TableRecord]:
    """`dealers` serve for the boards whose own is not given."""
    if source.is_pbn:
        yield from pbn_records(source.text)
        return
    for board, dealer in zip(source.boards, dealers, strict=True):
        yield lin_record(board, dealer if board.dealer is None else board.dealer)
