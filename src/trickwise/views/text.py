"""A report as text. A table too wide for the terminal is cut into panels, never squeezed."""

import textwrap
from collections.abc import Iterator, Sequence

from trickwise.errors import printable
from trickwise.views.report import Report, Table

_STYLES = {"strong": "\x1b[1m", "faint": "\x1b[2m"}
_GAP = "  "


def report_text(
    report: Report, width: int = 100, styled: bool = False, details: bool = False
) -> str:
    def paragraph(text: str, style: str | None = None, indent: str = "") -> str:
        lines = textwrap.wrap(printable(text), width, subsequent_indent=indent)
        return "\n".join(_style(line, style, styled) for line in lines)

    blocks = [paragraph(report.verdict, "strong")]
    blocks.append(paragraph(report.headline, None if report.verdict else "strong"))
    blocks.append("\n".join(paragraph(line, indent="    ") for line in report.context))
    for table in (one for one in report.tables if details or not one.detail):
        parts = [
            paragraph(table.title, "strong"),
            "\n\n".join(_panels(table, width, styled)),
            paragraph(table.note, "faint"),
        ]
        blocks.append("\n".join(filter(None, parts)))
    blocks.append("\n".join(paragraph(note, "faint") for note in report.notes))
    return "\n\n".join(filter(None, blocks))


def _style(line: str, style: str | None, styled: bool) -> str:
    return f"{_STYLES[style]}{line}\x1b[0m" if style and styled else line


def _panels(table: Table, width: int, styled: bool) -> Iterator[str]:
    cells = [
        [printable(str(c)).replace("\n", " ") for c in row] for row in (table.columns, *table.rows)
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for columns in _split_columns(widths, table.labels, width):
        header, *rows = (
            _GAP.join(
                row[c].ljust(widths[c]) if c < table.labels else row[c].rjust(widths[c])
                for c in columns
            )
            for row in cells
        )
        lines = [header.rstrip(), "─" * len(header)]
        for index, row in enumerate(rows):
            if index == table.line_before:
                lines.append("━" * len(header))
            lines.append(_style(row.rstrip(), table.emphasis.get(index), styled))
        if table.line_before == len(rows):
            lines.append("━" * len(header))
        yield "\n".join(lines)


def _split_columns(widths: Sequence[int], labels: int, width: int) -> Iterator[list[int]]:
    panel = list(range(labels))
    for column in range(labels, len(widths)):
        used = sum(widths[c] + len(_GAP) for c in panel)
        if len(panel) > labels and used + widths[column] > width:
            yield panel
            panel = list(range(labels))
        panel.append(column)
    yield panel
