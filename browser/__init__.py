"""Builds the site: the app's own pages and Python, as static files that answer on the device."""

from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent
NPM = ROOT / "node_modules"
PLOTLY = "plotly/package_data/plotly.min.js"  # in its Python package
