"""The commands that read a description back and count it."""

from typing import Annotated

import trickwise as tw
from trickwise.cli.options import Seed, SettingOptions, SolverOptions, deals_option
from trickwise.cli.output import JsonOption, Output, print_json, say
from trickwise.cli.parameters import Argument, Option


def explain(
    text: Annotated[
        list[str], Argument(metavar="TEXT", help="Such as bm15M17, or 'KJx.#.#.# h5'.")
    ],
    seat: Annotated[
        str, Option("--seat", metavar="SEAT", help="The seat that it describes.")
    ] = "south",
    as_json: JsonOption = False,
) -> None:
    """Read a seat's text back in English, and draw a template."""
    explanation = tw.explain(" ".join(text), seat)
    if as_json:
        print_json(explanation.to_dict())
    else:
        say(repr(explanation))


def odds(
    hands: SettingOptions,
    output: Output,
    solving: SolverOptions,
    event: Annotated[
        str | None, Option(metavar="EXPR", help="Its probability, given the setting.")
    ] = None,
    rows: Annotated[
        str | None,
        Option(metavar="QUANTITY", help="A table of this, such as hcp or pattern."),
    ] = None,
    cols: Annotated[
        str | None, Option(metavar="QUANTITY", help="A second quantity, across the table.")
    ] = None,
    deals: Annotated[int | None, deals_option("enough for 1%, if it must be estimated")] = None,
    seed: Seed = None,
) -> None:
    """The exact probability of a setting or an event, or a table of quantities."""
    if cols is not None and rows is None:
        raise tw.InputError("--cols needs --rows.")
    if event is not None and rows is not None:
        raise tw.InputError("Give --event or --rows, not both. An event can be a table's --cols.")
    setting = hands.setting()
    result: tw.Result
    with solving.working() as (solver, progress):
        if rows is None:
            result = tw.probability(
                setting, event, seed=seed, deals=deals, solver=solver, progress=progress
            )
        else:
            result = tw.distribution(
                rows, cols, setting, seed=seed, deals=deals, solver=solver, progress=progress
            )
    output.show(result)


def table(
    hands: SettingOptions,
    output: Output,
    name: Annotated[
        str | None, Argument(metavar="[NAME]", help="Leave it out for the list.")
    ] = None,
    vacant: Annotated[
        tuple[int, int] | None,
        Option(metavar="WEST EAST", help="For breaks: the unknown cards in each hand."),
    ] = None,
) -> None:
    """A standard table, or the list of them."""
    if name is not None:
        output.show(tw.table(name, hands.setting(), vacant=vacant))
    elif output.csv or output.plot:
        raise tw.InputError("Name a table to write. `trickwise table` lists them.")
    elif output.as_json:
        print_json(
            {"tables": [{"name": key, "title": title} for key, title in tw.table_names().items()]}
        )
    else:
        say("\n".join(f"{key:<18}{title}" for key, title in tw.table_names().items()))
