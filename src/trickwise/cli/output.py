"""Showing a result: the options that choose its views, and the terminal's progress bar."""

import json
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from trickwise.errors import InputError, printable
from trickwise.files import writing
from trickwise.progress import Progress
from trickwise.questions.fields import Force
from trickwise.questions.question import Ask
from trickwise.replacing import check_report
from trickwise.views.answer import Answer

if TYPE_CHECKING:
    from trickwise.views.report import Report

WARNINGS: list[str] = []  # that the command has given so far

JsonOption = Annotated[bool, Ask("Print one JSON object.", names=("json",))]
CsvOption = Annotated[Path | None, Ask("Write the rows as CSV.", "FILE")]


@dataclass(frozen=True)
class Output:
    """Where a result goes. Made before the work starts, so that a bad path costs nothing."""

    as_json: JsonOption = False
    csv: CsvOption = None
    plot: Annotated[Path | None, Ask("Write a chart that opens offline.", "FILE.html")] = None
    details: Annotated[bool, Ask("Print the tables that are left out by default.")] = False
    force: Force = False

    def __post_init__(self) -> None:
        for path in filter(None, (self.csv, self.plot)):
            check_report(path, self.force)

    def show(self, answer: Answer) -> None:
        """It is printed first and the files follow, so that neither can be lost with the other."""
        from trickwise.views.result import Result

        if not isinstance(answer, Result):
            if self.csv or self.plot:
                raise InputError("This answer has no rows to write, and no chart.")
            return print_json(answer.to_dict()) if self.as_json else say(str(answer))
        try:
            return print_json(answer.to_dict()) if self.as_json else self._print(answer.report())
        finally:
            if self.plot:
                answer.save_chart(self.plot, overwrite=self.force)
            if self.csv:
                with writing(self.csv) as file:
                    answer.sheet().write_csv(file)

    def _print(self, report: "Report") -> None:
        from trickwise.views.text import report_text

        if report.more:
            flags = " ".join(f"--{name} {value}" for name, value in report.more.items())
            offer = f"More deals may settle it. {flags} starts with these."
            report = replace(report, notes=[offer, *report.notes])
        if not self.details and any(table.detail for table in report.tables):
            report = replace(report, notes=[*report.notes, "--details prints more tables."])
        width = shutil.get_terminal_size((100, 24)).columns
        print(report_text(report, width, _shows_styles(), self.details), flush=True)


def _shows_styles() -> bool:
    """A classic Windows console is a terminal too, but prints the codes for a style as text."""
    if not sys.stdout.isatty():
        return False
    from rich.console import detect_legacy_windows

    return not detect_legacy_windows()


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data | {"warnings": WARNINGS}, allow_nan=False), flush=True)


def show_warning(message: object, *_: object, **__: object) -> None:
    WARNINGS.append(str(message))
    tell(f"Warning: {message}")


def say(message: str) -> None:
    print(printable(message))


def tell(message: str) -> None:
    """Say something beside the result, on standard error."""
    print(printable(message), file=sys.stderr)


@contextmanager
def progress_bar(wanted: bool = True) -> Iterator[Progress]:
    """A `Progress` that draws itself on a terminal once the work has proved slow."""
    started = time.monotonic()
    bar = None

    def draw(progress: Progress) -> None:
        nonlocal bar
        if time.monotonic() - started < 0.4:
            return
        if bar is None:
            bar = stack.enter_context(_rich_bar())
            bar.add_task("", left="")
        seconds = progress.seconds_left
        left = "" if seconds is None else "{}:{:02} left".format(*divmod(round(seconds), 60))
        bar.update(
            bar.task_ids[0],
            description=progress.stage,
            completed=progress.done,
            total=progress.total,
            left=left,
        )

    with ExitStack() as stack:
        yield Progress(draw if wanted and sys.stderr.isatty() else None)


def _rich_bar() -> Any:
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        "{task.description}",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "{task.fields[left]}",
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
