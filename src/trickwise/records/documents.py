"""The data of a versioned TOML or JSON document."""

import json
import tomllib
from collections import Counter
from typing import Any

from trickwise.errors import InputError, LimitError, ParseError
from trickwise.files import check_size
from trickwise.limits import MOST_NESTING, allow_deep_nesting

_RETYPE = "Replace each with a plain space."
_LOOK_ALIKES = {
    **dict.fromkeys("\xa0\u2007\u202f", ("a non-breaking space", _RETYPE)),
    **dict.fromkeys("\u2002\u2003\u2009\u200a\u3000", ("a space of another width", _RETYPE)),
    **dict.fromkeys("\u200b\u2060\ufeff", ("an invisible character", "Delete each.")),
    **dict.fromkeys("“”„‘’", ("a curly quote", 'Use straight double quotes, as in "4S".')),
}


def parse_document(text: str, kind: str, version: int, megabytes: int = 1) -> dict[str, Any]:
    """The data of a document of this `version` or an older one, less its version."""
    check_size(len(text), kind, megabytes)
    allow_deep_nesting()
    text = text.removeprefix("\ufeff")
    try:
        data = (
            json.loads(text, object_pairs_hook=_without_repeats)
            if text.lstrip().startswith("{")
            else tomllib.loads(text)
        )
    except json.JSONDecodeError as error:
        _check_pasted(text, error.pos, kind)
        raise ParseError(f"The {kind} is not valid JSON: {error.msg}.", text, error.pos) from None
    except tomllib.TOMLDecodeError as error:
        fault = _toml_error(str(error), text, kind)
        _check_pasted(text, fault.position, kind)
        raise fault from None
    except RecursionError:
        raise LimitError(f"The {kind} is nested past the limit of {MOST_NESTING} levels.") from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"The {kind} holds a number that is far too long.") from None
    found = data.pop("version", version)
    if type(found) is not int or not 1 <= found <= version:
        advice = (
            "Upgrade Trickwise to read it."
            if type(found) is int and found > version
            else f"Write version = {version}."
        )
        raise InputError(
            f"This {kind} has version {found!r}, which is not known here. {advice}", "version"
        )
    return dict(data)


def _check_pasted(text: str, position: int, kind: str) -> None:
    """Web pages and word processors put in characters that look like plain ones, or like none."""
    culprit = text[position : position + 1]
    if culprit in _LOOK_ALIKES:
        name, cure = _LOOK_ALIKES[culprit]
        raise ParseError(
            f"The {kind} has {name} here, as text from a web page may, and {text.count(culprit):,} "
            f"in all. {cure}",
            text,
            position,
        )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise InputError(f"The key {key[:60]!r} is given twice in one table.", key)
    return dict(pairs)


def _toml_error(message: str, text: str, kind: str) -> ParseError:
    reason, _, place = message.rpartition(" (at ")
    numbers = [int(word) for word in place.strip(")").replace(",", "").split() if word.isdigit()]
    position = len(text.rstrip())
    if numbers:
        position = (
            sum(len(line) + 1 for line in text.split("\n")[: numbers[0] - 1]) + numbers[1] - 1
        )
    hint = (
        ' A text goes in straight double quotes, as in "4S".' if reason == "Invalid value" else ""
    )
    return ParseError(
        f"The {kind} is not valid TOML: {reason}.{hint}", text, min(position, len(text))
    )
