"""Boards from any files, to one file in any format."""

from typing import TYPE_CHECKING, Annotated

from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import FirstBoard, Force, Quiz, TrustTricks
from trickwise.questions.question import Ask
from trickwise.setting.question import AboutHands

if TYPE_CHECKING:
    from trickwise.boards.convert.figures import Conversion
    from trickwise.solving.solver import Solver

_SOURCES = "Deal files of any kind, or - for standard input."
_ROTATE = "Turn each deal, so that North, or whoever called first, has the dealer's seat."
_ALREADY = "Rotate, keeping each dealer's hand as the dealer's."
_FORMATS = "pbn|lin|txt|csv|bri|dge|html"


class Convert(AboutHands):
    """Convert, join, mix or rotate sets of boards. Hands that you describe choose which to keep."""

    may_solve = True
    has_route = False

    sources: Annotated[
        list[File] | None, Ask(_SOURCES, "IN...", positional=True, is_stated=True)
    ] = None
    path: Annotated[str, Ask("The file to write.", "OUT", positional=True, is_stated=True)]
    format: Annotated[str | None, Ask("Default: OUT's ending.", _FORMATS)] = None
    vul: Annotated[str | None, Ask("That the auction is read with.", "none|ns|ew|both")] = None
    renumber: Annotated[bool, Ask("Number the boards afresh, from 1.")] = False
    first_board: FirstBoard = None
    shuffle: Annotated[bool, Ask("Put the boards in a random order.")] = False
    seed: Annotated[int | None, Ask("Shuffle them with this seed.", "N", is_stated=True)] = None
    rotate: Annotated[bool, Ask(_ROTATE)] = False
    rotate_to: Annotated[str | None, Ask("The same, with this seat as the dealer.", "SEAT")] = None
    already_rotated: Annotated[bool, Ask(_ALREADY)] = False
    quiz: Quiz = None
    trust_tricks: TrustTricks = False
    force: Force = False

    def answer(self, solver: "Solver", progress: Progress) -> "Conversion":
        from trickwise.boards.convert.figures import convert

        return convert(self, solver, progress)
