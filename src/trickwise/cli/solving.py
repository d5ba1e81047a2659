"""The options that say where and how to solve."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from trickwise.cli.output import progress_bar
from trickwise.progress import Progress
from trickwise.questions.question import Ask

if TYPE_CHECKING:
    from trickwise.solving.solver import Solver


@dataclass(frozen=True)
class SolverOptions:
    workers: Annotated[int | None, Ask("Processes to solve in. Default: one a core.", "N")] = None
    engine: Annotated[
        str | None,
        Ask("Default: the fastest. Portable is native without AVX2.", "native|portable|dds"),
    ] = None
    scheduler: Annotated[str | None, Ask("Solve on this Dask cluster.", "ADDRESS")] = None
    no_cache: Annotated[bool, Ask("Neither read nor write the cache of tricks.")] = False

    def solver(self) -> "Solver":
        from trickwise.solving.solver import Solver

        return Solver(
            workers=self.workers,
            engine=self.engine,
            cache=not self.no_cache,
            scheduler=self.scheduler,
        )

    @contextmanager
    def working(self, show_progress: bool = True) -> Iterator[tuple["Solver", Progress]]:
        with self.solver() as solver, progress_bar(show_progress) as progress:
            yield solver, progress
