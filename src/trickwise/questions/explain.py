"""Reading a seat's text back."""

from dataclasses import field
from typing import Annotated

import trickwise as tw
from trickwise.errors import InputError
from trickwise.progress import Progress
from trickwise.questions.fields import HandTypes
from trickwise.questions.question import Ask, Pace, Question


class Explain(Question):
    """Read a seat's text back in English, and draw a template."""

    text: Annotated[
        str,
        Ask("Such as '15-17 balanced' or 'AKxxx Qxx Jx xxx'.", "TEXT", positional=True, words=True),
    ]
    seat: Annotated[str, Ask("The seat that it describes.", "SEAT")] = "south"
    types: HandTypes = field(default_factory=dict)

    @property
    def pace(self) -> Pace:
        return "typing"

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.Explanation":
        try:
            return tw.explain(self.text, self.seat, types=self.types)
        except InputError as error:
            error.field = error.field or "text"
            raise
