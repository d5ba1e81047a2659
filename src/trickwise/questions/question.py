"""What a question is: a frozen request, and the function that answers it.

A question's module imports the library only inside its functions, so that `--help` needs no NumPy.
"""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Protocol, TypeVar

from trickwise.errors import InputError, check_count, collecting_warnings
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.records.members import Member, members
from trickwise.records.record import Record
from trickwise.records.writing import Json
from trickwise.views.answer import Answer

if TYPE_CHECKING:
    from trickwise.solving.solver import Solver

Pace = Literal["typing", "counting", "solving"]  # from the quickest


@dataclass(frozen=True)
class Ask:
    """How one field is asked for. It goes in the field's `Annotated` type."""

    help: str = ""
    placeholder: str | None = None  # what stands for its value in the help
    names: tuple[str, ...] = ()  # what the command calls it, if not by the field's name alone
    in_python: str = ""  # the same, for the function
    positional: bool = False
    words: bool = False  # whether it may come as several words
    limits: tuple[int, int] | None = None
    is_stated: bool = False  # whether the answer records it, so that it need not be in `asked`

    @property
    def schema(self) -> Json:
        limits = dict(zip(("minimum", "maximum"), self.limits or (), strict=False))
        return {"description": self.help, **limits}


def ask_of(member: Member) -> Ask:
    return next((note for note in member.notes if isinstance(note, Ask)), Ask())


class Question(Record):
    """Its docstring is its help, and its fields are its options, on the command line, in a request
    and in Python."""

    may_solve: ClassVar[bool] = False
    has_route: ClassVar[bool] = True  # not if it names files on this machine
    upload: ClassVar[str | None] = None  # the field that is a whole file, sent as it is

    def __post_init__(self) -> None:
        for name, member in members(type(self)).items():
            limits, value = ask_of(member).limits, getattr(self, name)
            if limits and value is not None:
                check_count(value, name, *limits)
            if member.kind is bool and value not in (True, False):  # "no" would count as true
                raise InputError(f"'{name}' must be True or False, not {value!r}.", name)

    @property
    def pace(self) -> Pace:
        return "solving" if self.may_solve else "counting"

    @abstractmethod
    def answer(self, solver: "Solver", progress: Progress) -> Answer | Json:
        """The return type is published as the answer's schema."""

    def ask(self, solver: "Solver", progress: Progress) -> Any:
        """The answer as users get it, with what was asked and with the warnings."""
        return self.recorded(lambda: self.answer(solver, progress))

    def recorded(self, work: Callable[[], Answer | Json]) -> Any:
        with collecting_warnings(passing_on=True) as warnings:
            answer = work()
        if not isinstance(answer, Answer):
            return answer
        asked = {k: v for k, v in {**self._options(), **answer.asked}.items() if v is not None}
        return answer.noting(asked=asked, warnings=tuple(warnings))

    def _options(self) -> Json:
        """Those that were given, and that the answer would not otherwise show."""
        return {
            name: value
            for name, member in members(type(self)).items()
            if not (ask_of(member).is_stated or isinstance(value := getattr(self, name), File))
            and value != member.default
        }


class Dealt(Protocol):
    def compact(self) -> int:
        """Let go of what only further dealing needs, and give the bytes that are left."""

    def keep_solved(self, shorter: Any) -> None:
        """Take over the tricks of fewer deals of the same kind and seed."""


Deals = TypeVar("Deals", bound=Dealt)


class Simulation(Question, Generic[Deals]):
    """A question in two steps, so that a front end can keep the deals and ask of them again."""

    may_solve = True
    dealt: ClassVar[str]  # simulations with the same word here can use each other's deals

    @abstractmethod
    def deal(self, solver: "Solver", progress: Progress) -> Deals: ...

    @abstractmethod
    def work_out(self, dealt: Deals, progress: Progress) -> Answer:
        """The return type is published as the answer's schema."""

    def answer(self, solver: "Solver", progress: Progress) -> Answer:
        return self.work_out(self.deal(solver, progress), progress)

    def ask_of(self, dealt: Deals, progress: Progress) -> Any:
        """As `ask`, of deals that there are already."""
        return self.recorded(lambda: self.work_out(dealt, progress))
