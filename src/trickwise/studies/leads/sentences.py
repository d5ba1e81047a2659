"""Which lead is best, in words."""

from trickwise.studies.leads.ranking import Ranking
from trickwise.studies.statistics.means import FEW_DEALS, IMPS, MATCHPOINTS, Mean
from trickwise.studies.statistics.rivals import against_mix
from trickwise.studies.wording import noise_clause
from trickwise.views.figures import percent_with_error, with_error


def answer(ranking: Ranking) -> str:
    leads, deals = ranking.leads, ranking.basis.deals
    best = leads[0]
    beats = f"beats {ranking.contract} {percent_with_error(best.beats, best.beats_se)} of the time"
    if len(leads) == 1:
        return f"The only lead is {best.lead}. It {beats}."
    second = leads[1]
    gap = Mean(abs(second.imps_par), second.imps_par_se)
    behind = f"{second.lead} is {with_error(*gap, sign=False)} IMPs behind"
    text = f"Best at IMPs: {best.lead}, which {beats}. {behind}{noise_clause(gap, deals, IMPS)}."
    if not gap.value:
        text = f"{best.lead} and {second.lead} tie for best at IMPs. {best.lead} {beats}."
    at_pairs = max(leads, key=lambda lead: lead.mp_mix)
    if at_pairs.mp_mix > best.mp_mix:
        noise = against_mix(best, MATCHPOINTS).is_noise(deals, MATCHPOINTS.even)
        text += f" Best at matchpoints{', within the noise' if noise else ''}: {at_pairs.lead}."
    return text + _better_when_held(ranking)


def _better_when_held(ranking: Ranking) -> str:
    better = [
        lead.lead
        for lead in ranking.leads
        if ranking.sign * lead.imps_par > 0
        and (deals := round(lead.available * ranking.basis.deals)) >= 3 * FEW_DEALS
        and not against_mix(lead, IMPS).is_noise(deals)
    ]
    return f" Better still, when you hold it: {', '.join(better[:4])}." if better else ""
