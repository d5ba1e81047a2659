"""Published and independently computed figures."""

import json
from pathlib import Path


def load(name):
    figures = json.loads(Path(__file__).with_name(f"{name}.json").read_text("utf-8"))
    del figures["source"]
    return figures
