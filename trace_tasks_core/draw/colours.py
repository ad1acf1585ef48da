"""Colours, and WCAG contrast between them."""

from functools import lru_cache

Colour = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
TEXT_CONTRAST = 4.5
MARK_CONTRAST = 3.0

# Rounded, because `**` differs between C libraries in its last digits.
LINEAR = tuple(round(v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4, 6) for v in range(256))


def rgb(code: str) -> Colour:
    """The colour written as `#rrggbb`."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


NAMED = {
    "red": rgb("#dc2f2f"),
    "blue": rgb("#2563eb"),
    "green": rgb("#22a046"),
    "yellow": rgb("#fad620"),
    "purple": rgb("#9038d0"),
    "orange": rgb("#f98a12"),
    "pink": rgb("#f9a0cc"),
    "brown": rgb("#85532b"),
    "cyan": rgb("#35d0e0"),
    "grey": rgb("#92969d"),
}
"""Fills that a prompt may name. They are the same in every theme, so outline them with the theme's ink."""


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """`a`, moved a share of the way to `b`."""
    return round(a[0] + (b[0] - a[0]) * share), round(a[1] + (b[1] - a[1]) * share), round(a[2] + (b[2] - a[2]) * share)


def luminance(colour: Colour) -> float:
    """Relative luminance, from 0 to 1."""
    return 0.2126 * LINEAR[colour[0]] + 0.7152 * LINEAR[colour[1]] + 0.0722 * LINEAR[colour[2]]


def contrast(a: Colour, b: Colour) -> float:
    """The contrast ratio, from 1 to 21."""
    first, second = luminance(a) + 0.05, luminance(b) + 0.05
    return first / second if first > second else second / first


def on(fill: Colour) -> Colour:
    """White or black, whichever reads better on a fill. One of them always reaches 4.5:1."""
    return WHITE if contrast(WHITE, fill) >= TEXT_CONTRAST else BLACK


@lru_cache(maxsize=8192)
def legible(colour: Colour, *behind: Colour, ratio: float = TEXT_CONTRAST) -> Colour:
    """The colour, darkened or lightened just enough to reach a contrast against all that may be behind it."""
    extreme = max((BLACK, WHITE), key=lambda end: min(contrast(end, back) for back in behind))
    shades = (mix(colour, extreme, step / 25) for step in range(25))
    return next((shade for shade in shades if all(contrast(shade, back) >= ratio for back in behind)), extreme)
