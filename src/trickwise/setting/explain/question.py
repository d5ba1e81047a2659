"""Reading a seat's text back."""

from dataclasses import field
from typing import TYPE_CHECKING, Annotated

from trickwise.errors import InputError
from trickwise.progress import Progress
from trickwise.questions.question import Ask, Pace, Question
from trickwise.setting.fields import HandTypes

if TYPE_CHECKING:
    from trickwise.setting.explain.figures import Explanation
    from trickwise.solving.solver import Solver

_EXAMPLES = "Such as '15-17 balanced' or 'AKxxx Qxx Jx xxx'."


class Explain(Question):
    """Read a seat's text back in English, and draw a template."""

    text: Annotated[str, Ask(_EXAMPLES, "TEXT", positional=True, words=True, is_stated=True)]
    seat: Annotated[str, Ask("The seat that it describes.", "SEAT", is_stated=True)] = "south"
    types: HandTypes = field(default_factory=dict)

    @property
    def pace(self) -> Pace:
        return "typing"

    def answer(self, solver: "Solver", progress: Progress) -> "Explanation":
        from trickwise.setting.explain.figures import explain

        try:
            return explain(self)
        except InputError as error:
            error.field = error.field or "text"
            raise
