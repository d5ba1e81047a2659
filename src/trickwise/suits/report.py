"""A suit combination as a report, a sheet and a chart."""

from trickwise.solving.tasks import ANY_NUMBER
from trickwise.suits.figures import SuitPlay
from trickwise.suits.words import RULES, WITH_ENTRIES
from trickwise.views import charts
from trickwise.views.figures import brief_chance, counted
from trickwise.views.report import Report, Table
from trickwise.views.sheet import Sheet

_MOST_SHOWN = 40  # layouts, unless the details are asked for
_METHOD = "Exact, for a declarer who follows one plan, against defenders who see every card."


def answer(play: SuitPlay) -> str:
    first = play.lines[0]
    opening = f"{first.line} That takes {first.average:.2f} tricks on average, the most."
    others = [goal for goal in play.goals if goal.fraction and goal.line != first.line]
    if not others:
        return f"{opening} No line is better for any number of tricks."
    differences = (
        f"For {counted(goal.tricks, 'trick')}, line {_name(play, goal.line)} is better: "
        f"{brief_chance(goal.probability)} against {brief_chance(first.at_least[goal.tricks - 1])}."
        for goal in reversed(others)
    )
    return " ".join([opening, *differences])


def _name(play: SuitPlay, line: str) -> str:
    return next(one.name for one in play.lines if one.line == line)


def report(play: SuitPlay) -> Report:
    suit = play.combination
    context = [f"North has {play.north}, and South {play.south}"]
    if suit.vacant != (13, 13):
        context.append("West has {} vacant places, and East {}".format(*suit.vacant))
    if not suit.has_all_entries:
        north, south = ("enough" if one == ANY_NUMBER else one or "none" for one in suit.entries)
        context.append(f"Entries: {north} to North, and {south} to South")
    context += [f"Line {one.name}: {one.line}" for one in play.lines if len(play.lines) > 1]
    notes = [RULES, *[WITH_ENTRIES] * (not suit.has_all_entries), _METHOD]
    return Report(answer(play), context, [_goals_table(play), _layouts_table(play)], notes)


def _columns(play: SuitPlay, alone: str) -> list[str]:
    return [f"Line {one.name}" for one in play.lines] if len(play.lines) > 1 else [alone]


def _goals_table(play: SuitPlay) -> Table:
    sure = max(
        (goal.tricks for goal in play.goals if min(_chances(play, goal.tricks)) == 1), default=1
    )
    rows = [
        [counted(goal.tricks, "trick"), *map(brief_chance, _chances(play, goal.tricks))]
        for goal in reversed(play.goals)
        if goal.tricks == sure or (goal.fraction and goal.tricks > sure)
    ]
    rows.append(["Average", *(f"{one.average:.2f}" for one in play.lines)])
    columns = ["At least", *_columns(play, "Chance")]
    return Table("goals", "", columns, rows, line_before=len(rows) - 1)


def _chances(play: SuitPlay, tricks: int) -> list[float]:
    return [one.at_least[tricks - 1] for one in play.lines]


def _layouts_table(play: SuitPlay) -> Table:
    rows = [
        [one.west, one.east, brief_chance(one.probability), *map(str, one.tricks)]
        for one in play.layouts
    ]
    differing = [row for row, one in enumerate(play.layouts) if len(set(one.tricks)) > 1]
    return Table(
        "layouts",
        "Tricks on each layout",
        ["West", "East", "Chance", *_columns(play, "Tricks")],
        rows,
        labels=2,
        emphasis=dict.fromkeys(differing, "strong"),
        detail=len(rows) > _MOST_SHOWN,
    )


def sheet(play: SuitPlay) -> Sheet:
    columns = ["west", "east", "probability", *(f"line {one.name}" for one in play.lines)]
    return Sheet(
        columns, [[one.west, one.east, one.probability, *one.tricks] for one in play.layouts]
    )


def chart(play: SuitPlay) -> charts.Chart:
    series = [
        charts.Series(f"Line {one.name}", [100 * share for share in one.at_least])
        for one in play.lines
    ]
    goals = [str(goal.tricks) for goal in play.goals]
    return charts.bars(f"{play.north} opposite {play.south}", "At least", "%", goals, series)
