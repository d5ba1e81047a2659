"""The bodies that the API accepts."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from trickwise.conditions.setting import Setting
from trickwise.studies.options import Option
from trickwise.studies.study import Study

MOST_DEALS = 100_000
DealCount = Annotated[int, Field(ge=1, le=MOST_DEALS, strict=True)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Explain(Body):
    text: str
    seat: str = "south"
    types: dict[str, str] = {}


class Hands(Body):
    north: str = ""
    east: str = ""
    south: str = ""
    west: str = ""
    where: str = ""
    types: dict[str, str] = {}

    def setting(self) -> Setting:
        return Setting(
            self.north, self.east, self.south, self.west, where=self.where, types=self.types
        )


class Odds(Hands):
    event: str | None = None
    rows: str | None = None
    cols: str | None = None
    seed: int | None = None


class StandardTable(Hands):
    name: str
    vacant: tuple[int, int] | None = None


class Deal(Hands):
    deals: DealCount = 10
    seed: int | None = None


class Dealt(Hands):
    deals: DealCount = 500
    seed: int | None = None
    run: str | None = Field(
        None, description="Use the deals of an earlier answer instead of dealing."
    )
    vul: str = "none"


class Contracts(Dealt):
    contracts: list[str]
    side: str = "ns"
    why: str | None = None


class Leads(Dealt):
    contract: str
    side: str | None = None


class StudyFile(Body):
    """A study file, as JSON."""

    version: Literal[1] = 1
    seats: dict[str, str] = {}
    where: str = ""
    types: dict[str, str] = {}
    vul: str = "none"
    side: str = "ns"
    deals: int = 500
    seed: int | None = None
    options: list[Option] = []

    def study(self) -> Study:
        return Study(**{name: value for name, value in self if name != "version"})


class Trees(Body):
    study: StudyFile
    run: str | None = Field(
        None, description="Use the deals of an earlier answer instead of dealing."
    )
    why: str | None = None


class Decide(Hands):
    low: str | Option
    high: str | Option
    hands: DealCount = 30
    deals: DealCount = 60
    extra: int = 0
    me: str = "south"
    vul: str = "none"
    side: str | None = None
    seed: int | None = None


class LessonHand(Body):
    name: str
    hand: str
    vul: str = "none"


class PokerHands(Body):
    n: int | None = None
    game: str = "holdem"
    hole: str = ""
    board: str = ""
    dead: str = ""
    trips_beat_straight: bool = False


class _Matching(Body):
    n: int
    adding: int | None = None
    using: int | None = None
    exactly: bool = False
    given: str | None = None
    ace: str = "both"
    ranks: str | None = None
    suits: int = 4


class RankSets(_Matching):
    straight: int | None = None
    disjoint: bool = False
    cards: bool = False
    listed: bool = False


class Flushes(_Matching):
    length: int | None = None
    straight: bool = False


class Multisets(Body):
    k: int
    of: str = "ranks"
    by: str = "distinct"
    cap: int | Literal["none"] | None = None
    ranks: str | None = None
    suits: int = 4


class SuitSets(Body):
    n: int
    suits: int = 4


class Gin(Body):
    n: int = 10
