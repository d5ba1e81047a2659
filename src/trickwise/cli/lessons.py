"""The `lesson` commands."""

from pathlib import Path
from typing import Annotated

import trickwise as tw
from trickwise.cli.options import Seed, SolverOptions, Vulnerability, deals_option
from trickwise.cli.output import JsonOption, Output, print_json, say
from trickwise.cli.parameters import Argument, Option
from trickwise.files import check_writable


def _describe(lesson: "tw.Lesson") -> str:
    return (
        f"{lesson.name}: {lesson.title}\n  {lesson.question}\n  Hands to try: "
        f"{'  '.join(lesson.examples)}"
    )


def list_(as_json: JsonOption = False) -> None:
    """The lessons that come with Trickwise, with hands to try."""
    if as_json:
        print_json({"lessons": [lesson._summary() for lesson in tw.lessons()]})
    else:
        say("\n\n".join(map(_describe, tw.lessons())))


def show(
    name: Annotated[str, Argument(metavar="NAME", help="A lesson's name, or its file.")],
    hand: Annotated[list[str], Argument(metavar="HAND", help="Such as K54.AQJ72.A93.Q6.")],
    output: Output,
    vul: Vulnerability = None,
) -> None:
    """A lesson's arithmetic for a hand."""
    output.show(tw.lesson(name).show(" ".join(hand), vul or "none"))


def fit(
    file: Annotated[Path, Argument(metavar="FILE", help="A lesson's definition, in TOML.")],
    solving: SolverOptions,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Default: NAME.lesson.json, here."),
    ] = None,
    deals: Annotated[int | None, deals_option("the file's")] = None,
    seed: Seed = None,
    as_json: JsonOption = False,
) -> None:
    """Make a lesson from a definition."""
    from trickwise.studies.lessons.advice import accuracy
    from trickwise.studies.lessons.lesson import SUFFIX, load_definition

    output = output or Path(load_definition(file).name + SUFFIX)
    check_writable(output)
    with solving.working() as (solver, progress):
        lesson = tw.fit_lesson(file, deals=deals, seed=seed, solver=solver, progress=progress)
    lesson.save(output)
    if as_json:
        print_json(lesson.to_dict() | {"file": str(output)})
    else:
        use = f"Use it with: trickwise lesson show {output} {lesson.examples[0]}"
        say("\n".join([_describe(lesson), *accuracy(lesson._fit), use]))
