"""Builds the wheels for every desktop on one Linux machine. docs/install.md has the commands."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
