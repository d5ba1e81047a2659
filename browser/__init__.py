"""Builds the site: the app's own pages and Python, as static files that answer on the device."""

from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent
NPM = ROOT / "node_modules"
