"""The `dealer` command."""

import io
import sys
from typing import Annotated

from trickwise.cli.output import JsonOption, print_json, tell
from trickwise.cli.parameters import standard_input
from trickwise.cli.solving import SolverOptions
from trickwise.errors import InputError
from trickwise.questions.question import Ask
from trickwise.release import RELEASE


def dealer(
    solving: SolverOptions,
    script: Annotated[str, Ask("Default: standard input.", "[SCRIPT]", positional=True)] = "-",
    produce: Annotated[int | None, Ask("Deals to produce.", "N", ("p", "produce"))] = None,
    generate: Annotated[int | None, Ask("Shuffles to stand for.", "N", ("g", "generate"))] = None,
    seed: Annotated[int | None, Ask("Fixes the deals.", "N", ("s", "seed"))] = None,
    quiet: Annotated[bool, Ask("Leave out what printpbn prints.", names=("q",))] = False,
    terse: Annotated[bool, Ask("Leave out the closing statistics.", names=("v",))] = False,
    version: Annotated[bool, Ask(names=("V",))] = False,
    defaults: Annotated[bool, Ask(names=("u", "m", "0"))] = False,
    unsupported: Annotated[bool, Ask(names=("2", "3", "e", "l"))] = False,
    as_json: JsonOption = False,
) -> None:
    """Run a script written for the dealer program."""
    if version:
        print(f"trickwise {RELEASE}")
        return
    if unsupported:
        raise InputError(
            "dealer's swapping (-2, -3), exhaust mode (-e) and library (-l) are not supported."
        )
    from trickwise.boards.deal.script import Script

    parsed = Script(standard_input().text("script", 1)) if script == "-" else Script.load(script)
    printed = io.StringIO()
    with solving.working(not sys.stdout.isatty()) as (solver, progress):
        result = parsed.run(
            printed if as_json else sys.stdout,
            produce=produce,
            generate=generate,
            seed=seed,
            pbn=not quiet,
            solver=solver,
            progress=progress,
        )
    if as_json:
        print_json(result.to_dict() | {"output": printed.getvalue()})
    elif not terse:
        print(f"Generated {result.generated} hands\nProduced {result.produced} hands")
        # Printed deals may be going into a file, which must not hold their seed.
        (tell if parsed.prints_deals else print)(f"Initial random seed {result.seed}")
        print(f"Time needed {result.seconds:8.3f} sec", flush=True)
        # dealer's layout has no room for these, and programs read it.
        errors = [
            f"{one['label'] or 'average'} ± {one['se']:.2g}" for one in result.averages if one["se"]
        ]
        if errors:
            tell(f"Standard errors: {'; '.join(errors)}")
    elif seed is None and parsed.statements.seed is None:
        tell(f"Seed {result.seed}")
