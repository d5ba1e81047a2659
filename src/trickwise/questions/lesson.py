"""A lesson's advice."""

from typing import Annotated, TypedDict

import trickwise as tw
from trickwise.errors import InputError
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import Vulnerability
from trickwise.questions.question import Ask, Pace, Question


class LessonHand(Question):
    """A lesson's arithmetic for a hand."""

    name: Annotated[str | File, Ask("A lesson's name, or its file.", "NAME", positional=True)]
    hand: Annotated[str, Ask("Such as K54.AQJ72.A93.Q6.", "HAND", positional=True, words=True)]
    vul: Vulnerability = None

    @property
    def pace(self) -> Pace:
        return "typing"

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.Advice":
        return self._lesson().show(self.hand, self.vul or "none")

    def _lesson(self) -> "tw.Lesson":
        """A bare name is never taken as a path on this machine."""
        if isinstance(self.name, File):
            return tw.lesson(self.name.name)
        lessons = {lesson.name: lesson for lesson in tw.lessons()}
        if self.name not in lessons:
            raise InputError(f"The lessons are {', '.join(lessons)}.", "name")
        return lessons[self.name]


class LessonJson(TypedDict):
    name: str
    title: str
    question: str
    examples: list[str]


def built_in_lessons() -> list[LessonJson]:
    return [
        LessonJson(name=one.name, title=one.title, question=one.question, examples=one.examples)
        for one in tw.lessons()
    ]
