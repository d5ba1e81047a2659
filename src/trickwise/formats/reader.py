"""Reads deals from a file or a pasted text, and tells the format from the content."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter

import numpy as np

from trickwise.cards.deals import DealArray
from trickwise.errors import InputError, warn
from trickwise.files import File, FilePath, check_size, decode, plain_line_ends
from trickwise.formats.boards import Board, Reading
from trickwise.formats.hand_record import read_hand_record
from trickwise.formats.lin import read_lin
from trickwise.formats.links import DEAL_LINK, unwrapped
from trickwise.formats.machines import read_machine_file
from trickwise.formats.pbn import declared_charset, is_pbn, read_pbn, without_seeds
from trickwise.formats.plain import read_lines
from trickwise.formats.rbn import is_rbn, read_rbn
from trickwise.formats.saved_runs import is_saved_run, read_saved_run
from trickwise.formats.spreadsheets import read_csv
from trickwise.formats.symbols import read_symbols, with_symbols
from trickwise.limits import MOST_MEGABYTES_OF_DEALS

_MOST_REPORTED = 20
_FORMS = "a PBN or LIN file, a handviewer link, or a line such as N:north east south west"
_LIN_DEAL = re.compile(r"(?i)(?<![a-z0-9])md\|")
_LIN_TEXT = re.compile(r"(?i)(?<![a-z0-9])(?:nt|at|an|ah|st|pn|vg)\|[^|]*\|")
_DOTTED_HANDS = re.compile(r"\.[AKQJT2-9]{1,13}\.[AKQJT2-9]{1,13}\.[AKQJT2-9]")
# What word processors and web pages put in place of plain characters, or between them.
_LOOK_ALIKES = {"\xa0": " ", "\u202f": " ", "\u2009": " ", "…": "...", "\f": " "}
_LOOK_ALIKES |= dict(zip("♤♡♢♧", "♠♥♦♣", strict=True)) | dict.fromkeys("\ufeff\u200b\x1a\0", "")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")
_MARKUP = re.compile(
    r"\x1b\[[0-9;]*m|```\w{0,9}$|```", re.MULTILINE
)  # colours, and a chat's fences


@dataclass(frozen=True, eq=False, repr=False)
class DealFile:
    """The boards that could be read. `skipped` has the line and the fault of each of the others."""

    array: DealArray
    skipped: tuple[str, ...]
    boards: tuple[Board, ...]
    text: str  # for a dealing machine's file, its bytes in hexadecimal
    encoding: str
    is_pbn: bool
    left_out: frozenset[str]  # the kinds of thing in the text that no board holds

    def __len__(self) -> int:
        return len(self.array)

    def __repr__(self) -> str:
        return f"<DealFile of {len(self)} boards, {len(self.skipped)} skipped>"


def read_deals(path: FilePath) -> DealFile:
    """The boards of a file in any known format. Damaged ones are skipped with a warning."""
    return deals_in(File(str(path)))


def deals_in(file: File, may_lack_hands: bool = False) -> DealFile:
    """With `may_lack_hands`, a board that shows only one or two is kept."""
    if file.held is not None and not isinstance(file.held, os.PathLike):
        if isinstance(file.held, DealFile):
            return file.held
        return _parsed(_given(file.held), "utf-8", "the text", may_lack_hands)
    data = file.read("deal file", MOST_MEGABYTES_OF_DEALS)
    if reading := read_machine_file(data):
        return _checked(reading, data.hex(), "utf-8", False, file.quoted)
    text, encoding = decode(data, file.quoted, declared_charset(data))
    del data
    return _parsed(text, encoding, file.quoted, may_lack_hands)


def _given(deals: object) -> str:
    if isinstance(deals, str):
        check_size(len(deals), "deal file", MOST_MEGABYTES_OF_DEALS)
        return deals
    kind = type(deals).__name__
    if isinstance(deals, Iterable) and not isinstance(deals, bytes | Mapping | np.ndarray):
        lines = list(deals)
        if all(isinstance(line, str) for line in lines):
            return _given("\n".join(line.rstrip("\r\n") for line in lines))
        kind += " of " + next(type(line).__name__ for line in lines if not isinstance(line, str))
    raise InputError(
        f"Cannot read deals from this {kind}. Give a text, a list of lines, or what deal() or "
        "read_deals(path) gave.",
        "deals",
    )


def parse_deals(text: str) -> DealFile:
    """As `read_deals`, for a text."""
    if not isinstance(text, str):
        raise InputError(f"Give the deals as a text, not as {type(text).__name__}.", "deals")
    return _parsed(_given(text), "utf-8", "the text", False)


def _parsed(text: str, encoding: str, name: str, may_lack_hands: bool) -> DealFile:
    if not text or text.isspace():
        raise InputError(f"There is nothing in {name}. Give {_FORMS}.", "deals")
    reading, was_pbn = Reading(), is_pbn(text) and is_pbn(_without_lin_texts(text))
    if is_saved_run(text):
        was_pbn, reading.left_out = False, {"the saved run's setting, seed and tricks"}
        read_lines(list(read_saved_run(text, name).deals), reading, is_prose=False)
    elif was_pbn:
        read_pbn(text := without_seeds(text), reading)
    elif not read_hand_record(text, reading):
        _read_other(_plain(text), reading)
    if not may_lack_hands:
        reading.skip_those_that_lack_hands()
    if not reading.boards and len(_NOT_TEXT.findall(text, 0, 10_000)) > 1:
        raise InputError(
            f"No deal could be read from {name}. It is not text, nor a BRI, DGE or DUP file.",
            "deals",
        )
    return _checked(reading, text, encoding, was_pbn, name)


def _checked(reading: Reading, text: str, encoding: str, was_pbn: bool, name: str) -> DealFile:
    faults = [fault for _, fault in sorted(reading.skipped, key=itemgetter(0))]
    skipped = _listed(faults)
    if not reading.boards:
        advice = "" if reading.lost else f" Give {_FORMS}."
        raise InputError(f"No deal could be read from {name}.{advice}{skipped}", "deals")
    if skipped:
        boards = len(reading.boards) + len(reading.skipped)
        warn(f"Skipped {len(reading.skipped):,} of the {boards:,} boards in {name}:{skipped}")
    if reading.doubts:
        warn(f"Not all of {name} could be used:{_listed(list(dict.fromkeys(reading.doubts)))}")
    holdings = chain.from_iterable(hand for board in reading.boards for hand in board.hands)
    return DealFile(
        np.fromiter(holdings, dtype=np.uint16).reshape(-1, 4, 4),
        tuple(faults),
        tuple(reading.boards),
        text,
        encoding,
        was_pbn,
        frozenset(reading.left_out),
    )


def _listed(faults: list[str]) -> str:
    shown = faults if len(faults) <= _MOST_REPORTED else [*faults[:_MOST_REPORTED], "…"]
    return "".join(f"\n  {fault}" for fault in shown)


def _plain(text: str) -> str:
    for character, plain in _LOOK_ALIKES.items():
        text = text.replace(character, plain)
    text = plain_line_ends(text)
    return _MARKUP.sub("", text) if "\x1b" in text or "```" in text else text


def _without_lin_texts(text: str) -> str:
    """A LIN file's commentary may quote another format."""
    return _LIN_TEXT.sub("", text) if "|" in text and _LIN_DEAL.search(text) else text


def _read_other(text: str, reading: Reading) -> None:
    if is_rbn(text) and is_rbn(_without_lin_texts(text)):
        read_rbn(text, reading)
        return
    has_links = ("=" in text or "%3" in text) and DEAL_LINK.search(text)
    if has_links and _read_links(unwrapped(text.split("\n")), reading):
        return
    if _LIN_DEAL.search(text):
        read_lin(text, reading)
    elif "♠" in text and not _DOTTED_HANDS.search(text):
        read_symbols(text.split("\n"), reading)
    elif not read_csv(lines := text.split("\n"), reading):
        read_lines(lines, reading, is_prose=False)
        if not reading.boards:
            _read_typed(lines, reading)


def _read_typed(lines: list[str], reading: Reading) -> None:
    """Takes the place of what has been read, if the hands turn out to be typed in another way."""
    read_symbols([with_symbols(line) for line in lines], typed := Reading())
    if typed.boards or (typed.lost and not reading.lost):
        vars(reading).update(vars(typed))


def _read_links(lines: list[str], reading: Reading) -> bool:
    """Reads nothing, and says so, if the only links are inside a LIN file's commentary."""
    links, others = [], []
    for line in lines:
        link = DEAL_LINK.search(line)
        is_link = link is not None and "nt|" not in line[: link.start()]
        links.append(line if is_link else "")
        others.append("" if is_link else line)
    if not any(links):
        return False
    if _LIN_DEAL.search(rest := "\n".join(others)):
        read_lin(rest, reading)
        lines = links
    read_lines(lines, reading, is_prose=True)
    return True
