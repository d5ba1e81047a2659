"""The status and the body for anything that can go wrong."""

import logging
from typing import Annotated, NotRequired, TypedDict

from trickwise.api.recent import Gone
from trickwise.errors import Cancelled, InputError, ParseError, SolverError

_NO_MEMORY = "There is too little memory for that. Close something else, or ask for less."


class Problem(TypedDict):
    error: str
    field: Annotated[str | None, "The part of the request that is at fault."]
    reason: NotRequired[str]
    text: NotRequired[str]
    position: NotRequired[Annotated[int, "Where in `text` the fault is."]]
    status: NotRequired[Annotated[int, "Only in the last line of a stream."]]


def failure(error: Exception) -> tuple[int, Problem]:
    match error:
        case Gone():
            return 410, {"error": str(error), "field": error.field}
        case ParseError():
            return 422, {
                "error": str(error),
                "field": error.field or "body",
                "reason": error.reason,
                "text": error.text,
                "position": error.position,
            }
        case InputError():
            return 422, {"error": str(error), "field": error.field or "body"}
        case SolverError() | Cancelled():
            return 503, {"error": str(error) or "The work was stopped.", "field": None}
        case MemoryError():
            return 503, {"error": _NO_MEMORY, "field": None}
    logging.getLogger(__name__).error("A request failed", exc_info=error)
    message = "Trickwise has a fault. Its terminal, or the browser's console, has the details."
    return 500, {"error": message, "field": None}
