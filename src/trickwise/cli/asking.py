"""A command for each question: it is asked, and its answer is shown."""

import json
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import click

import trickwise as tw
from trickwise.cli.output import CsvOption, JsonOption, Output, tell
from trickwise.cli.parameters import Command
from trickwise.cli.solving import SolverOptions
from trickwise.facade import inner
from trickwise.files import File, check_distinct, check_writable, writing
from trickwise.questions.contracts import Contracts
from trickwise.questions.deal import Deal
from trickwise.questions.explain import Explain
from trickwise.questions.play import Play
from trickwise.questions.question import Ask, Question
from trickwise.questions.solve import Solve


def command_for(name: str, kind: type[Question]) -> click.Command:
    usual = _with_solver if kind.may_solve else _without_solver
    return Command(name, _OWN_OPTIONS.get(kind, usual), question=kind)


def _with_solver(question: Question, output: Output, solving: SolverOptions) -> None:
    with solving.working() as (solver, progress):
        answer = question.answer(solver, progress)
    output.show(answer)


def _without_solver(question: Question, output: Output) -> None:
    _with_solver(question, output, SolverOptions())


def _explain(question: Explain, as_json: JsonOption = False) -> None:
    _without_solver(question, Output(as_json))


def _deal(
    question: Deal,
    solving: SolverOptions,
    format: Annotated[str, Ask("How to print them.", "line|diagram|pbn|lin|csv")] = "line",
    as_json: JsonOption = False,
    csv: CsvOption = None,
) -> None:
    """Deals are printed as they come, so that any number needs the same memory."""
    from trickwise.formats.boards import LAW_2
    from trickwise.studies.deals import check_format, deals_text, stream_deals

    check_format(format := format.lower())
    order, dealt = question.order(), 0
    seed, schedule = order.seed, order.schedule
    is_asked_for = question.vul or (schedule != LAW_2 and not question.auction)
    if format == "line" and is_asked_for and not (as_json or csv):
        tell("A line has no place for the dealer or the vulnerability. Any other --format has.")
    with solving.working(not sys.stdout.isatty()) as (solver, progress), ExitStack() as stack:
        file = stack.enter_context(writing(csv)) if csv else None
        for batch in stream_deals(order.setting, question.deals, seed, solver, progress):
            if file:
                file.write(deals_text(batch, "csv", dealt + 1, seed, schedule))
            if as_json:
                opening = ", " if dealt else json.dumps(order.json([])).removesuffix("]}")
                sys.stdout.write(opening + json.dumps(list(tw.Deals(batch, seed)))[1:-1])
            else:
                sys.stdout.write(deals_text(batch, format, dealt + 1, seed, schedule, order.title))
            dealt += len(batch)
    if as_json:
        print("]}")
    elif order.is_seed_fresh:
        sys.stdout.flush()
        tell(f"Seed {seed}")


def _solve(
    question: Solve,
    output: Output,
    solving: SolverOptions,
    write: Annotated[
        Path | None,
        Ask(
            "Write PBN with the results as tags. It may be the PBN file that was read.", "FILE.pbn"
        ),
    ] = None,
) -> None:
    from trickwise.formats.saving import check_destination

    _spare_source(question.source, output)
    boards = question.read()
    if write:
        check_destination(write, inner(boards))
    with solving.working() as (solver, progress):
        result = question.solve(boards, solver, progress)
    try:
        output.show(result)
    finally:
        if write:
            result.save_pbn(write)


def _play(question: Play, output: Output, solving: SolverOptions) -> None:
    _spare_source(question.source, output)
    _with_solver(question, output, solving)


def _spare_source(source: File, output: Output) -> None:
    if source.data is None:
        check_distinct([Path(source.name), output.csv, output.plot])


def _contracts(
    question: Contracts,
    output: Output,
    solving: SolverOptions,
    save_study: Annotated[
        Path | None, Ask("Write this comparison as a study file.", "FILE")
    ] = None,
) -> None:
    question = replace(question, contracts=_joined(question.contracts))
    if save_study:
        check_writable(save_study)
        if question.script or question.source:
            raise tw.InputError(
                "A study file cannot hold a script or a deal file. Give them to `run` instead."
            )
    with solving.working() as (solver, progress):
        result = question.work_out(question.deal(solver, progress), progress)
    try:
        output.show(result)
    finally:
        if save_study:
            question.as_study(result).save(save_study)


def _joined(words: list[str]) -> list[str]:
    """`5cx by west` is one contract, even without quotes."""
    contracts: list[str] = []
    for word in words:
        if contracts and word[:1].isalpha() and word.lower() != "pass":
            contracts[-1] += f" {word}"
        else:
            contracts.append(word)
    return contracts


# The questions whose commands have options of their own, about what to print or write.
_OWN_OPTIONS: dict[type[Question], Callable[..., None]] = {
    Explain: _explain,
    Deal: _deal,
    Solve: _solve,
    Play: _play,
    Contracts: _contracts,
}
