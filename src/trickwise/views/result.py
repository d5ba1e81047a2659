"""The views that every result has."""

import io
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, get_type_hints

from trickwise.files import FilePath, writing
from trickwise.records.writing import to_json
from trickwise.replacing import check_report
from trickwise.views.charts import Chart, chart_page
from trickwise.views.html import report_html
from trickwise.views.origin import Origin
from trickwise.views.report import Report
from trickwise.views.sheet import Sheet
from trickwise.views.text import report_text

if TYPE_CHECKING:
    import pandas

__all__ = ["Result"]


@dataclass(frozen=True)
class Views:
    """A result in the neutral forms that front ends draw. `charts` has each that a page offers."""

    report: Callable[[], Report]
    sheet: Callable[[], Sheet]
    charts: Callable[[], dict[str, Chart]]


class Result(ABC):
    """An answer that shows itself as text, JSON, CSV, a data frame, a chart or a notebook table.

    A subclass is immutable, and supplies the four abstract methods. The return type of its `_json`
    is what the HTTP API publishes as its schema.
    """

    @abstractmethod
    def _json(self) -> object: ...

    @abstractmethod
    def _report(self) -> Report: ...

    @abstractmethod
    def _sheet(self) -> Sheet: ...

    @abstractmethod
    def _chart(self) -> Chart: ...

    def _origin(self) -> Origin:
        return Origin()

    def _charts(self) -> dict[str, Chart]:
        return {"main": self._chart()}

    def _views(self) -> Views:
        return Views(self._report, self._sheet, self._charts)

    def to_dict(self) -> dict[str, Any]:
        """The JSON object that the command and the web API give."""
        return to_json(self._json()) | to_json(self._origin().json())

    def to_csv(self, path: FilePath | None = None, *, overwrite: bool = False) -> str:
        """The rows as CSV. With a `path`, they are written there too. A file that is not a report
        is replaced only with `overwrite`."""
        buffer = io.StringIO()
        self._sheet().write_csv(buffer)
        if path is not None:
            check_report(path, overwrite)
            with writing(path) as file:
                file.write(buffer.getvalue())
        return buffer.getvalue()

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows of the CSV as a data frame."""
        return self._sheet().to_pandas()

    def figure(self) -> Any:
        """The chart, as a Plotly figure."""
        from plotly.graph_objects import Figure

        return Figure(self._chart())

    def save_chart(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the chart as an HTML page that opens offline."""
        check_report(path, overwrite)
        page = chart_page(self._chart())
        with writing(path) as file:
            file.write(page)

    def __repr__(self) -> str:
        return report_text(self._report())

    def _repr_html_(self) -> str:
        return report_html(self._report())


def views_of(result: Result) -> Views:
    return result._views()  # noqa: SLF001


def json_type(kind: type[Result]) -> Any:
    """The record whose keys `to_dict` gives, besides those of its origin."""
    return get_type_hints(kind._json)["return"]  # noqa: SLF001
