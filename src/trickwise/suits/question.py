"""How to play a suit."""

from typing import TYPE_CHECKING, Annotated

from trickwise.progress import Progress
from trickwise.questions.question import Ask, Question

if TYPE_CHECKING:
    from trickwise.solving.solver import Solver
    from trickwise.suits.figures import SuitPlay

_VACANT = "The unknown cards in each defender's hand. Default: 13 13."
_ENTRIES = "Each hand's entries in other suits, counting one for the first lead. Default: enough."


class SuitCombination(Question):
    """The best line in one suit, and its exact chance of each number of tricks."""

    may_solve = True

    north: Annotated[
        str,
        Ask("Such as AQ1098 or AJxx, or - for a void.", "NORTH", positional=True, is_stated=True),
    ]
    south: Annotated[str, Ask("The same.", "SOUTH", positional=True, is_stated=True)]
    vacant: Annotated[tuple[int, int] | None, Ask(_VACANT, "WEST EAST")] = None
    entries: Annotated[tuple[int, int] | None, Ask(_ENTRIES, "NORTH SOUTH")] = None

    def answer(self, solver: "Solver", progress: Progress) -> "SuitPlay":
        from trickwise.suits.figures import play_suit

        return play_suit(self, solver, progress)
