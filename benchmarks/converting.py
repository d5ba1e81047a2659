"""Whole `convert` commands on a usual file and on ten times as many boards."""

import tempfile
from pathlib import Path

from benchmarks.measure import TRICKWISE, header, process, row
from tests.studies.played import LIN

SIZES = 10_000, 100_000
JOBS = [
    ("PBN to LIN", "dealt.pbn", "lin"),
    ("PBN to BRI", "dealt.pbn", "bri"),
    ("LIN with 24 cards played, to PBN", "played.lin", "pbn"),
    ("The same, shuffled and rotated", "played.lin", "pbn", "--seed", 1, "--renumber", "--rotate"),
]


def main() -> None:
    header("Job", *(f"{size:,} boards" for size in SIZES), "Time", "Target")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size in SIZES:
            process(*TRICKWISE, "deal", "-n", size, "--seed", 1, "-o", folder / f"{size}dealt.pbn")
            with (folder / f"{size}played.lin").open("w") as file:
                file.writelines(f"{LIN}\n" for _ in range(size))
        for title, source, format, *options in JOBS:
            small, large = (
                process(
                    *TRICKWISE,
                    "convert",
                    folder / f"{size}{source}",
                    folder / f"out.{format}",
                    *options,
                    "--force",
                )
                for size in SIZES
            )
            row(title, small, large, f"{large.seconds / small.seconds:.1f}×", "10×, 300 MB")


if __name__ == "__main__":
    main()
