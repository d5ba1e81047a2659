"""A file's boards as PBN with their results, and where that may be written."""

import string
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from trickwise.cards.names import Seat, Vul
from trickwise.errors import InputError
from trickwise.files import MEGABYTE, File, FilePath, check_writable, decode
from trickwise.formats import pbn_writing
from trickwise.formats.lin_records import lin_record
from trickwise.formats.pbn_editing import claims_export, with_tags
from trickwise.formats.reader import BoardFile
from trickwise.limits import MOST_MEGABYTES_OF_DEALS

_OTHER_FORMATS = (
    *("lin", "rbn", "rbx", "gib", "ben", "bri", "dge", "dup", "dlm", "dlr", "dealer"),
    *("txt", "csv", "tsv", "xls", "xlsx", "json", "toml", "xml", "htm", "html", "pdf"),
)
_NO_SPACES = dict.fromkeys(map(ord, string.whitespace + "\xa0\ufeff"))


class BoardResult(NamedTuple):
    """A board as it was solved."""

    label: str
    line: str
    dealer: Seat
    vul: Vul
    tags: dict[str, str]


def check_destination(path: FilePath, source: BoardFile) -> None:
    """Only a PBN file can take its results and keep all that it held."""
    check_writable(path)
    target = Path(path)
    ending, is_source = target.suffix[1:].lower(), holds(target, source.text)
    if is_source and not source.is_pbn:
        reason = "it holds these deals in another format, and would be destroyed"
    elif ending in _OTHER_FORMATS and not is_source:
        reason = f"the results are written as PBN, and .{ending} names another format"
    else:
        return
    better = f"{target.stem}-solved.pbn" if ending == "pbn" else f"{target.stem}.pbn"
    raise InputError(f"Cannot write '{path}': {reason}. Name a new file, such as '{better}'.")


def holds(path: Path, text: str) -> bool:
    """By content, since the text may have come through a pipe, a link or the caller's own code."""
    if not path.is_file() or path.stat().st_size > MOST_MEGABYTES_OF_DEALS * MEGABYTE:
        return False
    with path.open("rb") as file:
        start = decode(file.read(4000))[0].translate(_NO_SPACES)[:100]
    if start.isascii() and not text[:100_000].translate(_NO_SPACES).startswith(start):
        return False  # as is usual, with no need to read it all
    held = decode(File(str(path)).read("file", MOST_MEGABYTES_OF_DEALS))[0]
    return held == text or held.translate(_NO_SPACES) == text.translate(_NO_SPACES)


def with_results(
    source: BoardFile, results: Sequence[BoardResult], dealer: Seat | None, vul: Vul | None
) -> tuple[str, str]:
    """The PBN, and a sentence on what it leaves out of the source, if anything. `dealer` and `vul`
    are the user's, and replace the file's."""
    if not source.is_pbn:
        text, omission = _converted(source, results)
        return with_tags(text, [one.tags for one in results]), omission
    values, tags = pbn_writing.conditions_values(dealer, vul), []
    starts_with_dealer = dealer is not None and claims_export(source.text)
    for one in results:
        if starts_with_dealer:
            values["Deal"] = pbn_writing.from_dealer(one.line, one.dealer)
        tags.append({name: pbn_writing.tag_text(name, values[name]) for name in values} | one.tags)
    return with_tags(source.text, tags), ""


def _converted(source: BoardFile, results: Sequence[BoardResult]) -> tuple[str, str]:
    games, left_out = [], set(source.left_out)
    for board, one in zip(source.boards, results, strict=True):
        record = lin_record(board, one.dealer if board.dealer is None else board.dealer)
        record.drop_unfit_play(board.hands)
        required = pbn_writing.required_values(one.line, one.label, one.dealer, one.vul)
        games.append(pbn_writing.game_text(required, board.room, record, {}))
        left_out |= record.left_out
    if source.skipped:
        left_out.add(f"the boards that were skipped ({len(source.skipped):,})")
    omission = f"The PBN leaves out {'; '.join(sorted(left_out))}." if left_out else ""
    remark = "".join(f"% {line}\n" for line in textwrap.wrap(omission, 100))
    return pbn_writing.with_header(remark + "".join(games)), omission
