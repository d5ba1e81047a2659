"""The views that every result has."""

import io
from importlib import import_module
from typing import TYPE_CHECKING, Any

from trickwise.files import FilePath, writing
from trickwise.records.members import members
from trickwise.replacing import check_report
from trickwise.views.answer import Answer
from trickwise.views.charts import Chart, chart_page
from trickwise.views.html import report_html
from trickwise.views.report import Report
from trickwise.views.sheet import Sheet
from trickwise.views.text import report_text

if TYPE_CHECKING:
    import pandas


class Result(Answer):
    """An answer that shows itself as text, CSV, a data frame, a chart or a notebook table.

    Those are all made from its report, its sheet and its chart. Unless a subclass has methods for
    these three, they are the functions of those names in its folder's `report.py`.
    """

    def _views(self) -> Any:
        return import_module("..report", type(self).__module__)

    def report(self) -> Report:
        report: Report = self._views().report(self)
        return report

    def sheet(self) -> Sheet:
        sheet: Sheet = self._views().sheet(self)
        return sheet

    def chart(self) -> Chart:
        chart: Chart = self._views().chart(self)
        return chart

    def all_charts(self) -> dict[str, Chart]:
        """Each that a page offers."""
        return {"main": self.chart()}

    def to_csv(self, path: FilePath | None = None, *, overwrite: bool = False) -> str:
        """The rows as CSV. With a `path`, they are written there too. A file that is not a report
        is replaced only with `overwrite`."""
        buffer = io.StringIO()
        self.sheet().write_csv(buffer)
        if path is not None:
            check_report(path, overwrite)
            with writing(path) as file:
                file.write(buffer.getvalue())
        return buffer.getvalue()

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows of the CSV as a data frame."""
        return self.sheet().to_pandas()

    def figure(self) -> Any:
        """The chart, as a Plotly figure."""
        from plotly.graph_objects import Figure

        return Figure(self.chart())

    def save_chart(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the chart as an HTML page that opens offline."""
        check_report(path, overwrite)
        page = chart_page(self.chart())
        with writing(path) as file:
            file.write(page)

    def __repr__(self) -> str:
        return report_text(self.report())

    def _repr_html_(self) -> str:
        return report_html(self.report())

    def _figures_sheet(self) -> Sheet:
        """One row, of its own fields."""
        row = {key: value for key, value in self.to_dict().items() if key not in members(Answer)}
        return Sheet(list(row), [list(row.values())])
