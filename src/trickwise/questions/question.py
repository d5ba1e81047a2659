"""What a question is: a frozen request, and the function that answers it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Literal, Protocol, TypeVar, dataclass_transform

import trickwise as tw
from trickwise.errors import check_count
from trickwise.progress import Progress
from trickwise.records.members import Member, members
from trickwise.records.writing import Json

Pace = Literal["typing", "counting", "solving"]  # from the quickest


@dataclass(frozen=True)
class Ask:
    """How one field is asked for. It goes in the field's `Annotated` type."""

    help: str = ""
    placeholder: str | None = None  # what stands for its value in the help
    names: tuple[str, ...] = ()  # what users call it, if not by the field's name alone
    positional: bool = False
    words: bool = False  # whether it may come as several words
    limits: tuple[int, int] | None = None

    @property
    def schema(self) -> Json:
        limits = dict(zip(("minimum", "maximum"), self.limits or (), strict=False))
        return {"description": self.help, **limits}


def ask_of(member: Member) -> Ask:
    return next((note for note in member.notes if isinstance(note, Ask)), Ask())


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class Question(ABC):
    """A subclass is a frozen dataclass. Its docstring is its help, and it takes its fields."""

    may_solve: ClassVar[bool] = False
    upload: ClassVar[str | None] = None  # the field that is a whole file, sent as it is

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # With no comparison and no repr, each class is made in half the time.
        dataclass(cls, frozen=True, kw_only=True, eq=False, repr=False)

    def __post_init__(self) -> None:
        for name, member in members(type(self)).items():
            limits, value = ask_of(member).limits, getattr(self, name)
            if limits and value is not None:
                check_count(value, name, *limits)

    @property
    def pace(self) -> Pace:
        return "solving" if self.may_solve else "counting"

    @abstractmethod
    def answer(self, solver: "tw.Solver", progress: Progress) -> object:
        """A `Result` or a plain record. The return type is published as the answer's schema."""


class Dealt(Protocol):
    def compact(self) -> int:
        """Let go of what only further dealing needs, and give the bytes that are left."""


Deals = TypeVar("Deals", bound=Dealt)


class Simulation(Question, Generic[Deals]):
    """A question in two steps, so that a front end can keep the deals and ask of them again."""

    may_solve = True
    dealt: ClassVar[str]  # simulations with the same word here can use each other's deals

    @abstractmethod
    def deal(self, solver: "tw.Solver", progress: Progress) -> Deals: ...

    @abstractmethod
    def work_out(self, dealt: Deals, progress: Progress) -> "tw.Result":
        """The return type is published as the answer's schema."""

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.Result":
        return self.work_out(self.deal(solver, progress), progress)
