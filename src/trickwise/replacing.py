"""When a new file may take the place of one that is there already.

Deals, studies, runs and lessons are work, and are replaced only if nothing in them would be lost.
A report can be made again, so another report may replace it.
"""

import csv
import re
from collections.abc import Callable
from pathlib import Path

from trickwise.errors import InputError, collecting_warnings
from trickwise.files import FilePath, check_writable

_HEAD = 1 << 16  # bytes that tell what a file is
_CHART = "PlotlyConfig"
_REPORT_WITH_DEALS = re.compile(r'.*west_hcp.*[ ,]score(?: at table)?"?$|.*,par,par_contracts')
_SEAT = re.compile(r"(?i)\b(?:north|east|south|west)")
_DEAL = re.compile(
    r"(?i)md(?:\||%7C)|\[deal |(?:(?:[AKQJT0-9-]*+\.){3}[AKQJT0-9-]*+[ ,;\t|\"]++){2}"
)


def check_replaceable(path: FilePath, overwrite: bool, is_kept: Callable[[], bool]) -> None:
    """`is_kept` says whether all that the file holds will still be there. It may raise an
    `InputError` for a file of another kind."""
    check_writable(path)
    if overwrite or not (Path(path).is_file() and Path(path).stat().st_size):
        return
    try:
        with collecting_warnings():  # they would be about the old file
            is_safe = is_kept()
    except InputError:
        is_safe = False
    if not is_safe:
        raise InputError(
            f"'{path}' is there already, and what it holds would be lost. Use a new name, or "
            "replace it with --force (in Python, overwrite=True).",
            "path",
        )


def check_report(path: FilePath, overwrite: bool) -> None:
    """For the rows or the chart of a result."""
    check_replaceable(path, overwrite, lambda: is_report(Path(path)))


def is_report(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(_HEAD).replace(b"\0", b"").decode("ascii", "ignore")
    lines = head.splitlines()[:20] or [""]
    if _CHART in head or _REPORT_WITH_DEALS.match(lines[0]):
        return True
    if _DEAL.search(head) or any(len(set(_SEAT.findall(line))) > 2 for line in lines):
        return False
    widths = set(map(len, csv.reader(lines)))
    is_table = len(lines) > 1 and len(widths) == 1 and widths != {1} and "=" not in lines[0][:20]
    return is_table or path.suffix.lower() == ".csv"


def has_every_line(new: Path, old: Path) -> bool:
    """In the same order, though with others among them. The last may have been carried on."""
    with new.open("rb") as theirs, old.open("rb") as ours:
        return all(
            any(
                one.strip() == line.strip() if line.endswith(b"\n") else one.startswith(line)
                for one in theirs
            )
            for line in ours
            if line.strip()
        )
