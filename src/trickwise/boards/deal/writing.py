"""Fresh deals as boards, in any format."""

from collections.abc import Iterable, Iterator

from trickwise.boards.deal.dealing import Dealing
from trickwise.boards.solve.figures import full_tables
from trickwise.cards.auction import PASS
from trickwise.cards.deals import DealArray
from trickwise.formats.exporting import FOR_MACHINES, Export
from trickwise.formats.games import Game
from trickwise.formats.table_records import Call, TableRecord
from trickwise.progress import Progress
from trickwise.simulation.deals import deals_text
from trickwise.solving.solver import Solver

Batches = Iterable[tuple[int, DealArray]]  # each with the number of its first board


def dealt_file(
    dealing: Dealing, batches: Batches, export: Export, solver: Solver, progress: Progress
) -> Iterator[bytes]:
    """In pieces, as the batches come. They have been turned already."""
    if export.format in (*FOR_MACHINES, "html"):
        export.title = dealing.title or ""
        yield from export.pieces(
            _games(dealing, batches, export.format == "html", solver, progress)
        )
        return
    for first, deals in batches:
        text = deals_text(deals, export.format, first, dealing.schedule, dealing.title)
        yield text.encode(errors="replace")


def _games(
    dealing: Dealing, batches: Batches, in_full: bool, solver: Solver, progress: Progress
) -> Iterator[Game]:
    bidding = dealing.setting.constraints.bidding
    made = bidding.auction.calls if bidding and in_full else ()
    calls = [Call("Pass" if call == PASS else call.name) for call in made]
    for first, deals in batches:
        tables = full_tables(deals, [b""] * len(deals), solver, progress) if in_full else None
        for index, hands in enumerate(deals.tolist()):
            dealer, vul = dealing.schedule.of(number := first + index)
            (record := TableRecord(dealer)).take_auction(calls)
            tricks = b"" if tables is None else tables[index].tobytes()
            turns = dealing.schedule.turns(number)
            yield Game(number, list(map(tuple, hands)), dealer, vul, record, "", tricks, turns)
