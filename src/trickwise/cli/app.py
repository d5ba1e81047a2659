"""The list of commands."""

from collections.abc import Callable, Mapping
from typing import Annotated

import click

import trickwise as tw
from trickwise.cli import deals, lessons, odds, poker, studies
from trickwise.cli.options import SolverOptions
from trickwise.cli.parameters import Option, as_command


def _group(summary: str, commands: Mapping[str, Callable[..., None]]) -> click.Group:
    group = _InOrder(
        help=summary,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name, command in commands.items():
        # A hand with no spades may start with a dash.
        takes_hand = command in (odds.explain, lessons.show)
        group.add_command(as_command(name, command, ignore_unknown_options=takes_hand))
    return group


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def serve(
    solving: SolverOptions,
    host: Annotated[str, Option(help="Use 0.0.0.0 to reach it from a phone.")] = "127.0.0.1",
    port: Annotated[int, Option(help="0 picks a free one.")] = 8352,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Open the web app."""
    from trickwise.web.server import serve

    with solving.solver() as solver:
        serve(host, port, solver, open_browser=not no_browser)


def _print_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from trickwise.solving.engines import available_engines

        print(f"trickwise {tw.__version__}\nengines: {', '.join(available_engines()) or 'none'}")
        context.exit()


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
app.add_command(_group("Arithmetic for a bidding decision.", _LESSONS), name="lesson")
app.add_command(_group("Exact poker and rummy counts.", poker.COMMANDS), name="poker")
app.params.append(
    click.Option(
        ["--version"],
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=_print_version,
        help="Show the version and the engines.",
    )
)
