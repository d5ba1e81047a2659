"""Writes LIN, and links to BBO's handviewer."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from urllib.parse import quote

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray, deal_lines
from trickwise.cards.endings import Ending
from trickwise.cards.names import Seat, Vul
from trickwise.cards.play import CARD_NAMES
from trickwise.formats.boards import Schedule
from trickwise.formats.games import Game
from trickwise.formats.lin_fields import DOUBLINGS, ORDER, VUL_LETTERS, lin_field, names_field
from trickwise.formats.table_records import PASS, TableRecord

HANDVIEWER = "https://www.bridgebase.com/tools/handviewer.html?lin="
_CALLS = {"Pass": "p", "X": "d", "XX": "r"}


def write_lin(deals: DealArray, first: int, schedule: Schedule) -> str:
    """Boards numbered from `first`."""
    names = names_field(seat.title for seat in ORDER)
    return "".join(
        f"qx|o{number}|{_head(number, names, line[2:].split(), *schedule.of(number))}pg||\n"
        for number, line in enumerate(deal_lines(deals), first)
    )


def game_lin(game: Game) -> str:
    """One line, without its end."""
    names = names_field([game.record.players.get(seat, "") for seat in ORDER])
    head = _head(game.number, names, game.hand_texts, game.dealer, game.vul)
    fields = "".join(_fields(game))
    return f"qx|{'c' if game.room == 'closed' else 'o'}{game.number}|{head}{fields}pg||"


def handviewer_link(game: Game) -> str:
    return HANDVIEWER + quote(game_lin(game), safe=",")


def beyond_lin(game: Game) -> Iterator[str]:
    """The kinds of thing in it that LIN has no way to write."""
    record = game.record
    if record.calls and not record.is_as_bid:
        yield "any auction that is irregular, or does not lead to its contract"
    if record.stop:
        yield "any play with unknown cards or a lead out of turn"
    ending = record.contract
    if isinstance(ending, Ending) and (ending.has_level or ending.declarer != ending.leader):
        yield "an ending's level and declarer"
    if game.room not in ("", "open", "closed"):
        yield "rooms other than open and closed"
    if record.teams:
        yield "the teams"
    remarks = record.remarks.values()
    if any(one.marks for one in record.calls) or any(one.marks for one in remarks):
        yield "marks such as ? and $4 on calls and cards"
    texts = [*record.commentary, *(c.explanation for c in record.calls), *(r.note for r in remarks)]
    if "|" in "".join(texts):
        yield "any | in a text"


def _head(number: int, names: str, hands: Sequence[str], dealer: Seat, vul: Vul) -> str:
    """Some readers need `pn` to find a board, even with no names in it."""
    held = (hands[seat].split(".") for seat in ORDER)
    cards = ",".join(["S{}H{}D{}C{}".format(*suits) if suits[1:] else "" for suits in held])
    return (
        f"{names}st||md|{ORDER.index(dealer) + 1}{cards}|rh||ah|Board {number}|"
        f"sv|{VUL_LETTERS[vul]}|"
    )


def _fields(game: Game) -> Iterator[str]:
    record, contract = game.record, game.record.contract
    comments = deque(zip(record.commentary, chain(record.places, repeat(0)), strict=False))
    for place, fields in enumerate(_moves(record)):
        while comments and comments[0][1] <= place:
            yield _comment(comments.popleft()[0])
        yield fields
    yield from (_comment(said) for said, _ in comments)
    if record.claim is not None:
        is_turned = isinstance(contract, Ending) and contract.leader.side != contract.declarer.side
        size = max(sum(map(int.bit_count, hand)) for hand in game.hands)
        yield f"mc|{size - record.claim if is_turned else record.claim}|"


def _comment(text: str) -> str:
    """It is an `at` field, since some readers take `nt` for an alert. A viewer drops a first +."""
    return lin_field("at", "+" * text.startswith("+") + text)


def _moves(record: TableRecord) -> Iterator[str]:
    """The fields of each call and each card."""
    contract, calls = record.contract, record.calls if record.is_as_bid else []
    if contract and not record.is_as_bid:
        calls = [PASS] * 4 * contract.is_passed_out
        yield from [] if calls else [_contract(contract)]
    for call in calls:
        written = _CALLS.get(call.text, call.text[:2]) + "!" * call.is_alerted
        yield f"mb|{written}|" + (call.explanation and lin_field("an", call.explanation))
    for place, card in enumerate([] if record.stop else record.play):
        note = record.remarks[card].note if card in record.remarks else ""
        yield f"{'' if place % 4 else 'pg||'}pc|{CARD_NAMES[card]}|{note and _comment(note)}"


def _contract(contract: Contract) -> str:
    """One that has no auction."""
    strain = contract.strain.letters[0]
    if isinstance(contract, Ending):
        return f"dt|P{contract.leader.letter}{strain.strip('N')}|"
    doubling = _comment(DOUBLINGS[contract.doubled]) if contract.doubled else ""
    return f"dt|P{contract.level}{strain}{contract.declarer.letter}|{doubling}"
