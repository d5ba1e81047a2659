"""Where a set of boards is written, and whether it may replace what is there."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from trickwise.cards.deals import DealArray
from trickwise.errors import InputError, collecting_warnings
from trickwise.files import File, FilePath, writing_bytes
from trickwise.formats.reader import DealFile, deals_in
from trickwise.limits import MOST_MEGABYTES_OF_DEALS
from trickwise.replacing import check_replaceable, has_every_line


@dataclass(frozen=True)
class Destination:
    """It may be one of the `sources` that the boards were read from."""

    path: FilePath
    overwrite: bool
    sources: Sequence[DealFile] = ()

    @cached_property
    def held(self) -> DealFile | None:
        with suppress(InputError, OSError, ValueError), collecting_warnings():
            if Path(self.path).is_file():
                data = File(str(self.path)).read("deal file", MOST_MEGABYTES_OF_DEALS)
                same = (one for one in self.sources if one.text.encode(one.encoding) == data)
                return next(same, None) or deals_in(File(str(self.path), data), may_lack_hands=True)
        return None

    @cached_property
    def is_a_source(self) -> bool:
        """By content, since the text may have come through a pipe or the caller's own code."""
        held = self.held if self.sources else None
        return held is not None and any(
            one.text == held.text or one.text.split() == held.text.split() for one in self.sources
        )

    def keeps(self, deals: Callable[[int], DealArray]) -> bool:
        """Whether no deal would be lost. `deals` gives those to be written, or at least the first
        so many."""
        held = self.held
        return held is not None and _keys(held.array) <= _keys(deals(len(held.array)))

    def check(self, deals: Callable[[int], DealArray]) -> None:
        """Before the work."""
        check_replaceable(self.path, self.overwrite, partial(self.keeps, deals))

    def write(self, pieces: Iterable[bytes], loss: Callable[[], str] = str) -> None:
        """`loss` says what the pieces have left out of the sources, once they are all taken."""

        def check(draft: Path) -> None:
            if self.overwrite or not self.is_a_source:
                is_kept = partial(has_every_line, draft, Path(self.path))
                check_replaceable(self.path, self.overwrite, is_kept)
            elif loss():
                raise InputError(
                    f"'{self.path}' is an input, so it is left as it was. {loss()} Use a new name, "
                    "or replace it with --force (in Python, overwrite=True)."
                )

        with writing_bytes(self.path, check) as file:
            file.writelines(pieces)


def _keys(deals: DealArray) -> set[bytes]:
    """The same for a deal however it is turned."""
    hands = np.sort(np.ascontiguousarray(deals).view(np.uint64).reshape(-1, 4))
    return {deal.tobytes() for deal in hands}
