"""A file's boards as PBN with their results, and where that may be written."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from trickwise.cards.names import Seat, Vul
from trickwise.errors import InputError
from trickwise.files import FilePath
from trickwise.formats import pbn_writing
from trickwise.formats.destination import Destination
from trickwise.formats.losses import Losses
from trickwise.formats.pbn_editing import claims_export, with_tags
from trickwise.formats.reader import DealFile

_OTHER_FORMATS = (
    *("lin", "rbn", "rbx", "gib", "ben", "bri", "dge", "dup", "dlm", "dlr", "dealer"),
    *("txt", "csv", "tsv", "xls", "xlsx", "json", "toml", "xml", "htm", "html", "pdf"),
)


class BoardResult(NamedTuple):
    """A board as it was solved."""

    label: str
    line: str
    dealer: Seat
    vul: Vul
    tags: dict[str, str]


def solved_destination(path: FilePath, source: DealFile, overwrite: bool) -> Destination:
    """Only a PBN file can take its results and keep all that it held."""
    target = Path(path)
    ending, sources = target.suffix[1:].lower(), [source] if source.is_pbn else []
    destination = Destination(path, overwrite, sources)
    if ending in _OTHER_FORMATS and not destination.is_a_source:
        raise InputError(
            f"Cannot write '{path}': the results are written as PBN, and .{ending} names another "
            f"format. Name a new file, such as '{target.stem}.pbn'."
        )
    is_pbn = destination.held is not None and destination.held.is_pbn  # or it would all be lost
    destination.check(lambda _: source.array if is_pbn else source.array[:0])
    return destination


def with_results(
    source: DealFile, results: Sequence[BoardResult], dealer: Seat | None, vul: Vul | None
) -> tuple[str, str]:
    """The PBN, and a sentence on what it leaves out of the source, if anything. `dealer` and `vul`
    are the user's, and replace the file's."""
    if not source.is_pbn:
        text, omission = _converted(source, results)
        return _with_line_ends(with_tags(text, [one.tags for one in results])), omission
    values, tags = pbn_writing.conditions_values(dealer, vul), []
    starts_with_dealer = dealer is not None and claims_export(source.text)
    for one in results:
        if starts_with_dealer:
            values["Deal"] = pbn_writing.from_dealer(one.line, one.dealer)
        tags.append({name: pbn_writing.tag_text(name, values[name]) for name in values} | one.tags)
    return _with_line_ends(with_tags(source.text, tags)), ""


def _with_line_ends(text: str) -> str:
    return pbn_writing.as_exported(text) if claims_export(text) else text


def _converted(source: DealFile, results: Sequence[BoardResult]) -> tuple[str, str]:
    games, left_out, losses = [], set(source.left_out), Losses()
    for board, one in zip(source.boards, results, strict=True):
        record = board.record(one.dealer)
        record.drop_unfit_play(board.hands)
        losses.note((one.label, board.room), record.faults, record.is_play_broken)
        required = pbn_writing.required_values(one.line, one.label, one.dealer, one.vul)
        games.append(pbn_writing.game_text(required, board.room, record, {}))
        left_out |= record.left_out
    losses.warn()
    if source.skipped:
        left_out.add(f"the boards that were skipped ({len(source.skipped):,})")
    omission = f"The PBN leaves out {'; '.join(sorted(left_out))}." if left_out else ""
    remark = "".join(f"% {line}\n" for line in textwrap.wrap(omission, 100))
    fits = pbn_writing.fits_export(text := remark + "".join(games))
    return (pbn_writing.EXPORT_HEADER if fits else pbn_writing.IMPORT_HEADER) + text, omission
