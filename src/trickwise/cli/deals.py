"""The commands that make deals, and that solve given ones."""

import io
import json
import os
import re
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import trickwise as tw
from trickwise.cli.options import Seed, SettingOptions, SolverOptions, Vulnerability, deals_option
from trickwise.cli.output import CsvOption, JsonOption, Output, print_json, tell
from trickwise.cli.parameters import Argument, Option
from trickwise.files import MEGABYTE, check_distinct, check_size, check_writable, decode, writing


def deal(
    hands: SettingOptions,
    solving: SolverOptions,
    deals: Annotated[int, deals_option("10")] = 10,
    format: Annotated[
        str, Option(metavar="line|diagram|pbn|lin|csv", help="How to print them.")
    ] = "line",
    seed: Seed = None,
    as_json: JsonOption = False,
    csv: CsvOption = None,
) -> None:
    """Deal fair hands that match a setting."""
    from trickwise.dealing.dealer import choose_seed
    from trickwise.studies.deals import check_format, deals_text, stream_deals

    format = format.lower()
    check_format(format)
    setting, chosen, dealt = hands.setting(), choose_seed(seed), 0
    with solving.working(not sys.stdout.isatty()) as (solver, progress), ExitStack() as stack:
        file = stack.enter_context(writing(csv)) if csv else None
        for batch in stream_deals(setting, deals, chosen, solver, progress):
            if file:
                file.write(deals_text(batch, "csv", dealt + 1, chosen))
            if as_json:
                opening = ", " if dealt else f'{{"seed": {chosen}, "deals": ['
                sys.stdout.write(opening + json.dumps(list(tw.Deals(batch, chosen)))[1:-1])
            else:
                sys.stdout.write(deals_text(batch, format, dealt + 1, chosen))
            dealt += len(batch)
    if as_json:
        print("]}")
    elif seed is None:
        sys.stdout.flush()
        tell(f"Seed {chosen}")


def _standard_input(kind: str, megabytes: int) -> str:
    data = sys.stdin.buffer.read(megabytes * MEGABYTE + 1)
    check_size(len(data), kind, megabytes)
    return decode(data)[0]


def solve(
    source: Annotated[
        list[str],
        Argument(
            metavar="DEAL|FILE",
            help="A deal, a handviewer link, a PBN, LIN or CSV file, or - for standard input.",
        ),
    ],
    output: Output,
    solving: SolverOptions,
    vul: Vulnerability = None,
    dealer: Annotated[
        str | None, Option(metavar="SEAT", help="Who deals. Default: the file's, or north.")
    ] = None,
    write: Annotated[
        Path | None,
        Option(
            metavar="FILE.pbn",
            help="Write PBN with the results as tags. It may be the file that was read.",
        ),
    ] = None,
) -> None:
    """The 20 double-dummy results and par, for a deal or a whole file."""
    text = " ".join(source)
    if write:
        check_writable(write)
    if text == "-":
        boards = tw.parse_deals(_standard_input("deal file", 100))
    elif os.path.exists(text) or not re.search(r"://|[|♠\[]|(\S*\.\S*\.\S*\.\S*\s+){2}", text):  # noqa: PTH110
        boards = tw.read_deals(text)
        check_distinct([Path(text), output.csv, output.plot])
    else:
        boards = tw.parse_deals(text)
    with solving.working() as (solver, progress):
        result = tw.solve(boards, vul=vul, dealer=dealer, solver=solver, progress=progress)
    if write:
        result.save_pbn(write)
    output.show(result)


def dealer(
    solving: SolverOptions,
    script: Annotated[
        Path | None, Argument(metavar="[SCRIPT]", help="Default: standard input.")
    ] = None,
    produce: Annotated[
        int | None, Option("-p", "--produce", metavar="N", help="Deals to produce.")
    ] = None,
    generate: Annotated[
        int | None, Option("-g", "--generate", metavar="N", help="Shuffles to stand for.")
    ] = None,
    seed: Annotated[
        int | None, Option("-s", "--seed", metavar="N", help="Fixes the deals.")
    ] = None,
    quiet: Annotated[bool, Option("-q", help="Leave out what printpbn prints.")] = False,
    terse: Annotated[bool, Option("-v", help="Leave out the closing statistics.")] = False,
    version: Annotated[bool, Option("-V")] = False,
    defaults: Annotated[bool, Option("-u", "-m", "-0")] = False,
    unsupported: Annotated[bool, Option("-2", "-3", "-e", "-l")] = False,
    as_json: JsonOption = False,
) -> None:
    """Run a script written for the dealer program."""
    if version:
        print(f"trickwise {tw.__version__}")
        return
    if unsupported:
        raise tw.InputError(
            "dealer's swapping (-2, -3), exhaust mode (-e) and library (-l) are not supported."
        )
    parsed = (
        tw.Script(_standard_input("script", 1))
        if script in (None, Path("-"))
        else tw.Script.load(str(script))
    )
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
        print(
            f"Initial random seed {result.seed}\nTime needed {result.seconds:8.3f} sec", flush=True
        )
        # dealer's layout has no room for these, and programs read it.
        errors = [
            f"{one['label'] or 'average'} ± {one['se']:.2g}" for one in result.averages if one["se"]
        ]
        if errors:
            tell(f"Standard errors: {'; '.join(errors)}")
