"""Portable Bridge Notation: reading it as programs really write it, and writing it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray, deal_lines
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.cards.par import Par
from trickwise.errors import InputError
from trickwise.formats.boards import Board, Reading, parse_deal_line, standard_dealer, standard_vul

HEADER = "% PBN 2.1\n% EXPORT\n\n"
_VUL_WORDS = {Vul.NONE: "None", Vul.NS: "NS", Vul.EW: "EW", Vul.BOTH: "All"}
_TOKEN = re.compile(
    r"""\[[ \t]*(?P<name>\w{1,60})[ \t]*["“](?P<value>[^\n]{0,2000}?)["”][ \t]*\]
      | (?P<broken>\[[^\n]*)
      | (?P<brace>\{)
      | (?:;|^%)[^\n]*
      | (?P<gap>\n(?=[ \t]*\n))""",
    re.VERBOSE | re.MULTILINE,
)
_BRACE = re.compile(r"[{}]")
_TABLE_ROWS = re.compile(r"(?:[ \t]*\n[ \t]*[NESW][ \t]+(?:NT|[NSHDC])[ \t]+\d+)*")
_NEEDED = ("deal", "dealer", "vulnerable")
_BARE_TAGS = (*_NEEDED, "board", "scoring", "declarer", "contract", "result")


@dataclass(frozen=True, slots=True)
class _Tag:
    value: str
    line: int
    start: int
    end: int


@dataclass
class _Game:
    tags: dict[str, _Tag] = field(default_factory=dict)
    fault: tuple[int, str] | None = None


def _same_length_line_ends(text: str) -> str:
    """Plain line feeds, with every character still in its place."""
    return text.replace("\r\r\n", "  \n").replace("\r\n", " \n").replace("\r", "\n")


def _games(text: str) -> Iterator[_Game]:
    # In a file with a blank line after every line, only a repeated tag starts a new game.
    gaps_matter = bool(re.search(r"\][ \t]*\n?[ \t]*\[", text))
    game, line, counted, position = _Game(), 1, 0, 0
    while token := _TOKEN.search(text, position):
        line += text.count("\n", counted, token.start())
        counted, position = token.span()
        name = (token["name"] or "").lower()
        if (token["gap"] and gaps_matter) or (
            name in game.tags and name in (*_NEEDED, "board", "event")
        ):
            yield game
            game = _Game()
        if name:
            game.tags[name] = _Tag(token["value"].strip(), line, *token.span())
        elif token["broken"] and re.match(r"(?i)\[\s*(deal|vul)", token["broken"]):
            game.fault = (line, f"The tag {token['broken'].strip()[:90]!r} is not whole.")
        elif token["brace"]:
            end = _BRACE.search(text, position)
            if end and end.group() == "}":
                position = end.end()
            # A comment that is never closed is passed over, so that it hides no boards.
    yield game


def _boards(text: str, reading: Reading) -> Iterator[_Game]:
    """Adds each board to `reading`, and gives the game that it came from."""
    previous: dict[str, str] = {}
    lasting: dict[str, str] = {}
    for game in _games(text):
        values = dict(lasting)
        for name, tag in game.tags.items():
            values[name] = (
                previous.get(name, "") if tag.value in ("#", "##") else tag.value.removeprefix("##")
            )
            if tag.value.startswith("##") or name in lasting:
                lasting[name] = values[name]
        previous |= values
        known = {name: value for name, value in values.items() if value not in ("", "?")}
        place = game.tags.get("deal") or game.tags.get("board")
        if game.fault:
            reading.skipped.append("line {}: {}".format(*game.fault))
        elif place and ("deal" in known or "board" in known):
            with reading.board_at(place.line):
                if "deal" not in known:
                    raise InputError(f"Board {known['board'][:20]} has no deal.")
                dealer = Seat.parse(known["dealer"]) if known.get("dealer", "-") != "-" else None
                vul = Vul.parse(known["vulnerable"]) if "vulnerable" in known else None
                reading.boards.append(
                    Board(parse_deal_line(known["deal"]), known.get("board", ""), dealer, vul)
                )
                yield game


def read_pbn(text: str) -> Reading:
    reading = Reading()
    for _ in _boards(_same_length_line_ends(text), reading):
        pass
    return reading


def game_text(
    line: str,
    label: str,
    dealer: Seat,
    vul: Vul,
    event: str = "?",
    date: str = "?",
    unknown: str = "?",
) -> str:
    """One board with the tags that the export format requires, and a blank line."""
    return (
        f'[Event "{_escaped(event)}"]\n[Site "{unknown}"]\n[Date "{date}"]\n'
        f'[Board "{_escaped(label)}"]\n'
        f'[West "{unknown}"]\n[North "{unknown}"]\n[East "{unknown}"]\n[South "{unknown}"]\n'
        f'[Dealer "{dealer.letter}"]\n[Vulnerable "{_VUL_WORDS[vul]}"]\n[Deal "{line}"]\n'
        '[Scoring "?"]\n[Declarer "?"]\n[Contract "?"]\n[Result "?"]\n\n'
    )


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')


def write_pbn(deals: DealArray, first: int, event: str) -> str:
    """Boards numbered from `first`, with the standard dealers and vulnerabilities."""
    return "".join(
        game_text(line, str(number), standard_dealer(number), standard_vul(number), event)
        for number, line in enumerate(deal_lines(deals), first)
    )


def conditions_tags(dealer: Seat | None, vul: Vul | None) -> dict[str, str]:
    values = {
        "Dealer": None if dealer is None else dealer.letter,
        "Vulnerable": vul and _VUL_WORDS[vul],
    }
    return {name: f'[{name} "{value}"]' for name, value in values.items() if value}


def solution_tags(table: NDArray[np.int8], par: Par) -> dict[str, str]:
    """The tags in which hand records give the `(5, 4)` table of tricks and par."""
    cells = [
        (seat, strain, int(table[strain, seat]))
        for seat in (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)
        for strain in (Strain.NOTRUMP, *list(Strain)[:4])
    ]
    side = Seat.parse(par.contracts[0].declarers[0]).side if par.contracts else Side.NS
    contracts = "; ".join(
        f"{one.declarers} {one.level}{one.strain.letters[0]}{'X' * (one.overtricks < 0)}"
        + (f"{one.overtricks:+}" if one.overtricks else "=")
        for one in par.contracts
    )
    rows = "".join(
        f"\n{seat.letter} {strain.letters:>2} {tricks:2}" for seat, strain, tricks in cells
    )
    values = {
        "DoubleDummyTricks": "".join(f"{tricks:x}" for _, _, tricks in cells),
        "OptimumScore": f"{side.name} {par.score if side == Side.NS else -par.score}",
        "ParContract": contracts or "Pass",
    }
    tags = {name: f'[{name} "{value}"]' for name, value in values.items()}
    return tags | {
        "OptimumResultTable": r'[OptimumResultTable "Declarer;Denomination\2R;Result\2R"]' + rows
    }


def with_tags(text: str, tags: Sequence[dict[str, str]]) -> str:
    """A PBN text with these tags set on each readable board in turn, and all else as it was."""
    plain = _same_length_line_ends(text)
    line_end = match.group() if (match := re.search(r"\r\n|\r|\n", text)) else "\n"
    edits: list[tuple[int, int, str]] = []
    for game, new_tags in zip(_boards(plain, Reading()), tags, strict=True):
        # A tag may be followed by lines of its own, such as an auction, but these never are.
        anchor = max(tag.end for name, tag in game.tags.items() if name in _BARE_TAGS)
        for name, written in new_tags.items():
            if old := game.tags.get(name.lower()):
                rows = _TABLE_ROWS.match(plain, old.end)
                edits.append((old.start, rows.end() if rows else old.end, written))
            else:
                edits.append((anchor, anchor, "\n" + written))
    pieces, done = [], 0
    for start, end, written in sorted(edits, key=lambda edit: edit[0]):
        pieces += [text[done:start], written.replace("\n", line_end)]
        done = end
    return "".join(pieces) + text[done:]
