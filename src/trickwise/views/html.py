"""A report as HTML, for a notebook."""

from collections.abc import Sequence
from html import escape

from trickwise.views.report import Cell, Report, Table

_EMPHASIS = {"strong": "font-weight:bold;", "faint": "opacity:.6;", None: ""}


def report_html(report: Report) -> str:
    first, *rest = filter(None, [report.verdict, report.headline])
    parts = [f"<p><strong>{escape(first)}</strong></p>", *(f"<p>{escape(one)}</p>" for one in rest)]
    parts += [f"<div>{escape(line)}</div>" for line in report.context]
    parts += [_table(table) for table in report.tables if not table.detail]
    if details := "".join(_table(table) for table in report.tables if table.detail):
        parts.append(f"<details><summary>More tables</summary>{details}</details>")
    parts += [_small(note) for note in report.notes]
    return "\n".join(parts)


def _small(note: str) -> str:
    return f"<div><small>{escape(note)}</small></div>"


def _table(table: Table) -> str:
    def row(cells: Sequence[Cell], tag: str, style: str = "") -> str:
        sides = ("left" if column < table.labels else "right" for column in range(len(cells)))
        html = "".join(
            f'<{tag} style="{style}white-space:pre;text-align:{side}">{escape(str(cell))}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{html}</tr>"

    body = "".join(
        row(
            cells,
            "td",
            _EMPHASIS[table.emphasis.get(index)]
            + ("border-top:3px solid;" if index == table.line_before else ""),
        )
        for index, cells in enumerate(table.rows)
    )
    head = f"<caption>{escape(table.title)}</caption><thead>{row(table.columns, 'th')}</thead>"
    return f"<table>{head}<tbody>{body}</tbody></table>{_small(table.note)}"
