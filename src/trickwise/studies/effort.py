"""What every study says about how it was made."""

from dataclasses import dataclass
from typing import Any

from trickwise.views.figures import counted
from trickwise.views.result import Result


@dataclass(frozen=True, repr=False, eq=False)
class StudyResult(Result):
    """`solved` counts the solves that were needed afresh. Deals from a file have no `seed`."""

    deals: int
    seed: int | None
    vul: str
    side: str
    solved: int
    seconds: float
    workers: int
    _context: tuple[str, ...]

    def _effort(self) -> dict[str, Any]:
        names = ("deals", "seed", "vul", "side", "solved", "seconds", "workers")
        return {name: getattr(self, name) for name in names}

    def _small_print(self) -> list[str]:
        source = "from a file" if self.seed is None else f"with seed {self.seed}"
        return [
            (
                f"Double-dummy estimates from {counted(self.deals, 'deal')} {source}; ± is one "
                "standard error."
            ),
            (
                f"Took {self.seconds:.2f} s on {counted(self.workers, 'core')}, with "
                f"{counted(self.solved, 'new solve')}."
            ),
        ]
