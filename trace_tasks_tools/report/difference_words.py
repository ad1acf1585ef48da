"""Prints a difference so that rounding never blurs its verdict."""

from .differences import ALPHA
from .intervals import Estimate

_P_DIGITS = range(2, 18)
_LEAST_P = 1e-300


def points(share: float | None) -> str:
    """A signed difference in points. One that would round to zero keeps its first digit."""
    if share is None:
        return "-"
    if not share:
        return "0.0"
    text = f"{100 * share:+.1f}"
    return text if float(text) else f"{100 * share:+.1g}"


def gain(difference: Estimate | None) -> str:
    """The difference itself."""
    return points(difference["mean"] if difference else None)


def limits(difference: Estimate | None) -> str:
    """Its interval."""
    return f"{points(difference['low'])} to {points(difference['high'])}" if difference else "-"


def p_value(difference: Estimate | None) -> str:
    """Its p-value, with as many digits as show which side of the threshold it is on."""
    if not difference:
        return "-"
    texts = (f"{max(difference['p_value'], _LEAST_P):.{digits}g}" for digits in _P_DIGITS)
    return next((text for text in texts if float(text) != ALPHA), str(ALPHA))


def evidence(difference: Estimate) -> str:
    """The interval and the p-value, for a sentence. The first comparisons had a p-value for accuracy alone."""
    if "p_value" not in difference:
        return f"95% CI {limits(difference)}"
    relation = "<" if difference["p_value"] < _LEAST_P else "="
    return f"95% CI {limits(difference)}, p {relation} {p_value(difference)}"
