"""The list of commands."""

from collections.abc import Callable, Mapping
from typing import Annotated

import typer

import trickwise as tw
from trickwise.cli import deals, lessons, odds, poker, studies
from trickwise.cli.groups import with_groups
from trickwise.cli.options import SolverOptions


def _group(summary: str, commands: Mapping[str, Callable[..., None]]) -> typer.Typer:
    group = typer.Typer(
        help=summary,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, command in commands.items():
        # A hand with no spades may start with a dash.
        takes_hand = command in (odds.explain, lessons.show)
        group.command(name, context_settings={"ignore_unknown_options": takes_hand})(
            with_groups(command)
        )
    return group


def serve(
    solving: SolverOptions,
    host: Annotated[str, typer.Option(help="Use 0.0.0.0 to reach it from a phone.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8352,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open a browser.")
    ] = False,
) -> None:
    """Open the web app."""
    from trickwise.web.server import serve

    with solving.solver() as solver:
        serve(host, port, solver, open_browser=not no_browser)


def _print_version(wanted: bool) -> None:
    if wanted:
        from trickwise.solving.engines import available_engines

        print(f"trickwise {tw.__version__}\nengines: {', '.join(available_engines()) or 'none'}")
        raise typer.Exit


app = _group(
    "Exact odds, fair deals and double-dummy studies for bridge, and exact poker counts.\n\n"
    "Try: trickwise contracts 3NT 4S -N s5bm11M15 -S b108S3m13M15",
    {
        "explain": odds.explain,
        "odds": odds.odds,
        "table": odds.table,
        "deal": deals.deal,
        "solve": deals.solve,
        "contracts": studies.contracts,
        "leads": studies.leads,
        "run": studies.run,
        "decide": studies.decide,
        "dealer": deals.dealer,
        "serve": serve,
    },
)
_LESSONS: dict[str, Callable[..., None]] = {
    "list": lessons.list_,
    "show": lessons.show,
    "fit": lessons.fit,
}
app.add_typer(_group("Arithmetic for a bidding decision.", _LESSONS), name="lesson")
app.add_typer(_group("Exact poker and rummy counts.", poker.COMMANDS), name="poker")


@app.callback()
def _main_options(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_print_version,
            is_eager=True,
            help="Show the version and the engines.",
        ),
    ] = False,
) -> None:
    pass
