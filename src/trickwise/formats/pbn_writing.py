"""Writes PBN in its export format."""

import re
import textwrap
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray, deal_lines
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.cards.par import Par, ParContract
from trickwise.cards.play import CARD_NAMES, players_of
from trickwise.formats.boards import Schedule
from trickwise.formats.table_records import Remark, TableRecord

EXPORT_HEADER = "% PBN 2.1\n% EXPORT\n"
IMPORT_HEADER = "% PBN 2.1\n%Content-type: text/x-pbn; charset=UTF-8\n"
# The export format has every one of these, first and in this order.
REQUIRED_TAGS = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South"),
    *("Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result"),
)
SOLUTION_TAGS = ("DoubleDummyTricks", "OptimumScore", "ParContract", "OptimumResultTable")
TEAM_TAGS = ("HomeTeam", "VisitTeam")
_MOST_NOTES = 32  # in a section
_UNKNOWN = dict.fromkeys(REQUIRED_TAGS, "?")
_VUL_WORDS = {Vul.NONE: "None", Vul.NS: "NS", Vul.EW: "EW", Vul.BOTH: "All"}
_BEYOND_EXPORT = re.compile(r"[^\n -~]|^.{254}", re.MULTILINE)


@lru_cache(maxsize=1024)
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


def fits_export(games: str) -> bool:
    """Whether its lines and letters allow a file to claim the export format."""
    return not _BEYOND_EXPORT.search(games)


def as_exported(text: str) -> str:
    """With that format's line ends."""
    return re.sub(r"\r*\n|\r", "\r\n", text) if "\r" in text else text.replace("\n", "\r\n")


def game_text(
    required: dict[str, str], room: str, record: TableRecord, more: Mapping[str, str]
) -> str:
    """One board with all that happened on it, and a blank line. `more` has whole tags, by name."""
    values = required | {seat.title: name for seat, name in record.players.items()}
    values |= _result_values(record)
    others = record.tags | dict(more) | ({"Room": tag_text("Room", room.title())} if room else {})
    teams = zip(TEAM_TAGS, record.teams, strict=False)
    others |= {name: tag_text(name, team) for name, team in teams if team}
    if record.opener is not None:
        others["Opener"] = tag_text("Opener", record.opener.letter)
    head = [(others.pop(name, "") or tag_text(name, values[name])) + "\n" for name in values]
    tables = [others.pop(name) + "\n" for name in sorted(others) if name.lower().endswith("table")]
    rest = [others[name] + "\n" for name in sorted(others)]
    comments = map(_comment, record.commentary)
    return "".join([*head, *comments, *rest, _auction(record), _play(record), *tables, "\n"])


def _result_values(record: TableRecord) -> dict[str, str]:
    if (contract := record.contract) is None:
        return {}
    if contract.is_passed_out:
        return {"Declarer": "", "Contract": "Pass", "Result": ""}
    level = contract.level if contract.has_level else ""
    is_counted = record.is_to_resume and not record.stop
    tricks = record.tricks_so_far if is_counted else record.declarers_tricks
    return {
        "Declarer": "^" * record.is_swapped + contract.declarer.letter,
        "Contract": f"{level}{contract.strain.letters}{'X' * contract.doubled}",
        "Result": "?" if tricks is None else str(tricks),
    }


def _comment(text: str) -> str:
    text = " ".join(text.split())
    lines = textwrap.wrap(text, 200, break_long_words=False) if len(text) > 200 else [text]
    # Nothing can stand for a brace inside braces, and a line's first character may mean something.
    if "}" in text or any(line[0] in "%[" for line in lines[1:]):
        return "".join(f"; {line}\n" for line in lines)
    return "{" + "\n".join(lines) + "}\n"


def _section(name: str, seat: Seat, words: list[str], notes: dict[str, int], *last: str) -> str:
    rows = [" ".join(words[start : start + 4]) for start in range(0, len(words), 4)]
    explained = [tag_text("Note", f"{number}:{note}") for note, number in notes.items()]
    return "\n".join([tag_text(name, seat.letter), *rows, *last, *explained, ""])


def _remarked(word: str, remark: Remark, notes: dict[str, int]) -> str:
    """It adds any note to `notes`, or makes it a comment if they are full."""
    note = remark.note
    if note in notes or (note and len(notes) < _MOST_NOTES):
        note = f"={notes.setdefault(note, len(notes) + 1)}="
    elif note:
        note = "{" + note.replace("{", "(").replace("}", ")") + "}"
    return " ".join(filter(None, [remark.irregularity, word, note, remark.marks]))


def _auction(record: TableRecord) -> str:
    if not record.calls:
        return ""
    notes: dict[str, int] = {}
    words = []
    for text, is_alerted, explanation, marks, is_insufficient in record.calls:
        if is_alerted or explanation or marks or is_insufficient:
            note = ": ".join(filter(None, ["Alert" * is_alerted, explanation]))
            words.append(_remarked(text, Remark(note, marks, "^I" * is_insufficient), notes))
        else:
            words.append(text)
    return _section("Auction", record.dealer, words + ["*"] * (record.contract is None), notes)


def _play(record: TableRecord) -> str:
    """Each seat has its own column, from the opening leader on, whoever leads to a trick."""
    contract, play, columns = record.contract, record.play, record.columns
    if contract is None or contract.is_passed_out:
        return ""
    leader = contract.leader
    if not (columns or record.is_to_resume) and leader == contract.declarer.left:
        return ""
    words = ["-" if card is None else CARD_NAMES[card] for card in columns]
    notes: dict[str, int] = {}
    for index, held in enumerate(columns if record.remarks else []):
        if held in record.remarks:
            words[index] = _remarked(words[index], record.remarks[held], notes)
    if record.is_to_resume and not record.stop and len(play) < 52:
        words += ["-"] * (len(play) // 4 * 4 + 4 - len(words))
        words[len(play) // 4 * 4 + (players_of(play, contract)[-1] - leader) % 4] = "+"
        return _section("Play", leader, words, notes)
    is_whole = len(columns) == 52 and None not in columns
    return _section("Play", leader, words, notes, *([] if is_whole else ["*"]))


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
