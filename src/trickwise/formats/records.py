"""What a file says of its boards, besides their cards."""

import re
from collections.abc import Iterator

from trickwise.cards.names import Seat
from trickwise.formats.pbn_records import PbnGame
from trickwise.formats.reader import DealFile


def stated_tricks(source: DealFile) -> Iterator[bytes]:
    """For each board, the 20 bytes of `stated_tricks.py`, or none."""
    for board in source.boards:
        yield board.account.tricks() if isinstance(board.account, PbnGame) else board.tricks


def event_of(source: DealFile) -> str:
    """The first board's, if it has one."""
    tag = source.boards[0].record(Seat.NORTH).tags.get("Event", "")
    return re.sub(r"\\(.)", r"\1", tag.partition('"')[2].removesuffix('"]'))
