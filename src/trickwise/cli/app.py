"""The list of commands."""

from typing import Annotated

import click

import trickwise as tw
from trickwise.cli import boards, lessons, scripts
from trickwise.cli.asking import command_for
from trickwise.cli.parameters import Command
from trickwise.cli.solving import SolverOptions
from trickwise.questions.question import Ask
from trickwise.questions.registry import QUESTIONS


class _Group(click.Group):
    def __init__(self, summary: str) -> None:
        settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
        super().__init__(help=summary, no_args_is_help=True, context_settings=settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def serve(
    solving: SolverOptions,
    host: Annotated[str, Ask("Use 0.0.0.0 to reach it from a phone.")] = "127.0.0.1",
    port: Annotated[int, Ask("0 picks a free one.")] = 8352,
    no_browser: Annotated[bool, Ask("Do not open a browser.")] = False,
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


def _commands() -> click.Group:
    groups = {
        "": _Group(
            "Exact odds, fair deals and double-dummy studies for bridge, and exact poker counts."
            '\n\nTry: trickwise leads --auction 1NT-3NT --hand "J853 Q74 K6 T932"'
        ),
        "lesson": _Group("Arithmetic for a bidding decision."),
        "poker": _Group("Exact poker and rummy counts."),
    }
    groups["lesson"].add_command(Command("list", lessons.list_))
    for route, kind in QUESTIONS.items():
        group, _, name = ("lesson/show" if route == "lesson" else route).rpartition("/")
        groups[group].add_command(command_for(name, kind))
    groups["lesson"].add_command(Command("fit", lessons.fit))
    top = groups.pop("")
    top.add_command(Command("convert", boards.convert, question=boards.Convert))
    top.add_command(Command("dealer", scripts.dealer))
    top.add_command(Command("serve", serve))
    for name, inner in groups.items():
        top.add_command(inner, name)
    return top


app = _commands()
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
