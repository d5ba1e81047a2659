"""Fresh deals as boards, in any format."""

from collections.abc import Iterable, Iterator

from trickwise.cards.auction import PASS
from trickwise.cards.deals import DealArray
from trickwise.facade import inner
from trickwise.formats.exporting import FOR_MACHINES, Export
from trickwise.formats.games import Game
from trickwise.formats.table_records import Call, TableRecord
from trickwise.progress import Progress
from trickwise.solving.host import Host
from trickwise.studies.deals import deals_text
from trickwise.studies.sets.order import DealingOrder
from trickwise.studies.solution.boards import full_tables

Batches = Iterable[tuple[int, DealArray]]  # each with the number of its first board


def dealt_file(
    order: DealingOrder, batches: Batches, export: Export, host: Host, progress: Progress
) -> Iterator[bytes]:
    """In pieces, as the batches come. They have been turned already."""
    if export.format in (*FOR_MACHINES, "html"):
        export.title = order.title or ""
        yield from export.pieces(_games(order, batches, export.format == "html", host, progress))
        return
    for first, deals in batches:
        text = deals_text(deals, export.format, first, order.schedule, order.title)
        yield text.encode(errors="replace")


def _games(
    order: DealingOrder, batches: Batches, in_full: bool, host: Host, progress: Progress
) -> Iterator[Game]:
    bidding = inner(order.setting).bidding
    made = bidding.auction.calls if bidding and in_full else ()
    calls = [Call("Pass" if call == PASS else call.name) for call in made]
    for first, deals in batches:
        tables = full_tables(deals, [b""] * len(deals), host, progress) if in_full else None
        for index, hands in enumerate(deals.tolist()):
            dealer, vul = order.schedule.of(number := first + index)
            (record := TableRecord(dealer)).take_auction(calls)
            tricks = b"" if tables is None else tables[index].tobytes()
            turns = order.schedule.turns(number)
            yield Game(number, list(map(tuple, hands)), dealer, vul, record, "", tricks, turns)
