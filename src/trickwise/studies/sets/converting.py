"""`convert`, and what it reports."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import hand_sizes
from trickwise.cards.names import Seat
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.matching import matching
from trickwise.conditions.setting import Setting, constraints_of
from trickwise.errors import InputError, check_count, warn
from trickwise.facade import inner
from trickwise.files import FilePath, check_writable
from trickwise.formats.destination import Destination
from trickwise.formats.exporting import FOR_MACHINES, Export, format_for, quiz_seat
from trickwise.formats.games import Game
from trickwise.formats.reader import BoardFile, DealFile, parse_deals, read_deals
from trickwise.formats.records import event_of, stated_tricks
from trickwise.limits import MOST_BOARD_NUMBER
from trickwise.progress import Progress
from trickwise.seeds import choose_secret_seed
from trickwise.solving.host import Host
from trickwise.solving.solver import Solver, host_of
from trickwise.studies.deals import Deals
from trickwise.studies.sets.arranging import Arrangement, arranged
from trickwise.studies.solution.boards import TRUSTED, full_tables
from trickwise.views.figures import counted

__all__ = ["Conversion", "convert"]

_MOST_REPORTED = 20

Source = FilePath | DealFile | Deals


@dataclass(frozen=True, repr=False)
class Conversion:
    """`boards` were written, of those that were `read`. `seed` is the shuffle's, if any."""

    path: str
    format: str
    boards: int
    read: int
    left_out: tuple[str, ...]
    seed: int | None
    seed_text: str | None  # for programs that would round so long a number
    replaced: bool  # whether there was a file there before

    def __repr__(self) -> str:
        boards = counted(self.read, "board")
        boards = boards if self.boards == self.read else f"{self.boards:,} of {boards}"
        shuffled = "" if self.seed is None else f", shuffled with seed {self.seed}"
        replaced = ", in place of the file that was there" if self.replaced else ""
        return f"Wrote {boards} to '{self.path}' as {self.format.upper()}{shuffled}{replaced}."


def convert(
    sources: Source | Iterable[Source],
    path: FilePath,
    *,
    format: str | None = None,
    setting: Setting | None = None,
    renumber: bool = False,
    first_board: int | None = None,
    shuffle: bool = False,
    seed: int | None = None,
    rotate: bool = False,
    rotate_to: str | None = None,
    already_rotated: bool = False,
    quiz: str | None = None,
    trust_tricks: bool = False,
    overwrite: bool = False,
    solver: Solver | None = None,
    progress: Progress | None = None,
) -> Conversion:
    """Join the boards of files, or what `deal` or `read_deals` gave, and write them in the format
    that `path` ends in. A warning names whatever that format cannot hold.

    Only boards that match `setting` are kept. `first_board` implies `renumber`, `seed` implies
    `shuffle`, and `rotate_to` and `already_rotated` imply `rotate`. A file that is there already is
    replaced only if nothing in it would be lost, or with `overwrite`.
    """
    check_writable(path)
    format = format_for(path, format)
    if first_board is not None:
        check_count(first_board, "first_board", 1, MOST_BOARD_NUMBER)
    arrangement = Arrangement(
        first_board or (1 if renumber else None),
        None,
        rotate or already_rotated or rotate_to is not None,
        None if rotate_to is None else Seat.parse(rotate_to, "rotate_to"),
        already_rotated,
    )
    export, described = Export(format, quiz=quiz_seat(quiz, format)), constraints_of(setting)
    files, host, progress = _read(sources), host_of(solver), progress or Progress()
    destination, replaced = Destination(path, overwrite, files), Path(path).is_file()
    destination.check(lambda _: np.concatenate([one.array for one in files]))
    kept = _matching(files, described, host, progress)
    if format in FOR_MACHINES and all(board.size < 13 for one in files for board in one.boards):
        raise InputError(f"{format.upper()} holds whole deals, and these are all endings.")
    if shuffle or seed is not None:
        arrangement = replace(arrangement, seed=choose_secret_seed(seed))
    destination.write(
        exported(files, kept, arrangement, export, trust_tricks, host, progress),
        lambda: export.omission or ("" if kept.all() else "Only some of its boards match."),
    )
    if export.omission:
        warn(export.omission)
    left_out = tuple(sorted(export.left_out))
    seed, text = arrangement.seed, None if arrangement.seed is None else str(arrangement.seed)
    return Conversion(str(path), format, export.written, len(kept), left_out, seed, text, replaced)


def exported(
    files: Sequence[BoardFile],
    kept: NDArray[np.bool_],
    arrangement: Arrangement,
    export: Export,
    trust_tricks: bool,
    host: Host,
    progress: Progress,
) -> Iterator[bytes]:
    """Anything that has to be solved is solved at once, and the rest is done piece by piece."""
    for one in files:
        export.left_out |= one.left_out
        if one.skipped:
            export.left_out.add("the boards that were skipped")
        if not trust_tricks and export.format != "html" and any(b.tricks for b in one.boards):
            export.left_out.add("the file's own double-dummy tricks")
    export.title = export.title or event_of(files[0])
    tricks = [b""] * int(kept.sum())
    if trust_tricks:
        tricks = list(compress((found for one in files for found in stated_tricks(one)), kept))
        if any(tricks):
            warn(TRUSTED)
    if export.format == "html":
        deals = np.concatenate([one.array for one in files])[kept]
        host.check_deals(len(deals))
        tricks = [table.tobytes() for table in full_tables(deals, tricks, host, progress)]
    progress.start("Writing", len(tricks))
    games = arranged(files, kept, tricks, arrangement)
    return export.pieces(_watched(games, len(files) > 1 and not arrangement.first_board, progress))


def _watched(games: Iterable[Game], may_clash: bool, progress: Progress) -> Iterator[Game]:
    seen, faulty = set(), 0
    for game in games:
        if game.record.faults and (faulty := faulty + 1) <= _MOST_REPORTED:
            warn(f"Board {game.number}: {game.record.faults[0]}")
        if may_clash and (game.number, game.room) in seen:
            warn(f"There is more than one board {game.number}. Renumber them to tell them apart.")
            may_clash = False
        if may_clash:
            seen.add((game.number, game.room))
        progress.advance(1)
        yield game


def _read(sources: Source | Iterable[Source]) -> list[BoardFile]:
    if isinstance(sources, str | os.PathLike | Deals) or not isinstance(sources, Iterable):
        sources = [sources]
    files = []
    for source in sources:
        if isinstance(source, Deals):
            files.append(parse_deals(source.to_text()))
        elif isinstance(source, str | os.PathLike | DealFile):
            files.append(source if isinstance(source, DealFile) else read_deals(source))
        else:
            kind = type(source).__name__
            raise InputError(f"Cannot convert this {kind}. Give a path, or deals.", "sources")
    if not files:
        raise InputError("Give at least one file to convert.", "sources")
    return list(map(inner, files))


def _matching(
    files: Sequence[BoardFile], setting: Constraints, host: Host, progress: Progress
) -> NDArray[np.bool_]:
    deals = np.concatenate([one.array for one in files])
    if not setting.parts:
        return np.ones(len(deals), np.bool_)
    whole, kept = np.flatnonzero(hand_sizes(deals) == 13), np.zeros(len(deals), np.bool_)
    kept[whole[matching(setting.formula, deals[whole], host.trick_source(progress))]] = True
    if not kept.any():
        raise InputError(f"None of the {counted(len(deals), 'board')} matches.", "setting")
    return kept
