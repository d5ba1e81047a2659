"""Whole commands at a usual size and at ten times that."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import trickwise as tw
from benchmarks.measure import RAISE, TRICKWISE, header, process, row


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def boards(count: int) -> Path:
            (path := folder / f"{count}.pbn").write_text(
                tw.deal(None, count, seed=1).to_text("pbn")
            )
            return path

        def options(count: int) -> Path:
            plans = [
                tw.Option(
                    f"Plan {n}",
                    branches=[
                        tw.Branch("south", f"m{15 + n % 4}L{5 + n % 5}", "4H"),
                        tw.Branch(contract=f"{1 + n % 3}H"),
                    ],
                )
                for n in range(count)
            ]
            tw.Study(options=plans, seats={"north": RAISE[1], "south": RAISE[3]}, seed=1).save(
                path := folder / "study.toml", overwrite=True
            )
            return path

        jobs: dict[str, tuple[int, Callable[[int], tuple]]] = {
            "`contracts`, deals": (
                500,
                lambda n: ("contracts", "2H", "4H", *RAISE, "-n", n, "--csv", folder / "rows.csv"),
            ),
            "`solve`, boards": (18, lambda n: ("solve", boards(n))),
            "`--from`, boards read": (
                10_000,
                lambda n: ("contracts", "4H", "-n", 20, "--from", boards(n)),
            ),
            "`run`, options": (10, lambda n: ("run", options(n))),
        }
        header("Job", "Usual", "Ten times", "Time", "Memory")
        for job, (size, arguments) in jobs.items():
            small, large = (
                process(*TRICKWISE, *arguments(n), "--no-cache") for n in (size, 10 * size)
            )
            ratios = large.seconds / small.seconds, large.megabytes / small.megabytes
            row(f"{job}: {size:,}", small, large, *(f"{ratio:.1f}×" for ratio in ratios))


if __name__ == "__main__":
    main()
