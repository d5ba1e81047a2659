"""Opening leads, ranked against the best mix of those that were always available."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray
from trickwise.cards.names import RANKS, SUIT_LETTERS, Side, Vul
from trickwise.cards.scoring import scores_by_tricks
from trickwise.formats.plain import DEAL_COLUMNS, deal_rows
from trickwise.studies.effort import StudyResult
from trickwise.studies.lead_choices import NOT_AVAILABLE, LeadChoice
from trickwise.studies.statistics import (
    EVEN,
    FEW_DEALS,
    SCALES,
    Mean,
    against_mix,
    as_fields,
    best_mix,
    head_to_head,
    mean,
)
from trickwise.views import charts
from trickwise.views.figures import percent, percent_with_error, with_error
from trickwise.views.report import Emphasis, Report, Table
from trickwise.views.sheet import Sheet, Value

__all__ = ["LeadResult", "Leads"]


@dataclass(frozen=True)
class LeadResult:
    """Each figure is over the deals that offered the lead. `tricks` are declarer's."""

    lead: str
    cards: tuple[str, ...]
    available: float
    beats: float
    beats_se: float | None
    tricks: float
    tricks_se: float | None
    score: float
    score_se: float | None
    imps_par: float
    imps_par_se: float | None
    mp_par: float
    mp_par_se: float | None
    imps_mix: float
    mp_mix: float


@dataclass(frozen=True, repr=False, eq=False)
class Leads(StudyResult):
    """`leads` has the best for the defence first, among those that were always available."""

    contract: str
    leads: tuple[LeadResult, ...]
    _choices: tuple[LeadChoice, ...]
    _tricks: NDArray[np.int8]  # (deals, 52)
    _deals: DealArray

    @property
    def answer(self) -> str:
        """The result in a sentence or two."""
        best, second = self.leads[:2] if len(self.leads) > 1 else self.leads * 2
        beats = f"beats {self.contract} {percent_with_error(best.beats, best.beats_se)} of the time"
        if second is best:
            return f"The only lead is {best.lead}. It {beats}."
        gap = Mean(abs(second.imps_par), second.imps_par_se)
        behind = f"{second.lead} is {with_error(gap.value, gap.error).lstrip('+')} IMPs behind"
        close = gap.is_noise(self.deals)
        text = (
            f"Best at IMPs: {best.lead}, which {beats}. "
            f"{behind}{', which is within the noise' * close}."
        )
        if not gap.value:
            text = f"{best.lead} and {second.lead} tie for best at IMPs. {best.lead} {beats}."
        at_pairs = max(self.leads, key=lambda lead: lead.mp_mix)
        if at_pairs.mp_mix > best.mp_mix:
            noise = Mean(best.mp_par, best.mp_par_se).is_noise(self.deals, EVEN["mp"])
            text += f" Best at matchpoints{', within the noise' * noise}: {at_pairs.lead}."
        sign = 1 if self.side != Contract.parse(self.contract).declarer.side.key else -1
        better = [
            lead.lead
            for lead in self.leads
            if sign * lead.imps_par > 0
            and lead.available * self.deals >= 3 * FEW_DEALS
            and not Mean(lead.imps_par, lead.imps_par_se).is_noise(
                round(lead.available * self.deals)
            )
        ]
        return text + f" Better still, when you hold it: {', '.join(better[:4])}." * bool(better)

    def to_dict(self) -> dict[str, Any]:
        leads = [vars(lead) | {"cards": list(lead.cards)} for lead in self.leads]
        return {"answer": self.answer, **self._effort(), "contract": self.contract, "leads": leads}

    def _report(self) -> Report:
        kinds = any(not lead.cards for lead in self.leads)
        rows = [
            [
                lead.lead,
                *[percent(lead.available)] * kinds,
                percent_with_error(lead.beats, lead.beats_se),
                with_error(lead.tricks, lead.tricks_se).lstrip("+"),
                with_error(lead.imps_par, lead.imps_par_se),
                percent_with_error(lead.mp_par, lead.mp_par_se),
            ]
            for lead in self.leads
        ]
        columns = [
            "Lead",
            *["Available"] * kinds,
            "Beats it",
            "Declarer's tricks",
            "IMPs",
            "Matchpoints",
        ]
        note = "IMPs and matchpoints are against the best mix of leads."
        if kinds:
            note += (
                " The mix uses only the leads above the line, which every deal offered; the "
                "others are scored on the deals that offered them."
            )
        emphasis: dict[int, Emphasis] = {
            i: "strong" for i, lead in enumerate(self.leads) if lead.imps_mix
        }
        emphasis |= {
            i: "faint"
            for i, lead in enumerate(self.leads)
            if lead.available * self.deals < FEW_DEALS
        }
        always = sum(lead.available == 1 for lead in self.leads)
        table = Table(
            "", columns, rows, emphasis=emphasis, line_before=always if kinds else None, note=note
        )
        return Report(self.answer, self._context, [table], self._small_print())

    def _sheet(self) -> Sheet:
        return Sheet(["deal", *DEAL_COLUMNS, "lead", "card", "tricks", "score"], self._rows())

    def _rows(self) -> Iterator[Sequence[Value]]:
        scores = scores_by_tricks(
            Contract.parse(self.contract), Vul(self.vul), Side.parse(self.side)
        ).tolist()
        for index, deal in enumerate(deal_rows(self._deals)):
            for choice in self._choices:
                if (card := int(choice.card[index])) != NOT_AVAILABLE:
                    tricks = int(self._tricks[index, card])
                    yield (
                        index + 1,
                        *deal,
                        choice.name,
                        SUIT_LETTERS[card // 13] + RANKS[card % 13],
                        tricks,
                        scores[tricks],
                    )

    def _chart(self) -> charts.Chart:
        series = charts.Series(
            "IMPs", [one.imps_par for one in self.leads], [one.imps_par_se for one in self.leads]
        )
        title = f"Leads against {self.contract}, {Vul(self.vul).english}"
        return charts.bars(
            title, "", "IMPs against the best mix", [one.lead for one in self.leads], [series]
        )


def rank_leads(
    choices: Sequence[LeadChoice],
    by_card: NDArray[np.int8],
    contract: Contract,
    vul: Vul,
    side: Side,
) -> dict[str, Any]:
    """The fields of `Leads`. The defenders choose the mix, whichever side's scores are shown."""
    defenders = contract.declarer.side.other
    choices = [choice for choice in choices if (choice.card != NOT_AVAILABLE).any()]
    tricks = np.array([by_card[np.arange(len(by_card)), choice.card] for choice in choices])
    scores = scores_by_tricks(contract, vul, defenders)[tricks]
    always = [index for index, choice in enumerate(choices) if (choice.card != NOT_AVAILABLE).all()]
    mixes = {scale: np.zeros(len(choices)) for scale in SCALES}
    for scale, mix in mixes.items():
        mix[always] = best_mix(head_to_head(scores[always], scale), scale)

    sign = 1 if side == defenders else -1
    leads = []
    for index, choice in enumerate(choices):
        offered = choice.card != NOT_AVAILABLE
        shown, taken = sign * scores[:, offered], tricks[index, offered]
        means = {
            f"{scale}_par": against_mix(shown[index], shown, mixes[scale], scale)
            for scale in SCALES
        }
        means |= {
            "beats": mean(taken < contract.tricks_needed),
            "tricks": mean(taken),
            "score": mean(shown[index]),
        }
        figures = as_fields(means) | {
            f"{scale}_mix": float(mixes[scale][index]) for scale in SCALES
        }
        leads.append(LeadResult(choice.name, choice.cards, float(offered.mean()), **figures))
    leads.sort(key=lambda lead: (lead.available < 1, -sign * lead.imps_par, -lead.imps_mix))
    return {
        "contract": str(contract),
        "leads": tuple(leads),
        "_choices": tuple(choices),
        "_tricks": by_card,
    }
