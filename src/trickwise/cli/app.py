"""The list of commands."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import click

from trickwise.cli import lessons, scripts
from trickwise.cli.asking import command_for
from trickwise.cli.parameters import Command
from trickwise.cli.solving import SolverOptions
from trickwise.questions.question import Ask
from trickwise.questions.registry import QUESTIONS
from trickwise.release import RELEASE


class _Group(click.Group):
    def __init__(self, summary: str) -> None:
        settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
        super().__init__(help=summary, no_args_is_help=True, context_settings=settings)
        self.makers: dict[str, Callable[[], click.Command]] = {}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.makers)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Only the command that is chosen is made, which keeps the start quick."""
        if cmd_name in self.makers:
            return self.makers[cmd_name]()
        self.commands = dict.fromkeys(self.makers, self)  # for Click to suggest the nearest
        return None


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

        print(f"trickwise {RELEASE}\nengines: {', '.join(available_engines()) or 'none'}")
        context.exit()


def _commands() -> click.Group:
    groups = {
        "": _Group(
            "Exact odds, fair deals and studies for bridge, and exact poker counts."
            '\n\nTry: trickwise leads --auction 1NT-3NT --hand "J853 Q74 K6 T932"'
        ),
        "lesson": _Group("Arithmetic for a bidding decision."),
        "poker": _Group("Exact poker and rummy counts."),
    }
    makers: dict[str, Callable[[], click.Command]] = {
        "lesson/list": partial(Command, "list", lessons.list_)
    }
    for route in QUESTIONS:
        place = "lesson/show" if route == "lesson" else route
        makers[place] = partial(command_for, place.rpartition("/")[2], route)
    makers["lesson/fit"] = partial(Command, "fit", lessons.fit)
    makers["dealer"] = partial(Command, "dealer", scripts.dealer)
    makers["serve"] = partial(Command, "serve", serve)
    makers |= {name: partial(groups.__getitem__, name) for name in groups if name}
    for place, maker in makers.items():
        group, _, name = place.rpartition("/")
        groups[group].makers[name] = maker
    return groups[""]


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
