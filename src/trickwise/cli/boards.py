"""The commands that write sets of boards: `deal` and `convert`."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import trickwise as tw
from trickwise.cli.output import WARNINGS, CsvOption, Force, JsonOption, print_json, say, tell
from trickwise.cli.parameters import standard_input
from trickwise.cli.solving import SolverOptions
from trickwise.errors import InputError, warn
from trickwise.facade import inner
from trickwise.files import File, check_writable, writing
from trickwise.progress import Progress
from trickwise.questions.deal import Deal
from trickwise.questions.fields import AboutHands, FirstBoard, Quiz, TrustTricks
from trickwise.questions.question import Ask
from trickwise.records.writing import to_json
from trickwise.replacing import check_replaceable, is_report

if TYPE_CHECKING:
    from trickwise.cards.deals import DealArray


def deal(
    question: Deal,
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
    from trickwise.formats.boards import LAW_2
    from trickwise.formats.destination import Destination
    from trickwise.formats.exporting import FOR_MACHINES, Export, format_for, quiz_seat
    from trickwise.studies.deals import deals_text
    from trickwise.studies.sets.dealt import dealt_file

    usual = None if output else "html" if quiz else "line"
    format = format_for(output, format or usual, ["diagram"])
    export = Export(format, quiz=quiz_seat(quiz, format))
    if output:
        check_writable(output)
    elif format in FOR_MACHINES and sys.stdout.isatty() and not as_json:
        raise InputError(f"{format.upper()} is not text. Name a file, as in -o boards.{format}.")
    order = question.order()
    numbers = range(1, min(order.deals, 16) + 1)
    is_usual = all(order.schedule.of(order.schedule.first + n - 1) == LAW_2.of(n) for n in numbers)
    is_to_keep = bool(output or question.vul or not question.auction)
    if format == "txt" and is_to_keep and not is_usual and (output or not (as_json or csv)):
        warn("A line has no place for the dealer or the vulnerability. PBN and LIN have.")
    shows_progress = bool(output) or not sys.stdout.isatty()
    with solving.working(shows_progress) as (solver, progress), ExitStack() as stack:

        def first_deals(count: int) -> "DealArray":
            if order.is_seed_fresh or count > order.deals:
                raise InputError("These are other deals.")
            return next(replace(order, deals=count).batches(solver, progress.aside(), True))[1]

        destination = Destination(output, force) if output else None
        if destination:
            destination.check(first_deals)
        if csv:
            check_replaceable(
                csv, force, lambda: is_report(csv) or Destination(csv, force).keeps(first_deals)
            )
        sheet = stack.enter_context(writing(csv)) if csv else None

        def batches() -> Iterator[tuple[int, "DealArray"]]:
            for first, deals in order.batches(solver, progress, at_once=format == "html"):
                is_first = first == order.schedule.first
                if sheet:
                    sheet.write(deals_text(deals, "csv", first, order.schedule))
                if as_json:
                    opening = json.dumps(order.json([])).removesuffix("]}") if is_first else ", "
                    sys.stdout.write(opening + json.dumps(list(tw.Deals(deals, None)))[1:-1])
                yield first, deals

        pieces = dealt_file(order, batches(), export, inner(solver), progress)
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
    elif order.is_seed_fresh:
        sys.stdout.flush()
        tell(f"Seed {order.seed}")


def _print(pieces: Iterable[bytes], format: str) -> None:
    """What is meant for the terminal goes through its encoding."""
    for piece in pieces:
        if format in ("bri", "dge", "html"):
            sys.stdout.buffer.write(piece)
        else:
            sys.stdout.write(piece.decode())


class Convert(AboutHands):
    """Convert, join, mix or rotate sets of boards. Hands that you describe choose which to keep."""

    files: Annotated[
        list[str],
        Ask(
            "Deal files of any kind, or - for standard input; then the file to write.",
            "IN... OUT",
            positional=True,
        ),
    ]
    format: Annotated[str | None, Ask("Default: OUT's ending.", "pbn|lin|txt|csv|bri|dge|html")] = (
        None
    )
    vul: Annotated[str | None, Ask("That the auction is read with.", "none|ns|ew|both")] = None
    renumber: Annotated[bool, Ask("Number the boards afresh, from 1.")] = False
    first_board: FirstBoard = None
    shuffle: Annotated[bool, Ask("Put the boards in a random order.")] = False
    seed: Annotated[int | None, Ask("Shuffle them with this seed.", "N")] = None
    rotate: Annotated[
        bool, Ask("Turn each deal, so that North, or whoever called first, has the dealer's seat.")
    ] = False
    rotate_to: Annotated[str | None, Ask("The same, with this seat as the dealer.", "SEAT")] = None
    already_rotated: Annotated[bool, Ask("Rotate, keeping each dealer's hand as the dealer's.")] = (
        False
    )
    quiz: Quiz = None
    trust_tricks: TrustTricks = False
    force: Force = False

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.Conversion":
        from trickwise.formats.reader import deals_in

        *names, path = self.files
        if not names:
            raise InputError(f"Name the file to write too, as in: convert {path} boards.pbn")
        if path == "-":
            raise InputError("The last name is the file to write, so it cannot be -.")
        return tw.convert(
            (deals_in(standard_input() if name == "-" else File(name)) for name in names),
            path,
            format=self.format,
            setting=self.setting(),
            renumber=self.renumber,
            first_board=self.first_board,
            shuffle=self.shuffle,
            seed=self.seed,
            rotate=self.rotate,
            rotate_to=self.rotate_to,
            already_rotated=self.already_rotated,
            quiz=self.quiz,
            trust_tricks=self.trust_tricks,
            overwrite=self.force,
            solver=solver,
            progress=progress,
        )


def convert(question: Convert, solving: SolverOptions, as_json: JsonOption = False) -> None:
    with solving.working() as (solver, progress):
        done = question.answer(solver, progress)
    return print_json(to_json(done)) if as_json else say(repr(done))
