"""Fair deals."""

from typing import Annotated, TypedDict

import trickwise as tw
from trickwise.limits import MOST_STREAMED
from trickwise.progress import Progress
from trickwise.questions.fields import AboutHands, Seed, how_many_deals


class DealsJson(TypedDict):
    seed: int | None
    deals: list[str]


class Deal(AboutHands):
    """Deal fair hands that match a setting."""

    may_solve = True

    deals: Annotated[int, how_many_deals("10", MOST_STREAMED)] = 10
    seed: Seed = None

    def answer(self, solver: "tw.Solver", progress: Progress) -> DealsJson:
        dealt = tw.deal(
            self.setting(), self.deals, seed=self.seed, solver=solver, progress=progress
        )
        return {"seed": dealt.seed, "deals": list(dealt)}
