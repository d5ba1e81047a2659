"""Keeps other web sites from using this server through the user's browser."""

from collections.abc import Collection
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from trickwise.files import MEGABYTE

_HEADERS = {
    # Plotly styles its charts inline, and saves them through data and blob addresses.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_BODY_MEGABYTES = 4  # room for a study of 1 MB, however JSON escapes it
_DEAL_FILE_MEGABYTES = 100
_TAKE_DEAL_FILES = ("/api/solve", "/api/play", "/api/convert")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    """`names` are the host names that this machine has on its network. With none, only loopback
    addresses are served. A bare IP address is safe, since no other site can be loaded from it."""

    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        self._app, self._names = app, {name.lower() for name in names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        def refuse(status: int, field: str, message: str) -> JSONResponse:
            return JSONResponse({"error": message, "field": field}, status)

        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_ours(
            host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        ):
            return refuse(400, "Host", "This server does not answer to that host name.")
        from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if headers.get("origin", f"http://{host}").lower().partition("://")[2] != host or (
            from_elsewhere and scope["path"] != "/"  # a link to a page may come from anywhere
        ):
            return refuse(403, "Origin", "Requests from other sites are refused.")
        if "transfer-encoding" in headers:
            return refuse(411, "Content-Length", "The request must give its length.")
        megabytes = _DEAL_FILE_MEGABYTES if scope["path"] in _TAKE_DEAL_FILES else _BODY_MEGABYTES
        if int(headers.get("content-length", 0)) > megabytes * MEGABYTE:
            return refuse(413, "body", f"The request is over the limit of {megabytes} MB.")
        return None

    def _is_ours(self, name: str) -> bool:
        if is_loopback(name) or name in self._names:
            return True
        try:
            return bool(ip_address(name) and self._names)
        except ValueError:
            return False
