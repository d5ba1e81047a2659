"""A lesson's advice."""

from typing import TYPE_CHECKING, Annotated

from trickwise.errors import InputError
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import Vulnerability
from trickwise.questions.question import Ask, Pace, Question

if TYPE_CHECKING:
    from trickwise.solving.solver import Solver
    from trickwise.studies.lessons.advice import Advice


class LessonHand(Question):
    """A lesson's arithmetic for a hand."""

    name: Annotated[str | File, Ask("A lesson's name, or its file.", "NAME", positional=True)]
    hand: Annotated[str, Ask("Such as K54.AQJ72.A93.Q6.", "HAND", positional=True, words=True)]
    vul: Vulnerability = None

    @property
    def pace(self) -> Pace:
        return "typing"

    def answer(self, solver: "Solver", progress: Progress) -> "Advice":
        from trickwise.studies.lessons.advice import advise
        from trickwise.studies.lessons.lesson import Lesson, lesson, lessons

        if isinstance(self.name, File):
            chosen = (
                self.name.held if isinstance(self.name.held, Lesson) else lesson(self.name.name)
            )
        else:  # a bare name is never taken as a path on this machine
            built_in = {one.name: one for one in lessons()}
            if self.name not in built_in:
                raise InputError(f"The lessons are {', '.join(built_in)}.", "name")
            chosen = built_in[self.name]
        return advise(chosen, self.hand, self.vul or "none")
