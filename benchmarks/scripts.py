"""dealer scripts, as whole processes, each sized to take the dealer program over ten seconds."""

import math
import re
import sys
from pathlib import Path

from benchmarks.measure import TRICKWISE, dealer_program, duration, header, process, row

PACKAGED = Path("/usr/share/doc/dealer/examples")
SCRIPTS = [
    *sorted((Path(__file__).parents[1] / "examples").glob("*.dealer")),
    *(
        PACKAGED / f"Descr.{name}"
        for name in ("2nt", "stayman", "junkstayman", "1c", "6c", "pbn", "hm1dr2d", "test_dealer")
    ),
]
SECONDS = 12
NO_LIMIT = 2_000_000_000


def main() -> None:
    dealer = dealer_program()
    header("Script", "dealer keeps", "Deals", "Trickwise", "dealer", "Speed", "Target")
    for script in filter(Path.exists, map(Path, sys.argv[1:] or SCRIPTS)):
        trial = process(dealer, "-g", 200_000, "-p", NO_LIMIT, script)
        shuffles = math.ceil(200_000 * SECONDS / trial.seconds)
        theirs = process(dealer, "-g", shuffles, "-p", NO_LIMIT, script)
        # With printpbn, dealer may leave out its closing lines.
        deals = int(re.findall(r'(?:Produced |Board ")(\d+)', theirs.ending)[-1])
        ours = process(*TRICKWISE, "dealer", "-p", deals, "-g", 10**18, script, repeats=3)
        rarity = shuffles / deals
        times = (
            duration(ours.seconds),
            duration(theirs.seconds),
            f"{theirs.seconds / ours.seconds:.1f}×",
        )
        row(
            script.name,
            f"1 in {rarity:,.0f}",
            f"{deals:,}",
            *times,
            "10×" if rarity > 1000 else "0.5×",
        )


if __name__ == "__main__":
    main()
