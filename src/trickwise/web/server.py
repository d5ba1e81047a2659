"""Starts the web app."""

import signal
import socket
import threading
import webbrowser
from types import FrameType

import uvicorn

from trickwise.api.session import Session
from trickwise.errors import InputError
from trickwise.solving.solver import Solver
from trickwise.web.app import create_app
from trickwise.web.guard import is_loopback
from trickwise.web.jobs import Jobs

_EVERYWHERE = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host."
        ) from None
    # Connections inherit this. Without it each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(host: str, port: int, solver: Solver, open_browser: bool) -> None:
    listener = listen(host, port)
    host, port = host or "0.0.0.0", listener.getsockname()[1]
    here = _address("localhost" if host in _EVERYWHERE else host, port)
    print(f"Trickwise is at {here} (Ctrl-C stops it).")
    names = []
    if not is_loopback(host):
        names = [host, socket.gethostname(), f"{socket.gethostname()}.local"]
        addresses = _network_addresses() if host in _EVERYWHERE else [host]
        print(f"On a phone, open {' or '.join(_address(one, port) for one in addresses)}")
        print("Anyone on that network can use it: there is no password.")
    print(end="", flush=True)

    jobs = Jobs()
    app = create_app(Session(solver), jobs, names)

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            jobs.cancel_all()
            super().handle_exit(sig, frame)

    if open_browser:
        threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
    server = Server(uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=1))
    hang_up = getattr(signal, "SIGHUP", None)
    if hang_up and signal.getsignal(hang_up) != signal.SIG_IGN:
        signal.signal(hang_up, lambda _, frame: server.handle_exit(signal.SIGTERM, frame))
    server.run([listener])


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _network_addresses() -> list[str]:
    import psutil

    found = [one for interface in psutil.net_if_addrs().values() for one in interface]
    addresses = [one.address for one in found if one.family == socket.AF_INET]
    return [one for one in addresses if not is_loopback(one)] or [f"{socket.gethostname()}.local"]
