"""A bidding system's frequencies, gaps and overlaps, or its file."""

from dataclasses import dataclass
from typing import Annotated

import trickwise as tw
from trickwise.errors import InputError
from trickwise.facade import facade
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import FirstToCall, Vulnerability
from trickwise.questions.question import Ask, Question


@dataclass(frozen=True)
class SystemText:
    text: str

    def __str__(self) -> str:
        return self.text.rstrip()


class CheckSystem(Question):
    """How often a bidding system makes each call, and the hands that it leaves in doubt."""

    system: Annotated[
        str | File, Ask("standard, sayc, acol or a system file.", "NAME|FILE", positional=True)
    ]
    after: Annotated[
        str, Ask("The calls so far, such as 1NT-2C, or '(1H)' for the overcalls.", "CALLS")
    ] = ""
    dealer: FirstToCall = None
    vul: Vulnerability = None
    text: Annotated[bool, Ask("Print the system's file instead, to read or to copy.")] = False

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.SystemCoverage | SystemText":
        from trickwise.auctions.coverage import cover
        from trickwise.auctions.settings import system_of

        system = system_of(self.system, "system")
        if self.text and self.after:
            raise InputError("The text is the whole system's, so leave out 'after'.", "after")
        if self.text:
            return SystemText(system.text)
        found = cover(system, self.after, self.dealer or "north", self.vul or "none", progress)
        return facade(tw.SystemCoverage, found)
