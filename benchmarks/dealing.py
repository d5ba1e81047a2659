"""Dealing, as a whole process, beside the dealer program."""

import tempfile
from pathlib import Path

from benchmarks.measure import (
    RAISE,
    RARE,
    TRICKWISE,
    dealer_program,
    duration,
    header,
    process,
    row,
)

SCRIPT = """generate 1000000000 produce 20000
condition hearts(north) == 3 and hcp(north) >= 6 and hcp(north) <= 9
    and shape(south, any 5332) and hearts(south) == 5 and hcp(south) >= 15 and hcp(south) <= 18
action printoneline
"""


def main() -> None:
    header("Measure", "Trickwise", "dealer", "Target")
    ours = process(*TRICKWISE, "deal", *RAISE, "-n", 20_000, repeats=3)
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder) / "raise").write_text(SCRIPT)
        theirs = process(dealer_program(), script)
    ratio = theirs.seconds / ours.seconds
    row("20,000 deals of 1♥–2♥", ours, f"{duration(theirs.seconds)} ({ratio:.0f}×)", "10×, 500 MB")
    row("1,000 deals, no setting", process(*TRICKWISE, "deal", "-n", 1000, repeats=3), "", "1 s")
    for name, texts in {"3NT or 4♠": ("s5bm11M15", "", "b108S3m13M15", ""), **RARE}.items():
        seats = [
            word for pair in zip(("-N", "-E", "-S", "-W"), texts, strict=True) for word in pair
        ]
        row(
            f"1,000 deals, {name}",
            process(*TRICKWISE, "deal", *seats, "-n", 1000, repeats=3),
            "",
            "5 s",
        )
    for deals in (100_000, 1_000_000):
        cost = process(*TRICKWISE, "deal", "--format", "pbn", "-n", deals)
        row(f"{deals:,} deals as PBN", cost, "", "constant memory")
    row("`--help`", duration(process(*TRICKWISE, "--help", repeats=7).seconds), "", "0.4 s")


if __name__ == "__main__":
    main()
