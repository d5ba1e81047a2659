"""Finds the files that the site is built from."""

from importlib.metadata import distribution
from pathlib import Path


def files_under(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }


def installed(package: str, name: str) -> Path:
    """The file of a Python package whose path ends with `name`."""
    (file,) = (one for one in distribution(package).files or () if one.match(name))
    return Path(file.locate())


def plotly_script() -> Path:
    return installed("plotly", "package_data/plotly.min.js")
