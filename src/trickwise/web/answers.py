"""The schemas of the API's answers. The JSON itself comes from each result's `to_dict`."""

from typing import Any

from pydantic import BaseModel, Field

from trickwise.studies.comparison import OptionResult
from trickwise.studies.decide import HandResult, Margin
from trickwise.studies.leads import LeadResult
from trickwise.studies.why import WhyRow


class Problem(BaseModel):
    error: str
    field: str | None = Field(description="The part of the request that is at fault.")
    reason: str | None = None
    text: str | None = None
    position: int | None = Field(None, description="Where in `text` the fault is.")


class Answer(BaseModel):
    warnings: list[str]


class Explanation(Answer):
    english: str
    brief: str
    holdings: list[str] | None


class Deals(Answer):
    seed: int
    deals: list[str]


class Kept(Answer):
    id: str = Field(description="For /api/results/{id}/csv.")


class Cell(BaseModel):
    row: int | str
    col: int | str | None
    probability: float | None = None
    raw: float | None = None
    fraction: str | None = None
    count: int | None = None
    se: float | None = None


class Chances(Kept):
    exact: bool
    probability: float | None = None
    fraction: str | None = None
    se: float | None = None
    seed: int | None = None
    cells: list[Cell] | None = None


class _Timed(Kept):
    deals: int
    solved: int
    seconds: float
    workers: int


class _Study(_Timed):
    answer: str
    seed: int
    vul: str
    side: str


class Comparison(_Study):
    run: str
    options: list[OptionResult]
    imps: list[list[float]]
    imps_se: list[list[float | None]]
    mp: list[list[float]]
    mp_se: list[list[float | None]]
    why: list[WhyRow] | None = None


class RankedLeads(_Study):
    run: str
    leads: list[LeadResult]


class Decision(_Study):
    overall: Margin
    hands: list[HandResult]
    line: int


class Advice(Kept):
    answer: str
    base: float
    suits: list[float]
    total: float
    se: float


class Par(BaseModel):
    score: int
    contracts: list[str]


class Board(BaseModel):
    board: str
    deal: str
    dealer: str
    vul: str
    tricks: dict[str, dict[str, int]]
    par: Par


class Solution(_Timed):
    boards: list[Board]
    skipped: list[str]


class Poker(Kept):
    total: int | None = None
    count: int | None = None
    multisets: int | None = None
    hands: int | None = None
    categories: dict[str, int] | None = None
    rows: list[dict[str, Any]] | None = None
