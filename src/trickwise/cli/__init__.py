"""The `trickwise` command. Its commands are made from the questions, and show their answers."""

import codecs
import io
import os
import signal
import sys
import warnings
from contextlib import suppress

import click

from trickwise.errors import InputError, SolverError, TrickwiseWarning
from trickwise.seeds import noting_fresh_seeds

__all__ = ["main"]

_PLAIN = dict(zip("♠♥♦♣–—−─━│├└…×≥≤→▁▂▃▄▅▆▇█", "SHDC----=|+`.x><>..::||##", strict=True))
_PLAIN["±"] = "+/-"


def main() -> None:
    # Workers have the cores. Idle BLAS threads would only slow the start and fight them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Leaving by an exception stops the workers, and removes any half-written file.
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    status = 1
    with noting_fresh_seeds() as seeds:
        try:
            status = _run()
        except KeyboardInterrupt:
            status = 130
        except BrokenPipeError:  # the reader has all that it wants
            seeds.clear()
        finally:
            if status and seeds:
                with suppress(OSError):  # the terminal may have gone
                    print(f"To get the same deals, add --seed {seeds[0]}", file=sys.stderr)
    sys.exit(status)


def _run() -> int:
    from trickwise.cli.app import app
    from trickwise.cli.output import WARNINGS, show_warning, tell

    has_output = sys.stdout is not None
    WARNINGS.clear()
    _reopen_closed_streams()
    _survive_any_encoding()
    warnings.simplefilter("default", TrickwiseWarning)
    warnings.showwarning = show_warning
    try:
        try:
            # Not `app()`, which would turn Ctrl-C into status 1.
            with app.make_context("trickwise", sys.argv[1:]) as context:
                app.invoke(context)
        finally:
            sys.stdout.flush()
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except InputError as error:
        tell(f"Error: {error}")
        return 2
    except SolverError as error:
        tell(f"Error: {error}")
        return 1
    except OSError as error:
        # Whatever is still buffered would fail again, noisily, as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        tell(f"Error: {error}")
        return 1
    if not has_output:
        tell("Error: Standard output is closed, so nothing was printed.")
    return 0 if has_output else 1


def _reopen_closed_streams() -> None:
    """The next file to be opened would take a closed stream's number, and get what is printed."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            nowhere = os.open(os.devnull, os.O_RDWR)  # the lowest free number, so this stream's
            os.set_inheritable(nowhere, True)
            setattr(sys, name, os.fdopen(nowhere, "w" if number else "r", closefd=False))


def _survive_any_encoding() -> None:
    """Where the output's encoding lacks a symbol, print a plain stand-in."""

    def plain(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(_PLAIN.get(c, "?") for c in error.object[error.start : error.end]), error.end

    codecs.register_error("trickwise.plain", plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="trickwise.plain")
