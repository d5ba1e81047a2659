"""Writes PBN in its export format."""

import re
import textwrap
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray, deal_lines
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.cards.par import Par, ParContract
from trickwise.cards.play import card_name, players_of
from trickwise.formats.boards import Schedule
from trickwise.formats.table_records import TableRecord

EXPORT_HEADER = "% PBN 2.1\n% EXPORT\n"
IMPORT_HEADER = "% PBN 2.1\n%Content-type: text/x-pbn; charset=UTF-8\n"
# The export format has every one of these, first and in this order.
REQUIRED_TAGS = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)
SOLUTION_TAGS = ("DoubleDummyTricks", "OptimumScore", "ParContract", "OptimumResultTable")
_UNKNOWN = dict.fromkeys(REQUIRED_TAGS, "?")
_VUL_WORDS = {Vul.NONE: "None", Vul.NS: "NS", Vul.EW: "EW", Vul.BOTH: "All"}
_BEYOND_EXPORT = re.compile(r"[^\n -~]|^.{254}", re.MULTILINE)


def tag_text(name: str, value: str) -> str:
    if "\\" in value or '"' in value or not value.isprintable():
        value = " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{value}"]'


def tags_text(values: Mapping[str, str]) -> str:
    return "".join([tag_text(name, value) + "\n" for name, value in values.items()])


def conditions_values(dealer: Seat | None, vul: Vul | None) -> dict[str, str]:
    values = {} if dealer is None else {"Dealer": dealer.letter}
    return values if vul is None else values | {"Vulnerable": _VUL_WORDS[vul]}


def from_dealer(line: str, dealer: Seat) -> str:
    """A line that starts with North's hand, as the export format wants it."""
    hands = line[2:].split()
    return f"{dealer.letter}:{' '.join(hands[dealer:] + hands[:dealer])}"


def required_values(line: str, label: str, dealer: Seat, vul: Vul) -> dict[str, str]:
    given = {"Board": label, "Deal": from_dealer(line, dealer)}
    return _UNKNOWN | given | conditions_values(dealer, vul)


def game_form(values: Mapping[str, str]) -> str:
    """For `%`, with gaps for a board's number, dealer, vulnerability and deal."""
    gaps = dict.fromkeys(("Board", "Dealer", "Vulnerable", "Deal"), "%s")
    fixed = {name: value.replace("%", "%%") for name, value in values.items()}
    return tags_text(_UNKNOWN | fixed | gaps) + "\n"


def write_pbn(
    deals: DealArray, first: int, schedule: Schedule, form: str, north_first: bool = False
) -> list[str]:
    """Boards numbered from `first`, each in this `game_form`."""
    games = []
    for number, line in enumerate(deal_lines(deals), first):
        dealer, vul = schedule.of(number)
        deal = line if north_first else from_dealer(line, dealer)
        games.append(form % (number, dealer.letter, _VUL_WORDS[vul], deal))
    return games


def with_header(games: str) -> str:
    """A whole file. It claims the export format only if its lines and letters fit that."""
    return (IMPORT_HEADER if _BEYOND_EXPORT.search(games) else EXPORT_HEADER) + games


def game_text(
    required: dict[str, str], room: str, record: TableRecord, more: Mapping[str, str]
) -> str:
    """One board with all that happened on it, and a blank line. `more` has whole tags, by name."""
    values = required | {seat.title: name for seat, name in record.players.items()}
    if contract := record.contract:
        bid = f"{contract.level}{contract.strain.letters}{'X' * contract.doubled}"
        tricks = record.declarers_tricks
        values |= (
            {"Declarer": "", "Contract": "Pass", "Result": ""}
            if contract.is_passed_out
            else {
                "Declarer": contract.declarer.letter,
                "Contract": bid,
                "Result": "?" if tricks is None else str(tricks),
            }
        )
    others = record.tags | dict(more) | ({"Room": tag_text("Room", room.title())} if room else {})
    if record.opener is not None:
        others["Opener"] = tag_text("Opener", record.opener.letter)
    head = [(others.pop(name, "") or tag_text(name, values[name])) + "\n" for name in values]
    tables = [others.pop(name) + "\n" for name in sorted(others) if name.lower().endswith("table")]
    rest = [others[name] + "\n" for name in sorted(others)]
    comments = map(_comment, record.commentary)
    return "".join([*head, *comments, *rest, _auction(record), _play(record), *tables, "\n"])


def _comment(text: str) -> str:
    lines = textwrap.wrap(" ".join(text.split()), 200, break_long_words=False)
    # Nothing can stand for a brace inside braces, and a line's first character may mean something.
    if "}" in text or any(line[0] in "%[" for line in lines[1:]):
        return "".join(f"; {line}\n" for line in lines)
    return "{" + "\n".join(lines) + "}\n"


def _auction(record: TableRecord) -> str:
    if not record.calls:
        return ""
    notes: dict[str, int] = {}
    words = []
    for call in record.calls:
        note = ": ".join(filter(None, ["Alert" if call.is_alerted else "", call.explanation]))
        words.append(
            f"{call.text} ={notes.setdefault(note, len(notes) + 1)}=" if note else call.text
        )
    if record.contract is None:
        words.append("*")
    rounds = [" ".join(words[start : start + 4]) for start in range(0, len(words), 4)]
    explained = [tag_text("Note", f"{number}:{note}") for note, number in notes.items()]
    return "\n".join([tag_text("Auction", record.dealer.letter), *rounds, *explained, ""])


def _play(record: TableRecord) -> str:
    """Each seat has its own column, from the opening leader on, whoever leads to a trick."""
    if not record.play or record.contract is None:
        return ""
    leader = record.contract.declarer.left
    rows = [["-"] * 4 for _ in record.play[::4]]
    for index, seat in enumerate(players_of(record.play, record.contract)[:-1]):
        rows[index // 4][(seat - leader) % 4] = card_name(record.play[index])
    ending = ["*"] if len(record.play) < 52 else []
    return "\n".join([tag_text("Play", leader.letter), *map(" ".join, rows), *ending, ""])


def solution_tags(table: NDArray[np.int8], par: Par | None) -> dict[str, str]:
    """The tags in which hand records give the `(5, 4)` table of tricks and par."""
    cells = [
        (seat, strain, int(table[strain, seat]))
        for seat in (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)
        for strain in (Strain.NOTRUMP, *list(Strain)[:4])
    ]
    rows = "".join(
        f"\n{seat.letter} {strain.letters:>2} {tricks:2}" for seat, strain, tricks in cells
    )
    values = {"DoubleDummyTricks": "".join(f"{tricks:x}" for _, _, tricks in cells)}
    if par:
        side = Seat.parse(par.contracts[0].declarers[0]).side if par.contracts else Side.NS
        values["OptimumScore"] = f"{side.name} {par.score if side == Side.NS else -par.score}"
        values["ParContract"] = "; ".join(map(_par_contract, par.contracts)) or "Pass"
    tags = {name: tag_text(name, value) for name, value in values.items()}
    return tags | {
        "OptimumResultTable": r'[OptimumResultTable "Declarer;Denomination\2R;Result\2R"]' + rows
    }


def _par_contract(one: ParContract) -> str:
    doubled = "X" if one.overtricks < 0 else ""
    result = f"{one.overtricks:+}" if one.overtricks else "="
    return f"{one.declarers} {one.level}{one.strain.letters[0]}{doubled}{result}"
