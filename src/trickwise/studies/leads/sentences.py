"""Which lead or card is best, in words."""

from trickwise.simulation.statistics.means import FEW_DEALS, IMPS, MATCHPOINTS, Mean, Scale
from trickwise.simulation.statistics.rivals import against_mix
from trickwise.simulation.wording import (
    at_the_table,
    double_dummy_view,
    listed,
    noise_clause,
    too_close,
    winner,
)
from trickwise.studies.leads.figures import LeadResult, Leads, Ranking
from trickwise.views.figures import percent_with_error, with_error


def short_verdict(leads: Ranking) -> str:
    best, *others = (one for one in leads.rows if one.available == 1)
    if not others:
        return f"Every {leads.noun} does the same"
    if close := close_to_best(leads):
        return too_close([one.lead for one in (best, *close)])
    return winner(best.lead, others[0].imps_par)


def close_to_best(leads: Ranking) -> list[LeadResult]:
    others = [one for one in leads.rows[1:] if one.available == 1]
    return [o for o in others if leads.estimator.is_close(against_mix(o, IMPS), leads.deals, IMPS)]


def answer(leads: Leads) -> str:
    if not leads.double_dummy:
        return verdict(leads)
    words = at_the_table(verdict(leads), [one.lead for one in leads.ranked])
    if close_to_best(leads):
        words = f"At the table it is close. {verdict(leads)}"
    return f"{words} {_second_view(leads, leads.double_dummy)}"


def _second_view(table: Leads, leads: Leads) -> str:
    """Of the lead that is best at the table: against the best, or else against the next."""
    offered = {one.lead: one for one in leads.ranked if one.available == 1}
    best, ours = leads.ranked[0], offered[table.ranked[0].lead]
    if not (behind := [one for one in offered.values() if one.imps_par]):
        return f"Double dummy, {ours.lead} beats it {leads.success(ours)} of the time."
    agrees = not ours.imps_par
    best, second = (ours, behind[0]) if agrees else (best, ours)
    margin = against_mix(second, IMPS)
    return double_dummy_view(best.lead, second.lead, margin, margin.is_noise(leads.deals), agrees)


def verdict(ranking: Ranking, plan: str = "") -> str:
    """`plan` says how the play goes on after the best card."""
    best, contract = ranking.ranked[0], ranking.played_in
    if ranking.exact:
        return _on_one_deal(ranking)
    verb = "beats" if ranking.is_defence else "makes"
    beats = f"{verb} {contract} {ranking.success(best)} of the time"
    if len(ranking.ranked) == 1:
        return f"The only {ranking.noun} is {best.lead}. It {beats}. {plan}".strip()
    names, behind = _best(ranking, IMPS)
    if len(names) == 1:
        opening = f"Best at IMPs: {best.lead}, which {beats}."
    else:
        opening = f"{listed(names)} tie for best at IMPs on these deals. {best.lead} {beats}."
    at_pairs, behind_at_pairs = _best(ranking, MATCHPOINTS)
    sentences = [
        f"{opening} {plan}".strip(),
        behind,
        f"Best at matchpoints: {listed(at_pairs)}.",
        behind_at_pairs,
    ]
    return " ".join(dict.fromkeys(sentences)) + _better_when_held(ranking)


def _best(ranking: Ranking, scale: Scale) -> tuple[list[str], str]:
    """The leads that share first place, and a sentence on the first that differs."""

    def gap(lead: LeadResult) -> Mean:
        value, error = against_mix(lead, scale)
        return Mean(abs(value - scale.even), error)

    leads = sorted(
        (one for one in ranking.ranked if one.available == 1), key=lambda one: gap(one)[0]
    )
    names = [one.lead for one in leads if not gap(one).value]
    if len(names) == len(leads):
        return names, "Any difference between them is within the noise."
    second = leads[len(names)]
    if scale is IMPS:
        amount = f"{with_error(*gap(second), sign=False)} IMPs"
    else:
        amount = str(percent_with_error(*gap(second)))
    noise = noise_clause(against_mix(second, scale), ranking.deals, scale, ranking.estimator)
    close = [
        one.lead
        for one in leads[len(names) + 1 :]
        if ranking.estimator.is_close(against_mix(one, scale), ranking.deals, scale)
    ]
    if noise or not close:
        return names, f"{second.lead} is {amount} behind{noise}."
    # A lead that is further behind may still be the less surely so.
    rest = f"{listed(close)} {'is' if len(close) == 1 else 'are'} within the noise of the best"
    return names, f"{second.lead} is {amount} behind, but {rest}."


def _on_one_deal(ranking: Ranking) -> str:
    tricks = (min if ranking.is_defence else max)(lead.tricks for lead in ranking.ranked)
    best = [lead.lead for lead in ranking.ranked if lead.tricks == tricks]
    leads = f"every {ranking.noun}" if len(best) == len(ranking.ranked) else listed(best, "or")
    is_made = tricks >= ranking.played_in.tricks_needed
    if ranking.is_defence:
        effect, outcome = "holds declarer to", "does not beat" if is_made else "beats"
    else:
        effect, outcome = "gives declarer", "makes" if is_made else "does not make"
    return (
        f"On this deal {leads} {effect} {tricks:.0f} tricks, which {outcome} {ranking.played_in}."
    )


def _better_when_held(ranking: Ranking) -> str:
    offered = [(lead, round(lead.available * ranking.deals)) for lead in ranking.ranked]
    tried = [
        (lead, deals) for lead, deals in offered if lead.available < 1 and deals >= 3 * FEW_DEALS
    ]
    better = [
        lead.lead
        for lead, deals in tried
        if ranking.sign * lead.imps_par > 0
        and not ranking.estimator.is_close(against_mix(lead, IMPS), deals, IMPS, len(tried))
    ]
    return f" Better still, when you hold it: {', '.join(better[:4])}." if better else ""
