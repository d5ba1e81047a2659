"""Writes LIN, and links to BBO's handviewer."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from urllib.parse import quote

from trickwise.cards.deals import DealArray, deal_lines
from trickwise.cards.names import Seat, Vul
from trickwise.cards.play import card_name
from trickwise.formats.boards import Schedule
from trickwise.formats.games import Game
from trickwise.formats.lin import ORDER, VUL_LETTERS
from trickwise.formats.lin_fields import lin_field
from trickwise.formats.table_records import TableRecord, final_contract

HANDVIEWER = "https://www.bridgebase.com/tools/handviewer.html?lin="
_CALLS = {"Pass": "p", "X": "d", "XX": "r"}


def write_lin(deals: DealArray, first: int, schedule: Schedule) -> str:
    """Boards numbered from `first`."""
    names = ",".join(seat.title for seat in ORDER)
    return "".join(
        f"qx|o{number}|{_head(number, names, line[2:].split(), *schedule.of(number))}pg||\n"
        for number, line in enumerate(deal_lines(deals), first)
    )


def game_lin(game: Game) -> str:
    """One line, without its end."""
    names = ",".join(game.record.players.get(seat, "").replace(",", " ") for seat in ORDER)
    head = _head(game.number, names, game.hand_texts, game.dealer, game.vul)
    fields = "".join(lin_field(name, value) for name, value in _fields(game.record))
    return f"qx|{'c' if game.room == 'closed' else 'o'}{game.number}|{head}{fields}pg||"


def handviewer_link(game: Game) -> str:
    return HANDVIEWER + quote(game_lin(game), safe=",")


def beyond_lin(game: Game) -> Iterator[str]:
    """The kinds of thing in it that LIN has no way to write."""
    record = game.record
    if not _is_as_bid(record):
        yield "any contract that is not its auction's, with its play and result"
    if game.room not in ("", "open", "closed"):
        yield "rooms other than open and closed"
    texts = [*record.players.values(), *record.commentary, *(c.explanation for c in record.calls)]
    if "|" in "".join(texts) or "," in "".join(record.players.values()):
        yield "any | in a text, or comma in a name"


def _head(number: int, names: str, hands: Sequence[str], dealer: Seat, vul: Vul) -> str:
    """Some readers need `pn` to find a board, even with no names in it."""
    cards = ",".join("S{}H{}D{}C{}".format(*hands[seat].split(".")) for seat in ORDER)
    return (
        f"{lin_field('pn', names)}st||md|{ORDER.index(dealer) + 1}{cards}|rh||ah|Board {number}|"
        f"sv|{VUL_LETTERS[vul]}|"
    )


def _is_as_bid(record: TableRecord) -> bool:
    return record.contract == final_contract(record.calls, record.dealer)


def _fields(record: TableRecord) -> Iterator[tuple[str, str]]:
    """Comments are `at` fields, since some readers take `nt` for an alert."""
    comments = deque(zip(record.commentary, chain(record.places, repeat(0)), strict=False))
    for place, fields in enumerate(_moves(record)):
        while comments and comments[0][1] <= place:
            yield "at", comments.popleft()[0]
        yield from fields
    yield from (("at", said) for said, _ in comments)
    if record.claim is not None and _is_as_bid(record):
        yield "mc", str(record.claim)


def _moves(record: TableRecord) -> Iterator[list[tuple[str, str]]]:
    """The fields of each call and each card."""
    for call in record.calls:
        written = _CALLS.get(call.text, call.text[:2]) + "!" * call.is_alerted
        yield [("mb", written)] + [("an", call.explanation)] * bool(call.explanation)
    for place, card in enumerate(record.play if _is_as_bid(record) else ()):
        yield [("pg", "")] * (place % 4 == 0) + [("pc", card_name(card))]
