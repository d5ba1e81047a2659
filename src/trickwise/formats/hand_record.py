"""A hand record: one HTML file that prints 18 boards to a page, and can be read back by its links.

Every text from a user goes through `escape`.
"""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import islice
from urllib.parse import unquote

import numpy as np

from trickwise.cards.deals import Hand, points
from trickwise.cards.holdings import holding_text
from trickwise.cards.names import SUIT_SYMBOLS, Seat, Strain, Vul
from trickwise.cards.par import par
from trickwise.errors import InputError
from trickwise.formats.boards import Reading
from trickwise.formats.games import Game
from trickwise.formats.lin import read_lin
from trickwise.formats.lin_writing import HANDVIEWER, handviewer_link
from trickwise.formats.table_records import Call

VERSION = 1
_TO_A_PAGE = 18
_LONG_AUCTION = 40  # calls
_MARK = re.compile(r'<meta name="generator" content="Trickwise hand record ([0-9]{1,9})">')
_LINK = re.compile(f'href="{re.escape(HANDVIEWER)}([^"]*)"')
_STRAINS = (Strain.NOTRUMP, *list(Strain)[:4])
_DECLARERS = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)
_BIDDERS = (Seat.WEST, Seat.NORTH, Seat.EAST, Seat.SOUTH)
_VULS = {Vul.NONE: "None vul", Vul.NS: "N–S vul", Vul.EW: "E–W vul", Vul.BOTH: "Both vul"}
_KEY = "Points are in the middle. The table has the highest contracts that make, double dummy."


def read_hand_record(text: str, reading: Reading) -> bool:
    """Reads nothing, and says so, if it is not one of ours."""
    if not (mark := _MARK.search(text, 0, 1000)):
        return False
    if int(mark[1]) > VERSION:
        raise InputError("This hand record is from a later Trickwise. Upgrade to read it.", "deals")
    read_lin("\n".join(unquote(link) for link in _LINK.findall(text)), reading)
    return True


def hand_record(games: Iterable[Game], title: str, quiz: Seat | None) -> Iterator[str]:
    """In pieces. The games need their `tricks`. With `quiz`, a page of that hand alone comes before
    each page of deals. It is the hand that sat there before any turning."""
    style = files("trickwise.formats").joinpath("hand_record.css").read_text("utf-8")
    title, games, notes = html.escape(title), iter(games), list[str]()
    yield (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta name="generator" content="Trickwise hand record {VERSION}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
    )
    while page := list(islice(games, _TO_A_PAGE)):
        if quiz is not None:
            questions = (_question(game, Seat((quiz + game.turns) % 4)) for game in page)
            yield _sheet(title, "The whole deals are overleaf.", questions)
        yield _sheet(title, _KEY, map(_board, page))
        notes += filter(None, map(_notes, page))
    if notes:
        yield "<details>\n<summary>Players, auctions and commentary</summary>\n"
        yield from notes
        yield "</details>\n"
    yield "</body>\n</html>\n"


def _sheet(title: str, key: str, boards: Iterable[str]) -> str:
    heading = f"<h1><small>{key}</small>{title}</h1>"
    return f'<section class="sheet">\n{heading}\n{"".join(boards)}</section>\n'


def _board(game: Game) -> str:
    hands = [_hand(game.hands[seat], seat.letter) for seat in Seat]
    held = points(np.array([game.hands], np.uint16))[0]
    compass = "".join(f'<span style="grid-area:{seat.letter}">{held[seat]}</span>' for seat in Seat)
    return (
        f'<div class="board">{_heading(game)}{"".join(hands)}'
        f'<div class="points small">{compass}</div>{_makeable(game)}'
        f'<div class="par small">{_par(game)}</div>\n'
        f'<div class="link small"><a href="{handviewer_link(game)}">Open on BBO</a></div></div>\n'
    )


def _question(game: Game, seat: Seat) -> str:
    hand = _hand(game.hands[seat], "hand", f"<b>{seat.title}</b><br>")
    return f'<div class="board quiz">{_heading(game)}{hand}{_auction(game, seat)}</div>\n'


def _heading(game: Game) -> str:
    return (
        f'<div style="grid-area:heading"><b class="number">{game.number}</b> '
        f'<span class="small">{html.escape(game.room[:9])}</span><br>'
        f"{game.dealer.title} deals<br>{_VULS[game.vul]}</div>"
    )


def _hand(hand: Hand, area: str, caption: str = "") -> str:
    suits = (
        f"<span>{_in_colour(symbol)}</span>{_holding(holding)}"
        for symbol, holding in zip(SUIT_SYMBOLS, hand, strict=True)
    )
    return f'<div class="hand" style="grid-area:{area}">{caption}{"<br>".join(suits)}</div>'


def _holding(holding: int) -> str:
    """A long suit is squeezed into the room for eight cards."""
    cards = holding_text(holding) or "—"
    return (
        cards
        if len(cards) <= 8
        else f'<small style="font-size:{8 / len(cards):.0%}">{cards}</small>'
    )


def _in_colour(text: str) -> str:
    return re.sub("[♥♦]", r'<b class="red">\g<0></b>', text)


def _table(kind: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f"<th>{_in_colour(cell)}" for cell in headings)
    body = "".join("<tr>" + "".join(f"<td>{_in_colour(cell)}" for cell in row) for row in rows)
    return f'<table class="{kind}"><tr>{head}{body}</table>'


def _makeable(game: Game) -> str:
    def cell(tricks: int) -> str:
        return str(tricks) if not game.is_whole else str(tricks - 6) if tricks > 6 else "–"

    rows = [
        [seat.letter, *(cell(game.tricks[4 * strain + seat]) for strain in _STRAINS)]
        for seat in _DECLARERS
    ]
    return _table("makes", ["", *(strain.symbol for strain in _STRAINS)], rows)


def _par(game: Game) -> str:
    if not game.is_whole:
        return "An ending: the table has tricks."
    best = par(np.frombuffer(game.tricks, np.int8).reshape(5, 4), game.vul, game.dealer)
    lines = [f"<b>Par N–S {best.score:+}</b>".replace("-", "−") if best.score else "<b>Par 0</b>"]
    for one in best.contracts[:3]:
        result = f"{one.overtricks:+}".replace("-", "X−") if one.overtricks else ""
        lines.append(_in_colour(f"{one.level}{one.strain.symbol}{result} by {one.declarers}"))
    return "<br>".join(lines if best.contracts else [*lines, "Passed out"])


def _call(call: Call) -> str:
    symbols = dict(zip("SHDC", SUIT_SYMBOLS, strict=True))
    return call.text[0] + symbols.get(call.text[1:], call.text[1:]) + "!" * call.is_alerted


def _auction(game: Game, seat: Seat) -> str:
    """With a question mark if it is that seat's turn."""
    calls = [""] * _BIDDERS.index(game.dealer) + list(map(_call, game.record.calls))
    if game.record.contract is None and _BIDDERS[len(calls) % 4] == seat:
        calls.append("?")
    rounds = [calls[first : first + 4] for first in range(0, len(calls), 4)]
    kind = "calls long" if len(calls) > _LONG_AUCTION else "calls"
    return _table(kind, [one.letter for one in _BIDDERS], rounds)


def _notes(game: Game) -> str:
    record, lines = game.record, []
    if named := [one for one in sorted(record.players.items()) if one[1] != one[0].title]:
        lines.append(", ".join(f"{seat.title}: {name}" for seat, name in named))
    if record.calls:
        calls = (_call(c) + f" ({c.explanation})" * bool(c.explanation) for c in record.calls)
        lines.append(f"From {game.dealer.title}: {' '.join(calls)}")
    if record.contract and not record.contract.is_passed_out:
        tricks = record.declarers_tricks
        lines.append(record.contract.english + ("" if tricks is None else f", {tricks} tricks"))
    said = "".join(f"<p>{_in_colour(html.escape(line))}</p>" for line in lines + record.commentary)
    return said and f"<h2>Board {game.number} {html.escape(game.room)}</h2>{said}\n"
