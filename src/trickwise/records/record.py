"""A record is a frozen dataclass whose fields are its JSON."""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, Field, dataclass, field, fields
from typing import Annotated, Any, ClassVar, Generic, TypeVar, dataclass_transform

from trickwise.records.members import OnlyWith, Outermost, members
from trickwise.records.writing import Json, to_json

T = TypeVar("T")

Omitted = Annotated[T | None, OnlyWith()]  # left out of the JSON when it is None
Once = Annotated[T, Outermost]  # left out of the JSON of a record that is inside another


def hidden(*, default: Any = MISSING) -> Any:
    """A field that is not in the JSON, such as what only a chart needs."""
    return field(default=default, metadata={"hidden": True})


class derived(Generic[T]):
    """Makes a method a field, which is worked out from the others when it is read."""

    def __init__(self, method: Callable[[Any], T]) -> None:
        self.method, self.__doc__ = method, method.__doc__

    def __get__(self, record: object, _: type | None = None) -> T:
        return self.method(record) if record is not None else self  # type: ignore[return-value]


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field, hidden))
class Record:
    """A subclass is a frozen dataclass, and takes its fields by keyword."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        methods = {name: one for name, one in vars(cls).items() if isinstance(one, derived)}
        types = {name: one.method.__annotations__["return"] for name, one in methods.items()}
        cls.__annotations__ = inspect.get_annotations(cls) | types
        for name in methods:
            setattr(cls, name, field(init=False, compare=False))
        # With the comparison and the repr below, each class is made in half the time.
        dataclass(cls, frozen=True, kw_only=True, eq=False, repr=False)
        for name, one in methods.items():
            setattr(cls, name, one)

    def to_dict(self) -> Json:
        return to_json(self)

    def _key(self) -> tuple[object, ...]:
        shown = members(type(self))
        compared = (one.name for one in fields(self) if one.compare and one.name in shown)
        return type(self), *(getattr(self, name) for name in compared)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        given = ((name, getattr(self, name)) for name in members(type(self)))
        shown = (f"{name}={value!r}" for name, value in given if value not in (None, {}))
        return f"{type(self).__name__}({', '.join(shown)})"
