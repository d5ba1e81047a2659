"""`convert`, and what it reports."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np

from trickwise.boards.convert.arranging import Arrangement, arranged
from trickwise.boards.convert.choosing import Mask, matching_boards, writable
from trickwise.boards.convert.question import Convert
from trickwise.boards.solve.figures import TRUSTED, full_tables
from trickwise.cards.names import Seat
from trickwise.errors import InputError, warn
from trickwise.files import check_writable
from trickwise.formats.destination import Destination
from trickwise.formats.exporting import Export, format_for, quiz_seat
from trickwise.formats.games import Game
from trickwise.formats.reader import DealFile, deals_in
from trickwise.formats.records import event_of, stated_tricks
from trickwise.progress import Progress
from trickwise.seeds import choose_secret_seed
from trickwise.solving.solver import Solver
from trickwise.views.answer import Answer
from trickwise.views.figures import counted


class Conversion(Answer):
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


def convert(asked: Convert, solver: Solver, progress: Progress) -> Conversion:
    """A warning names whatever the format cannot hold."""
    if not asked.sources:
        if asked.sources is not None:
            raise InputError("Give at least one file to convert.", "sources")
        raise InputError(f"Name the file to write too, as in: convert {asked.path} boards.pbn")
    if (path := asked.path) == "-":
        raise InputError("The last name is the file to write, so it cannot be -.")
    setting = asked.read_setting()
    check_writable(path)
    format = format_for(path, asked.format)
    arrangement = Arrangement(
        asked.first_board or (1 if asked.renumber else None),
        None,
        asked.rotate or asked.already_rotated or asked.rotate_to is not None,
        None if asked.rotate_to is None else Seat.parse(asked.rotate_to, "rotate_to"),
        asked.already_rotated,
    )
    export, files = (
        Export(format, quiz=quiz_seat(asked.quiz, format)),
        [deals_in(source, may_lack_hands=True) for source in asked.sources],
    )
    destination, replaced = Destination(path, asked.force, files), Path(path).is_file()
    destination.check(lambda _: np.concatenate([one.array for one in files]))
    kept = matching_boards(files, setting.constraints, solver, progress)
    if asked.shuffle or asked.seed is not None:
        arrangement = replace(arrangement, seed=choose_secret_seed(asked.seed))
    destination.write(
        exported(files, kept, arrangement, export, asked.trust_tricks, solver, progress),
        lambda: export.omission or ("" if kept.all() else "Only some of its boards match."),
    )
    if export.omission:
        warn(export.omission)
    return Conversion(
        path=str(path),
        format=format,
        boards=export.written,
        read=len(kept),
        left_out=tuple(sorted(export.left_out)),
        seed=arrangement.seed,
        seed_text=None if arrangement.seed is None else str(arrangement.seed),
        replaced=replaced,
        setting=setting.as_json(),
    )


def exported(
    files: Sequence[DealFile],
    kept: Mask,
    arrangement: Arrangement,
    export: Export,
    trust_tricks: bool,
    solver: Solver,
    progress: Progress,
) -> Iterator[bytes]:
    """Anything that has to be solved is solved at once, and the rest is done piece by piece."""
    kept = writable(files, kept, export, arrangement.first_board is not None)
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
        solver.check_deals(len(deals))
        tricks = [table.tobytes() for table in full_tables(deals, tricks, solver, progress)]
    progress.start("Writing", len(tricks))
    games = arranged(files, kept, tricks, arrangement)
    return export.pieces(_watched(games, len(files) > 1 and not arrangement.first_board, progress))


def _watched(games: Iterable[Game], may_clash: bool, progress: Progress) -> Iterator[Game]:
    seen = set()
    for game in games:
        if may_clash and (game.number, game.room) in seen:
            warn(f"There is more than one board {game.number}. Renumber them to tell them apart.")
            may_clash = False
        if may_clash:
            seen.add((game.number, game.room))
        progress.advance(1)
        yield game
