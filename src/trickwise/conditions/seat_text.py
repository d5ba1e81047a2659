"""A seat's text, in whichever form it is written."""

from trickwise.cards.names import Seat
from trickwise.conditions.scope import Scope
from trickwise.conditions.short_form import SeatText, read_short_form
from trickwise.errors import InputError, LimitError

MAX_CHARACTERS = 10_000


def new_scope() -> Scope:
    return Scope(lambda text, seat, scope: parse_seat_text(text, seat, scope).condition)


def parse_seat_text(text: str, seat: Seat, scope: Scope) -> SeatText:
    if not isinstance(text, str):
        raise InputError(f"A hand is described by a text such as 'bm15M17', not {text!r}.")
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"The text is over the limit of {MAX_CHARACTERS:,} characters.")
    return read_short_form(text, seat, scope)
