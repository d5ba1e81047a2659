"""Reads deals from a file or a pasted text, and tells the format from the content."""

import re
from dataclasses import dataclass

import numpy as np

from trickwise.cards.deals import DealArray
from trickwise.errors import InputError, warn
from trickwise.facade import Facade
from trickwise.files import File, FilePath, check_size, decode, plain_line_ends
from trickwise.formats.boards import Board, Reading
from trickwise.formats.lin import read_lin
from trickwise.formats.pbn import read_pbn
from trickwise.formats.plain import read_csv, read_lines, read_symbols

__all__ = ["DealFile", "parse_deals", "read_deals"]

_MEGABYTES = 100
_MOST_REPORTED = 20
_FORMS = "a PBN or LIN file, a handviewer link, or a line such as N:north east south west"


@dataclass(frozen=True, eq=False)
class BoardFile:
    array: DealArray
    skipped: tuple[str, ...]
    boards: tuple[Board, ...]
    pbn: str | None  # the text itself, if it is PBN, so that it can be written back
    encoding: str


@dataclass(frozen=True, repr=False, eq=False)
class DealFile(Facade[BoardFile]):
    """The boards that could be read. `skipped` has the line and the fault of each of the others."""

    _inner: BoardFile

    @property
    def array(self) -> DealArray:
        return self._inner.array

    @property
    def skipped(self) -> tuple[str, ...]:
        return self._inner.skipped

    def __len__(self) -> int:
        return len(self.array)

    def __repr__(self) -> str:
        return f"<DealFile of {len(self)} boards, {len(self.skipped)} skipped>"


def read_deals(path: FilePath) -> DealFile:
    """The boards of a PBN, LIN, CSV or plain text file. Damaged ones are skipped with a warning."""
    return deals_in(File(str(path)))


def deals_in(file: File) -> DealFile:
    return _parsed(*decode(file.read("deal file", _MEGABYTES)), file.quoted)


def parse_deals(text: str) -> DealFile:
    """As `read_deals`, for a text."""
    check_size(len(text), "deal file", _MEGABYTES)
    return _parsed(text, "utf-8", "the text")


def _parsed(text: str, encoding: str, name: str) -> DealFile:
    if not text or text.isspace():
        raise InputError(f"There is nothing in {name}. Give {_FORMS}.", "deals")
    is_pbn = bool(re.search(r'(?i)\[[ \t]*(deal|board|event)[ \t]*["“]', text))
    reading = read_pbn(text) if is_pbn else _read_other(plain_line_ends(text).replace("\ufeff", ""))
    faults = reading.skipped[:_MOST_REPORTED]
    faults += ["…"] * (len(reading.skipped) > _MOST_REPORTED)
    listed = "".join(f"\n  {fault}" for fault in faults)
    if not reading.boards:
        raise InputError(f"No deal could be read from {name}. Give {_FORMS}.{listed}", "deals")
    if faults:
        boards = len(reading.boards) + len(reading.skipped)
        warn(f"Skipped {len(reading.skipped):,} of the {boards:,} boards in {name}:{listed}")
    array = np.array([board.hands for board in reading.boards], dtype=np.uint16)
    pbn = text if is_pbn else None
    return DealFile(BoardFile(array, tuple(reading.skipped), tuple(reading.boards), pbn, encoding))


def _read_other(text: str) -> Reading:
    if re.search(r"(?im)(^|\|)[ \t]*md\|", text) and not re.match(
        r"(?i)\s*(https?://|www\.)", text
    ):
        read_lin(text, reading := Reading())
        return reading
    if "♠" in text and not re.search(r"(?i)handviewer", text):
        return read_symbols(text)
    return read_csv(text) or read_lines(text)
