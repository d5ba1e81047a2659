"""What a comparison comes to, in words."""

from trickwise.simulation.grouping import label_of
from trickwise.simulation.hindsight import caution
from trickwise.simulation.plans import leaves_of
from trickwise.simulation.statistics.means import IMPS, MATCHPOINTS, Scale
from trickwise.simulation.wording import (
    at_the_table,
    double_dummy_view,
    listed,
    noise_clause,
    on_scale,
    too_close,
    winner,
)
from trickwise.studies.contracts.contest import Contest, OptionResult, declares_only_some
from trickwise.studies.contracts.why import Why, margin_of
from trickwise.views.figures import counted, percent, percent_with_error, signed, with_error

MIX_NOTE = (
    "The best mix is the blend of options that none of them beats; its members score 0 IMPs, or "
    "50%, against it."
)


def in_a_line(contest: Contest) -> str:
    if contest.cases:
        return ". ".join(f"If {case}: {_choice(one)}" for case, one in contest.cases.items())
    if len(contest.options) > 1:
        return _choice(contest)
    (option,), name = contest.options, contest.played[0].plan.english
    if option.make is None or option.their_make is not None or declares_only_some(option):
        return f"{name} scores about {signed(option.score, 0)}"
    if contest.rivals.estimator.is_exact and not contest.rivals.prospects:
        return f"{name} {'makes' if option.make else 'fails'}"
    return f"{name} makes about {percent(option.make, 0)} of the time"


def _choice(contest: Contest) -> str:
    names, best = [one.plan.english for one in contest.played], contest.ranking(IMPS)[0]
    if len(names) == 1:
        return names[0]
    if len(contest.rivals.twins(best)) == len(names):
        return f"{listed(names)} score the same"
    if close := contest.close_to_best():
        return too_close([names[one] for one in (best, *close)])
    return winner(names[best], contest.best_two(IMPS).margin.value)


def verdict(contest: Contest) -> str:
    return _verdict(contest) + caution(leaves_of([one.plan for one in contest.played]))


def table_verdict(contest: Contest, double_dummy: Contest) -> str:
    names = [option.name for option in contest.options]
    return f"{at_the_table(_verdict(contest), names)} {_second_view(contest, double_dummy)}"


def _second_view(table: Contest, contest: Contest) -> str:
    if contest.cases:
        bests = [f"{one.best.name} if {case}" for case, one in contest.cases.items()]
        pairs = zip(table.cases.values(), contest.cases.values(), strict=True)
        differs = any(ours.best.name != one.best.name and _is_clear(one) for ours, one in pairs)
        return f"Double dummy {'disagrees, and ' * differs}favours {', and '.join(bests)}."
    if len(contest.options) > 1:
        best, second, margin = contest.best_two(IMPS)
        return double_dummy_view(
            best, second, margin, contest.is_close(margin), best == table.best.name
        )
    (option,) = contest.options
    if option.make is None or option.their_make is not None or contest.rivals.estimator.is_exact:
        return f"Double dummy it scores {with_error(option.score, option.score_se, 0)}."
    return f"Double dummy it makes {percent_with_error(option.make, option.make_se)}."


def _is_clear(contest: Contest) -> bool:
    return not contest.is_close(contest.best_two(IMPS).margin)


def _verdict(contest: Contest) -> str:
    if contest.cases:
        return " ".join(f"If {case}: {_verdict(one)}" for case, one in contest.cases.items())
    if contest.rivals.estimator.is_exact and not contest.rivals.prospects:
        return _on_one_deal(contest)
    if len(contest.options) == 1:
        return _alone(contest.options[0])
    twins = [contest.options[i].name for i in contest.rivals.twins(contest.ranking(IMPS)[0])]
    sentences = (
        [] if len(twins) == len(contest.options) else [_at_imps(contest), _at_pairs(contest)]
    )
    if len(twins) > 1:
        sentences.append(f"{listed(twins)} score the same on every deal.")
    return " ".join(sentences)


def _on_one_deal(contest: Contest) -> str:
    top = max(option.score for option in contest.options)
    best = [option.name for option in contest.options if option.score == top]
    text = f"On this deal {listed(best)} {'scores' if len(best) == 1 else 'score'} {signed(top, 0)}"
    if len(best) == len(contest.options):
        return f"{text}."
    second = max((one for one in contest.options if one.score < top), key=lambda one: one.score)
    worth = counted(int(IMPS.convert(top - second.score)), "IMP")
    return f"{text}, and {second.name} {signed(second.score, 0)}. The difference is worth {worth}."


def _alone(option: OptionResult) -> str:
    scores = f"scores {with_error(option.score, option.score_se, 0)} on average"
    if option.make is None or option.their_make is not None:
        return f"{option.name} {scores}."
    makes = percent_with_error(option.make, option.make_se)
    played = " that it is played," if declares_only_some(option) else ""
    return f"{option.name} makes {makes} of the time{played} and {scores}."


def _at_imps(contest: Contest) -> str:
    best, second, margin = contest.best_two(IMPS)
    noise = noise_clause(margin, len(contest.deals), IMPS, contest.rivals.estimator)
    mix = [index for index, option in enumerate(contest.options) if option.imps_mix]
    if margin.value and not set(mix) <= set(contest.rivals.twins(mix[0])):
        members = (contest.options[index] for index in mix)
        blend = ", ".join(f"{one.name} {percent(one.imps_mix, 0)}" for one in members)
        return (
            f"No one option is best at IMPs: the best mix is {blend}. {best} scores "
            f"{with_error(*margin)} IMPs a deal against {second}{noise}."
        )
    if not margin.value:
        level = f"{best} and {second} are level on these deals, at {with_error(*margin)} IMPs"
        return f"Too close to call at IMPs: {level}{noise}."
    if noise:
        lead = with_error(*margin, sign=False)
        return f"Too close to call at IMPs: {best} leads {second} by {lead} IMPs a deal{noise}."
    lead = f"{with_error(*margin)} IMPs a deal against {second}"
    if close := [contest.options[one].name for one in contest.close_to_best()]:
        return f"{best} leads at IMPs: {lead}, but within the noise against {listed(close)}."
    return f"{best} is best at IMPs: {lead}."


def _at_pairs(contest: Contest) -> str:
    best, second, margin = contest.best_two(MATCHPOINTS)
    noise = noise_clause(margin, len(contest.deals), MATCHPOINTS, contest.rivals.estimator)
    return f"At matchpoints {best} scores {on_scale(margin, MATCHPOINTS)} against {second}{noise}."


def where_it_turns(why: Why, scale: Scale) -> str:
    if scale not in why.turning:
        return ""
    margins = [(margin_of(row, scale), row.deals) for row in why.rows]
    if (turn := why.turning[scale]) is None:
        return f"At {scale.name} there is no clear turn."
    beside = margins[turn.row - 1 : turn.row + 1]
    close = any(why.estimator.is_close(margin, deals, scale) for margin, deals in beside)
    return (
        f"At {scale.name} the decision turns at {label_of(why.rows[turn.row].value, None)}: "
        f"{why.names[turn.better]} from there up{', though it is close there' if close else ''}."
    )
