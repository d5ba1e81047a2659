"""The commands that list lessons and make them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from trickwise.cli.output import JsonOption, print_json, say
from trickwise.cli.solving import SolverOptions
from trickwise.questions.fields import DoubleDummy, Force, Seed, how_many_deals
from trickwise.questions.question import Ask
from trickwise.records.writing import to_json
from trickwise.replacing import check_replaceable

if TYPE_CHECKING:
    from trickwise.studies.lessons.lesson import Lesson, Listed


def _describe(lesson: "Lesson | Listed") -> str:
    return (
        f"{lesson.name}: {lesson.title} ({lesson.kind})\n  {lesson.question}\n  Hands to try: "
        f"{'  '.join(lesson.examples)}"
    )


def list_(as_json: JsonOption = False) -> None:
    """The lessons that come with Trickwise, with hands to try."""
    from trickwise.studies.lessons.lesson import listed_lessons

    if as_json:
        print_json(to_json({"lessons": listed_lessons()}))
    else:
        say("\n\n".join(map(_describe, listed_lessons())))


def fit(
    file: Annotated[Path, Ask("A lesson's definition, in TOML.", "FILE", positional=True)],
    solving: SolverOptions,
    output: Annotated[
        Path | None, Ask("Default: NAME.lesson.json, here.", "FILE", ("output", "o"))
    ] = None,
    deals: Annotated[int | None, how_many_deals("the file's")] = None,
    seed: Seed = None,
    double_dummy: DoubleDummy = False,
    force: Force = False,
    as_json: JsonOption = False,
) -> None:
    """Make a lesson from a definition."""
    from trickwise.studies.lessons.advice import accuracy
    from trickwise.studies.lessons.lesson import (
        SUFFIX,
        fit_lesson,
        load_definition,
        would_fit_again,
    )

    definition = load_definition(file, deals, seed)
    output = output or Path(definition.name + SUFFIX)
    check_replaceable(output, force, partial(would_fit_again, definition, double_dummy, output))
    with solving.working() as (solver, progress):
        lesson = fit_lesson(
            file,
            deals=deals,
            seed=seed,
            double_dummy=double_dummy,
            solver=solver,
            progress=progress,
        )
    lesson.save(output, overwrite=force)
    if as_json:
        print_json(lesson.to_dict() | {"file": str(output)})
    else:
        use = f"Use it with: trickwise lesson show {output} {lesson.examples[0]}"
        say("\n".join([_describe(lesson), *accuracy(lesson), use]))
