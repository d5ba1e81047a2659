"""The list of commands."""

import typer

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def trickwise() -> None:
    """Exact odds, fair deals and double-dummy studies for bridge, and exact poker counts."""
