"""A command for each question: it is asked, and its answer is shown."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import click

from trickwise.cli import boards
from trickwise.cli.output import JsonOption, Output
from trickwise.cli.parameters import Command
from trickwise.cli.solving import SolverOptions
from trickwise.errors import InputError, SolverError
from trickwise.files import File, check_distinct
from trickwise.questions.question import Ask, Question
from trickwise.questions.registry import question_class

if TYPE_CHECKING:
    from trickwise.boards.review.question import Play
    from trickwise.boards.solve.question import Solve
    from trickwise.simulation.question import OnDeals
    from trickwise.studies.contracts.question import Contracts

# A text and not a path, since it may be the saved run that is read.
SaveRun = Annotated[str | None, Ask("Keep the deals and their tricks, for --from.", "FILE.json")]


def command_for(name: str, route: str) -> click.Command:
    kind = question_class(route)
    usual: Callable[..., None] = _with_solver if kind.may_solve else _without_solver
    if hasattr(kind, "ask_of_run"):
        usual = _on_deals
    return Command(name, _OWN_OPTIONS.get(route, usual), question=kind)


def _with_solver(question: Question, output: Output, solving: SolverOptions) -> None:
    with solving.working() as (solver, progress):
        answer = question.ask(solver, progress)
    output.show(answer)


def _without_solver(question: Question, output: Output) -> None:
    _with_solver(question, output, SolverOptions())


def _explain(question: Question, as_json: JsonOption = False) -> None:
    _without_solver(question, Output(as_json))


def _convert(question: Question, solving: SolverOptions, as_json: JsonOption = False) -> None:
    _with_solver(question, Output(as_json), solving)


def _solve(
    question: "Solve",
    output: Output,
    solving: SolverOptions,
    write: Annotated[
        Path | None,
        Ask(
            "Write PBN with the results as tags. It may be the PBN file that was read.", "FILE.pbn"
        ),
    ] = None,
) -> None:
    _spare_source(question.source, output)
    if write:
        from trickwise.formats.reader import deals_in
        from trickwise.formats.saving import solved_destination

        deals = deals_in(question.source)
        solved_destination(write, deals, output.force)
        question = replace(question, source=replace(question.source, held=deals))
    with solving.working() as (solver, progress):
        result = question.ask(solver, progress)
    try:
        output.show(result)
    finally:
        if write:
            result.save_pbn(write, overwrite=output.force)


def _play(question: "Play", output: Output, solving: SolverOptions) -> None:
    _spare_source(question.source, output)
    _with_solver(question, output, solving)


def _spare_source(source: File, output: Output) -> None:
    if source.data is None:
        check_distinct([Path(source.name), output.csv, output.plot])


def _on_deals(
    question: "OnDeals", output: Output, solving: SolverOptions, save_run: SaveRun = None
) -> None:
    with _studying(question, output, solving, save_run) as result:
        output.show(result)


@contextmanager
def _studying(
    question: "OnDeals", output: Output, solving: SolverOptions, run_file: str | None
) -> Iterator[Any]:
    """The run is saved once the result has been shown, or has failed to be."""
    from trickwise.simulation.saving import check_nothing_is_lost, check_run_destination, save_run

    if run_file is not None:
        study = getattr(question, "study", question)
        seed = study.seed if question.seed is None else question.seed
        deals = question.deals or study.deals
        check_run_destination(run_file, output.force, seed, deals, not question.source)
        check_distinct([Path(run_file), output.csv, output.plot])
    with solving.working() as (solver, progress):
        dealt = question.deal(solver, progress)
        if run_file is not None:
            check_nothing_is_lost(dealt, run_file, output.force)
        try:
            result = question.ask_of(dealt, progress)
        except SolverError:
            if run_file is not None:
                save_run(dealt, run_file, output.force)
            raise
    try:
        yield result
    finally:
        if run_file is not None:
            save_run(dealt, run_file, output.force)


def _contracts(
    question: "Contracts",
    output: Output,
    solving: SolverOptions,
    save_study: Annotated[
        Path | None, Ask("Write this comparison as a study file.", "FILE")
    ] = None,
    save_run: SaveRun = None,
) -> None:
    question = replace(question, contracts=[*_joined(map(str, question.contracts))])
    if save_study:
        check_distinct([save_study, Path(save_run) if save_run else None])
        if question.script or question.source:
            raise InputError(
                "A study file cannot hold a script or a deal file. Give them to `run` instead."
            )
        from trickwise.studies.study import check_study_destination

        check_study_destination(question.as_study(), save_study, output.force)
    with _studying(question, output, solving, save_run) as result:
        try:
            output.show(result)
        finally:
            if save_study:
                question.as_study(result.deals).save(save_study, overwrite=True)


def _joined(words: Iterable[str]) -> list[str]:
    """`5cx by west` is one contract, even without quotes."""
    contracts: list[str] = []
    for word in words:
        is_open = contracts and contracts[-1].count("(") > contracts[-1].count(")")
        if is_open or (contracts and re.match(r"(?i)(?!(pass|par|best)\b)[^\W\d]|\(", word)):
            contracts[-1] += f" {word}"
        else:
            contracts.append(word)
    return contracts


# The questions whose commands have options of their own, about what to print or write.
_OWN_OPTIONS: dict[str, Callable[..., None]] = {
    "explain": _explain,
    "deal": boards.deal,
    "solve": _solve,
    "play": _play,
    "contracts": _contracts,
    "convert": _convert,
}
