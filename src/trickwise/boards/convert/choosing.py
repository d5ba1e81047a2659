"""Which boards are to be written."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from trickwise.conditions.constraints import Constraints
from trickwise.conditions.matching import matching
from trickwise.dealing.given import plausible
from trickwise.errors import InputError
from trickwise.formats.boards import is_other_room
from trickwise.formats.exporting import FOR_MACHINES, Export
from trickwise.formats.reader import DealFile
from trickwise.progress import Progress
from trickwise.solving.solver import Solver
from trickwise.views.figures import counted

Mask = NDArray[np.bool_]  # for each board of some files in turn


def _sizes(files: Sequence[DealFile]) -> NDArray[np.int64]:
    """Of each board's smallest hand."""
    held = np.concatenate([np.bitwise_count(one.array).sum(axis=-1) for one in files])
    return np.asarray(held.min(axis=-1), np.int64)


def matching_boards(
    files: Sequence[DealFile], setting: Constraints, solver: Solver, progress: Progress
) -> Mask:
    deals = np.concatenate([one.array for one in files])
    if not (setting.conditions or setting.weights):
        return np.ones(len(deals), np.bool_)
    whole, kept = np.flatnonzero(_sizes(files) == 13), np.zeros(len(deals), np.bool_)
    rows = whole[matching(setting.formula, deals[whole], solver.trick_source(progress))]
    kept[rows[plausible(deals[rows], setting)] if setting.weights else rows] = True
    if not kept.any():
        raise InputError(f"None of the {counted(len(deals), 'board')} matches.", "setting")
    return kept


def writable(files: Sequence[DealFile], kept: Mask, export: Export, is_renumbered: bool) -> Mask:
    """Those of the `kept` that the format can hold."""
    is_for_machine, sizes = export.format in FOR_MACHINES, _sizes(files)
    unfit = {"the boards that lack hands": sizes == 0} if export.format == "html" else {}
    if is_for_machine:
        unfit = {"the boards that lack hands": sizes == 0, "the endings": sizes % 13 > 0}
    kinds = [kind for kind, boards in unfit.items() if (boards & kept).any()]
    export.left_out.update(kinds)
    for are_unfit in unfit.values():
        kept = kept & ~are_unfit
    if not kept.any():
        raise InputError(
            f"{export.format.upper()} has no place for {' or '.join(kinds)}, and there are no "
            "others. Write PBN or LIN."
        )
    if not is_for_machine:
        return kept
    boards = [board for one in files for board in one.boards]
    dealt_already = np.array([False, *(is_other_room(*pair) for pair in pairwise(boards))])
    if not is_renumbered:
        _check_no_gap(files, kept, export.format.upper())
    export.left_out.update(["the rooms"] * bool(dealt_already.any()))
    return np.asarray(kept & ~dealt_already)


def _check_no_gap(files: Sequence[DealFile], kept: Mask, format: str) -> None:
    gap, is_kept = "", iter(kept)
    for file in files:
        numbers = {board.number for board in file.boards}
        lowest, lost = min(filter(None, numbers), default=0), 0
        for place, board in enumerate(file.boards, 1):
            number = board.number
            if number and number > lowest and number - 1 not in numbers:
                gap = gap or f"Board {number - 1} is missing"
            elif board.lost > lost:
                gap = gap or "A board was skipped"
            if not next(is_kept):
                gap = gap or f"Board {number or place} is left out"
            elif gap:
                raise InputError(
                    f"{gap}. {format} has no board numbers, so a dealing machine would give every "
                    "later board the wrong one. Mend the file, or convert it with --renumber.",
                    "renumber",
                )
            lost = board.lost
        gap = gap or ("A board was skipped" if len(file.skipped) > lost else "")
