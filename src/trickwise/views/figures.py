"""How numbers are written for a reader."""

import math
from dataclasses import dataclass
from fractions import Fraction

MOST_COUNT_SHOWN = 10**12  # which covers one hand. A longer count is shown only on request


def percent(share: float | Fraction, digits: int = 1) -> str:
    return f"{100 * float(share):.{digits}f}%"


def chance(probability: float | Fraction) -> str:
    """A percentage that never rounds the unlikely to 0% or the uncertain to 100%."""
    if probability in (0, 1):
        return percent(probability, 0)
    nearest_end = 100 * float(min(probability, 1 - probability))
    digits = max(4, 2 - math.floor(math.log10(nearest_end)))
    if digits <= 8:
        return percent(probability, digits)
    return f"{nearest_end:.2e}%" if probability < 0.5 else f"100% − {nearest_end:.2e}%"


def brief_chance(probability: float | Fraction) -> str:
    """As `chance`, in about three figures."""
    if not 0 < probability < 1:
        return percent(probability, 0)
    if probability > 0.9:
        digits = max(1, -math.floor(math.log10(100 * float(1 - probability))))
        return percent(probability, digits) if digits <= 4 else ">99.9999%"
    if probability < 1e-6:
        return f"{100 * float(probability):.1e}%"
    return percent(probability, min(2 - math.floor(math.log10(100 * float(probability))), 5))


def odds_against(probability: float | Fraction) -> str:
    """The N of "1 in N"."""
    ratio = 1 / probability
    if ratio >= 1e15:
        digits, power = f"{float(ratio):.3g}".split("e+")
        return f"{digits} × 10{power.translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
    return f"{float(ratio):,.0f}" if ratio >= 100 else f"{float(ratio):.3g}"


def roughly(probability: float) -> float:
    """An estimate, moved so that its "1 in N" has only three figures."""
    return probability and 1 / float(f"{1 / probability:.3g}")


def one_in(probability: float | Fraction) -> str:
    return f"1 in {odds_against(probability)}" if probability else "never"


def signed(value: float, digits: int = 2) -> str:
    rounded = round(value, digits)
    return f"{rounded:+.{digits}f}".replace("-", "−") if rounded else f"{0:.{digits}f}"


@dataclass(frozen=True)
class Figure:
    """An estimate and its standard error, as they are written."""

    value: str
    error: str

    def __str__(self) -> str:
        return f"{self.value} ± {self.error}"


def with_error(
    value: float, error: float | None, digits: int = 2, sign: bool = True
) -> Figure | str:
    """What is certain, with an error of 0, is written bare."""
    digits = _showing(error, digits)
    text = signed(value, digits) if sign else signed(value, digits).lstrip("+")
    return text if error == 0 else Figure(text, "?" if error is None else f"{error:.{digits}f}")


def percent_with_error(share: float, error: float | None) -> Figure | str:
    points = None if error is None else 100 * error
    digits = _showing(points, 1)
    text = percent(share, digits)
    return text if error == 0 else Figure(text, "?" if points is None else f"{points:.{digits}f}")


def _showing(error: float | None, digits: int) -> int:
    """Enough digits that a small error is not written as none."""
    while error and not round(error, digits):
        digits += 1
    return digits


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def fraction_text(fraction: Fraction) -> str:
    """Always `a/b`, even for 0 and 1."""
    return f"{fraction.numerator}/{fraction.denominator}"
