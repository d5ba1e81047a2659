"""Charts, as the plain data of Plotly figures, so that making one imports nothing.

A saved file, a notebook and the web app all draw this same data.
"""

import html
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Chart = dict[str, Any]

# Told apart by colour-blind readers, and legible on both light and dark pages.
PALETTE = ("#2a7fbf", "#e07b26", "#2b9e7a", "#c45c9e", "#8d7bd4", "#b5952b", "#5aaed6", "#8a8a8a")
_GREY = "#999999"
_GRID = "rgba(128,128,128,0.22)"
_CLEAR = "rgba(0,0,0,0)"
_COLUMN_WIDTH = 112  # pixels from one column of ribbons to the next, at the least
_NODE_WIDTH = 12  # characters that fit in that
_TITLE_WIDTH = 44  # characters that fit across a phone


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float | None]
    errors: Sequence[float | None] | None = None
    hollow: Sequence[bool] | None = None  # points that rest on little evidence


@dataclass(frozen=True)
class Flow:
    """A node of a ribbon chart, with the ribbon that reaches it from the node `parent`."""

    label: str
    parent: int | None
    size: float
    detail: str
    colour: int


def bars(title: str, x: str, y: str, labels: Sequence[str], series: Sequence[Series]) -> Chart:
    traces = [
        _trace(one, labels, _GREY) | {"type": "bar", "marker": {"color": _colour(index)}}
        for index, one in enumerate(series)
    ]
    return _chart(title, traces, xaxis=_label_axis(x, labels), yaxis=_axis(y))


def lines(
    title: str,
    x: str,
    y: str,
    labels: Sequence[str],
    below: Sequence[str],
    series: Sequence[Series],
) -> Chart:
    """A line for each series, with the text of `below` under each label."""
    traces = []
    for index, one in enumerate(series):
        symbols = ["circle-open" if hollow else "circle" for hollow in one.hollow or ()]
        line = {"width": 2, "color": _colour(index)}
        marker = {"size": 9, "symbol": symbols or "circle", "line": line}
        style = {"mode": "lines+markers", "line": line, "marker": marker, "cliponaxis": False}
        traces.append(_trace(one, labels, _colour(index)) | {"type": "scatter"} | style)
    ticks = [f"{_text(top)}<br><i>{_text(low)}</i>" for top, low in zip(labels, below, strict=True)]
    xaxis = _axis(x) | {"tickvals": list(range(len(labels))), "ticktext": ticks, "zeroline": False}
    return _chart(title, traces, xaxis=xaxis, yaxis=_axis(y))


def heat_map(
    title: str,
    x: str,
    y: str,
    columns: Sequence[str],
    rows: Sequence[str],
    percents: Sequence[Sequence[float | None]],
) -> Chart:
    trace = {
        "type": "heatmap",
        "x": [_text(column) for column in columns],
        "y": [_text(row) for row in rows],
        "z": [list(row) for row in percents],
        "colorscale": [[0, "#e8f1f8"], [0.35, "#6fb0dc"], [1, "#0d4470"]],
        "colorbar": {"ticksuffix": "%", "thickness": 12, "outlinewidth": 0},
        "hoverongaps": False,
        "hovertemplate": "%{y}, %{x}: %{z:.4g}%<extra></extra>",
    }
    categories = {"type": "category", "showgrid": False}
    return _chart(
        title,
        [trace],
        xaxis=_axis(x) | categories,
        yaxis=_axis(y) | categories | {"autorange": "reversed"},
        height=min(max(420, 160 + 16 * len(rows)), 900),
    )


def ribbons(title: str, flows: Sequence[Flow]) -> Chart:
    """A node's parent comes before it."""
    depths: list[int] = []
    for flow in flows:
        depths.append(0 if flow.parent is None else depths[flow.parent] + 1)
    labels = [
        textwrap.wrap(flow.label, _NODE_WIDTH, max_lines=3, placeholder="…") for flow in flows
    ]
    links = [(index, flow) for index, flow in enumerate(flows) if flow.parent is not None]
    gap = 6 + 15 * max(map(len, labels))
    # Plotly writes the last column's labels leftwards, over the others. So an unseen node is last.
    deepest = depths.index(max(depths))
    trace = {
        "type": "sankey",
        "arrangement": "fixed",
        "node": {
            "label": [*("<br>".join(map(_text, lines)) for lines in labels), ""],
            "color": [*(_colour(flow.colour) for flow in flows), _CLEAR],
            "customdata": [*(f"{_text(one.label)}<br>{_text(one.detail)}" for one in flows), ""],
            "hovertemplate": "%{customdata}<extra></extra>",
            "align": "left",
            "pad": gap,
            "thickness": 12,
            "line": {"width": 0},
        },
        "link": {
            "source": [*(flow.parent for _, flow in links), deepest],
            "target": [*(index for index, _ in links), len(flows)],
            "value": [*(flow.size for _, flow in links), 1e-6],
            "color": [*(_faded(_colour(flow.colour)) for _, flow in links), _CLEAR],
            "customdata": [*(f"{_text(one.label)}<br>{_text(one.detail)}" for _, one in links), ""],
            "hovertemplate": "%{customdata}<extra></extra>",
        },
    }
    height = max(360, 120 + 2 * gap * max(Counter(depths).values()))
    return _chart(title, [trace], _COLUMN_WIDTH * (max(depths) + 1), height=height)


def chart_page(chart: Chart) -> str:
    """A whole HTML page that opens with no network."""
    from plotly.io import to_html

    config = {"displaylogo": False, "showSendToCloud": False}
    return str(to_html(chart, include_plotlyjs=True, validate=False, config=config))


def _text(text: str) -> str:
    """Plotly reads tags in labels, and a user's text must stay text."""
    return html.escape(text, quote=False)


def _colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def _faded(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},0.3)"


def _trace(series: Series, labels: Sequence[str], error_colour: str) -> Chart:
    trace: Chart = {
        "name": _text(series.name),
        "x": list(range(len(labels))),
        "y": list(series.values),
        "customdata": [_text(label) for label in labels],
        "hovertemplate": "%{customdata}: %{y:.4~g}",
    }
    if series.errors:
        trace["error_y"] = {
            "array": list(series.errors),
            "thickness": 1,
            "width": 3,
            "color": error_colour,
        }
    return trace


def _axis(title: str) -> Chart:
    return {
        "title": {"text": _text(title)},
        "automargin": True,
        "gridcolor": _GRID,
        "zerolinecolor": "rgba(128,128,128,0.6)",
        # A percentage stays in its bounds, whatever the error bars.
        "autorangeoptions": {"clipmin": 0, "clipmax": 100} if title.strip("%") != title else {},
    }


def _label_axis(title: str, labels: Sequence[str]) -> Chart:
    """Bars stand at 0, 1, 2…, so that equal labels stay apart. A crowd of labels is thinned."""
    room = 15 if all(label.isdigit() and len(label) < 3 for label in labels) else 42
    shown = range(0, len(labels), 1 + len(labels) // room)
    ticks = {"tickvals": list(shown), "ticktext": [_text(labels[index]) for index in shown]}
    return _axis(title) | ticks | {"showgrid": False, "zeroline": False}


def _chart(title: str, traces: Sequence[Chart], least_width: int = 0, **layout: Any) -> Chart:
    """`meta` is for a page that sets the title and the width itself."""
    heading = [
        _text(line) for part in title.split("\n") for line in textwrap.wrap(part, _TITLE_WIDTH)
    ]
    legend = len(traces) > 1
    return {
        "data": list(traces),
        "layout": {
            "title": {
                "text": "<br>".join(heading),
                "font": {"size": 14},
                "x": 0.01,
                "y": 1,
                "yanchor": "top",
                "pad": {"t": 22},
            },
            "showlegend": legend,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "margin": {"l": 16, "r": 16, "b": 16, "t": 28 + 19 * len(heading) + 30 * legend},
            "font": {"family": "system-ui, sans-serif"},
            "paper_bgcolor": _CLEAR,
            "plot_bgcolor": _CLEAR,
            "meta": {"title": _text(title), "least_width": least_width},
            **layout,
        },
    }
