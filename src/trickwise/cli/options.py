"""The options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import trickwise as tw
from trickwise.cli.output import progress_bar
from trickwise.cli.parameters import Option
from trickwise.errors import warn


def _seat(name: str) -> Option:
    return Option(
        f"--{name}",
        f"-{name[0].upper()}",
        metavar="TEXT",
        help=f"{name.title()}'s hand.",
    )


@dataclass(frozen=True)
class SettingOptions:
    north: Annotated[str | None, _seat("north")] = None
    east: Annotated[str | None, _seat("east")] = None
    south: Annotated[str | None, _seat("south")] = None
    west: Annotated[str | None, _seat("west")] = None
    where: Annotated[
        str | None,
        Option(metavar="EXPR", help="A long-form condition on the whole deal."),
    ] = None
    script: Annotated[
        Path | None,
        Option(metavar="FILE", help="A dealer script whose condition must hold."),
    ] = None

    def setting(self, study: "tw.Study | None" = None) -> "tw.Setting":
        """These options, which override the study file's if there is one."""
        given = {
            key: text for key, text in vars(self).items() if text is not None and key != "script"
        }
        from_file = {**study.seats, "where": study.where} if study else {}
        texts = from_file | given
        where, types = texts.pop("where", ""), study.types if study else None
        if self.script is None:
            return tw.Setting(**texts, where=where, types=types)
        setting = tw.Script.load(self.script).setting(tw.Setting(**texts, types=types))
        if not setting._parts["Script"].formula.cells:
            warn(f"The script '{self.script}' says nothing about the cards.")
        # It is read last, so that it can use the script's variables.
        return (
            setting._and("Where", setting._condition(where, "where")) if where.strip() else setting
        )


@dataclass(frozen=True)
class SolverOptions:
    workers: Annotated[
        int | None, Option(metavar="N", help="Processes to solve in. Default: one a core.")
    ] = None
    engine: Annotated[
        str | None, Option(metavar="native|dds", help="Default: the fastest installed.")
    ] = None
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Solve on this Dask cluster.")
    ] = None
    no_cache: Annotated[
        bool, Option("--no-cache", help="Neither read nor write the cache of tricks.")
    ] = False

    def solver(self) -> "tw.Solver":
        return tw.Solver(
            workers=self.workers,
            engine=self.engine,
            cache=not self.no_cache,
            scheduler=self.scheduler,
        )

    @contextmanager
    def working(self, show_progress: bool = True) -> Iterator[tuple["tw.Solver", "tw.Progress"]]:
        with self.solver() as solver, progress_bar(show_progress) as progress:
            yield solver, progress


def deals_option(default: str) -> Option:
    return Option(
        "--deals",
        "-n",
        metavar="N",
        help=f"How many deals. Default: {default}.",
    )


Seed = Annotated[int | None, Option(metavar="N", help="Fixes the deals. Default: a fresh one.")]
Vulnerability = Annotated[
    str | None,
    Option("--vul", metavar="none|ns|ew|both", help="Who is vulnerable. Default: none."),
]
ScoredSide = Annotated[
    str | None, Option("--side", metavar="ns|ew", help="Whose scores are shown.")
]
