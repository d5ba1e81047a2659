"""The `deal` command."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from trickwise.cli.output import WARNINGS, CsvOption, JsonOption, tell
from trickwise.cli.solving import SolverOptions
from trickwise.errors import InputError, warn
from trickwise.files import check_writable, writing
from trickwise.questions.fields import Force, Quiz
from trickwise.questions.question import Ask
from trickwise.replacing import check_replaceable, is_report

if TYPE_CHECKING:
    from trickwise.boards.deal.dealing import Dealing
    from trickwise.boards.deal.question import Deal
    from trickwise.cards.deals import DealArray


def deal(
    question: "Deal",
    solving: SolverOptions,
    format: Annotated[
        str | None,
        Ask("Default: the file's ending, or line.", "line|diagram|pbn|lin|csv|bri|dge|html"),
    ] = None,
    output: Annotated[Path | None, Ask("Write them here.", "FILE", ("output", "o"))] = None,
    quiz: Quiz = None,
    as_json: JsonOption = False,
    csv: CsvOption = None,
    force: Force = False,
) -> None:
    """Deals are written as they come, so that any number needs the same memory."""
    from trickwise.boards.deal.writing import dealt_file
    from trickwise.cards.deals import deal_lines
    from trickwise.formats.boards import LAW_2
    from trickwise.formats.destination import Destination
    from trickwise.formats.exporting import FOR_MACHINES, Export, format_for, quiz_seat
    from trickwise.simulation.deals import deals_text

    usual = None if output else "html" if quiz else "line"
    format = format_for(output, format or usual, ["diagram"])
    export = Export(format, quiz=quiz_seat(quiz, format))
    if output:
        check_writable(output)
    elif format in FOR_MACHINES and sys.stdout.isatty() and not as_json:
        raise InputError(f"{format.upper()} is not text. Name a file, as in -o boards.{format}.")
    dealing = question.dealing()
    numbers = range(1, min(dealing.deals, 16) + 1)
    is_usual = all(
        dealing.schedule.of(dealing.schedule.first + n - 1) == LAW_2.of(n) for n in numbers
    )
    is_to_keep = bool(output or question.vul or not question.auction)
    if format == "txt" and is_to_keep and not is_usual and (output or not (as_json or csv)):
        warn("A line has no place for the dealer or the vulnerability. PBN and LIN have.")
    shows_progress = bool(output) or not sys.stdout.isatty()
    with solving.working(shows_progress) as (solver, progress), ExitStack() as stack:

        def first_deals(count: int) -> "DealArray":
            if dealing.is_seed_fresh or count > dealing.deals:
                raise InputError("These are other deals.")
            return next(replace(dealing, deals=count).batches(solver, progress.aside(), True))[1]

        destination = Destination(output, force) if output else None
        if destination:
            destination.check(first_deals)
        if csv:
            check_replaceable(
                csv, force, lambda: is_report(csv) or Destination(csv, force).keeps(first_deals)
            )
        sheet = stack.enter_context(writing(csv)) if csv else None

        def batches() -> Iterator[tuple[int, "DealArray"]]:
            for first, deals in dealing.batches(solver, progress, at_once=format == "html"):
                is_first = first == dealing.schedule.first
                if sheet:
                    sheet.write(deals_text(deals, "csv", first, dealing.schedule))
                if as_json:
                    opening = _opening(question, dealing, deals) if is_first else ", "
                    sys.stdout.write(opening + json.dumps(deal_lines(deals))[1:-1])
                yield first, deals

        pieces = dealt_file(dealing, batches(), export, solver, progress)
        if destination:
            destination.write(pieces)
        elif as_json:
            for _ in batches():
                pass
        else:
            _print(pieces, format)
    if export.omission:
        warn(export.omission)
    if as_json:
        print(f'], "warnings": {json.dumps(WARNINGS)}}}')
    elif dealing.is_seed_fresh:
        sys.stdout.flush()
        tell(f"Seed {dealing.seed}")


def _opening(question: "Deal", dealing: "Dealing", deals: "DealArray") -> str:
    """The JSON as far as the first deal."""
    head = question.recorded(lambda: dealing.as_result(deals[:0])).to_dict()
    del head["deals"], head["warnings"]
    return json.dumps(head | {"deals": []}).removesuffix("]}")


def _print(pieces: Iterable[bytes], format: str) -> None:
    """What is meant for the terminal goes through its encoding."""
    for piece in pieces:
        if format in ("bri", "dge", "html"):
            sys.stdout.buffer.write(piece)
        else:
            sys.stdout.write(piece.decode())
