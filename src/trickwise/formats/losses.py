"""Names the boards that lose something, however many they are."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from trickwise.errors import warn

_MOST_EXPLAINED = 20

Name = tuple[int | str, str]  # a board's number or label, and its room


@dataclass
class Losses:
    """The first faults are given in full."""

    explained: int = 0
    unexplained: list[Name] = field(default_factory=list)
    plays: list[Name] = field(default_factory=list)

    def note(self, name: Name, faults: Sequence[str], loses_play: bool = False) -> None:
        if loses_play:
            self.plays.append(name)
        if faults and self.explained >= _MOST_EXPLAINED:
            self.unexplained.append(name)
            return
        for fault in faults:
            warn(f"Board {name[0]}{name[1] and f', {name[1]} room'}: {fault}")
        self.explained += len(faults)

    def warn(self) -> None:
        if self.unexplained:
            warn(f"There are faults on {listed(self.unexplained)} too.")
        if self.plays:
            warn(f"The play is left out of {listed(self.plays)}.")


def listed(names: Sequence[Name]) -> str:
    """Such as "boards 3, 5 closed and 7". More than fifty are given in runs, as 7–90."""

    def run_of(entry: tuple[int, Name]) -> object:
        place, (number, room) = entry
        return (number - place, room) if isinstance(number, int) and len(names) > 50 else place

    runs = ([name for _, name in run] for _, run in groupby(enumerate(names), run_of))
    *most, last = (
        f"{run[0][0]}{f'–{run[-1][0]}' if run[1:] else ''} {run[0][1]}".strip() for run in runs
    )
    return f"board{'s' * (len(names) > 1)} {', '.join(most)}{' and ' * bool(most)}{last}"
