"""How well the standard system reads the auctions of bridge programs, and how quickly.

Fit is the share of the actual hands that match their seat's text. Information is the mean of
−log₂ of that text's exact probability. Times are this process's own.
"""

import math
import statistics
import sys
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import trickwise as tw
from benchmarks.measure import duration, header, row
from trickwise.cards.names import Seat
from trickwise.conditions.matching import matching
from trickwise.files import File
from trickwise.formats.reader import deals_in

BOARDS = Path(__file__).parents[2] / "shared" / "reference" / "auctions.tsv"
DEALS = 500


@dataclass(frozen=True)
class Measured:
    fits: list[bool]  # by seat
    bits: list[float]
    is_loosened: bool
    has_unread: bool
    reading: float  # seconds
    dealing: float


def boards_in(path: Path) -> dict[str, list[list[str]]]:
    """By set: each deal with its dealer, its vulnerability and its calls."""
    boards: dict[str, list[list[str]]] = {}
    for line in path.read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            name, *board = line.split("\t")
            boards.setdefault(name, []).append(board)
    return boards


@cache
def bits(text: str) -> float:
    return -math.log2(tw.probability(tw.Setting(south=text)).probability)


def measure(deal: str, dealer: str, vul: str, calls: str, deals: int = DEALS) -> Measured:
    started = time.process_time()
    reading = tw.read_auction(calls, dealer, vul)
    answer = reading.to_dict()
    read = time.process_time()
    texts = {seat: one["text"] for seat, one in answer["seats"].items()}
    setting = tw.Setting(**texts)
    tw.deal(setting, deals, seed=1)
    dealt = time.process_time()
    cards, parts = deals_in(File("the deal", deal.encode())).array, setting.constraints.conditions
    return Measured(
        [
            seat.title not in parts or len(matching(parts[seat.title].formula, cards)) == 1
            for seat in Seat
        ],
        [bits(text) for text in texts.values()],
        any(call["loosened"] for call in answer["calls"]),
        bool(answer["unread"]),
        read - started,
        dealt - read,
    )


def report(name: str, boards: list[Measured]) -> None:
    def times(seconds: list[float]) -> str:
        return f"{duration(statistics.quantiles(seconds, n=20)[-1])} ({duration(max(seconds))})"

    row(
        name,
        len(boards),
        f"{statistics.fmean(fit for board in boards for fit in board.fits):.1%}",
        f"{statistics.fmean(one for board in boards for one in board.bits):.2f}",
        f"{statistics.fmean(board.has_unread for board in boards):.0%}",
        f"{statistics.fmean(board.is_loosened for board in boards):.1%}",
        times([board.reading for board in boards]),
        times([board.dealing for board in boards]),
    )


def main() -> None:
    if not BOARDS.is_file():
        print("Skipped: this needs shared/reference/auctions.tsv beside the repository.")
        return
    boards = boards_in(BOARDS)
    print("Times are the 95th percentile, with the slowest in brackets.\n")
    header("Set", "Auctions", "Fit", "Bits", "Unread", "Loosened", "Reading", f"{DEALS} deals")
    for name in sys.argv[1:] or boards:
        measured = [measure(*board) for board in boards[name]]
        report(name, measured)
        # The rules were adjusted on the first half of each set alone.
        report(f"{name}, first half", measured[: len(measured) // 2])
        report(f"{name}, second half", measured[len(measured) // 2 :])


if __name__ == "__main__":
    main()
