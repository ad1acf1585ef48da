"""Light and dark themes. Their contrasts are computed, so a new theme is legible whatever colours it starts from."""

from dataclasses import dataclass
from functools import cache

from .colours import MARK_CONTRAST, Colour, legible, luminance, mix, rgb

_PALETTES = {
    "clear": "#2f6fde #e8710a #1f9d55 #d6336c #7c4dd6 #0c9fb0 #a67c00 #6b7280",
    "earth": "#1f7a78 #c8553d #3d5a99 #b8860b #8e4585 #5b8c2a #8a5a3c #607080",
    "jewel": "#6d45d8 #0d9488 #e11d48 #ca8a04 #0284c7 #c026d3 #4d8f0f #78716c",
    "neon": "#5ab0ff #ffa94d #51d88a #ff7aa8 #b699ff #3fdde0 #f2dc5d #b4bcc8",
    "glow": "#4fd6be #ff8f70 #82aaff #ffd166 #e599f7 #a3d95b #d9a77c #aab4c0",
    "greys": "#000000 #787878 #3c3c3c #5a5a5a #1e1e1e #696969 #2d2d2d #4b4b4b",
}
# page, panel, ink, palette, and the palette's colour that serves as the accent
_THEMES = {
    "paper": ("#f3f4f6", "#ffffff", "#1b1f27", "clear", 0),
    "snow": ("#ffffff", "#f7f9fc", "#111827", "jewel", 4),
    "cream": ("#f5eedd", "#fffcf4", "#33291a", "earth", 1),
    "mint": ("#e4f3ec", "#fbfefc", "#12302a", "earth", 0),
    "sky": ("#e3eefb", "#fbfdff", "#12253f", "clear", 0),
    "lilac": ("#eee9f8", "#fdfcff", "#271b45", "jewel", 0),
    "blush": ("#fbebe9", "#fffcfb", "#3a1c20", "jewel", 2),
    "stone": ("#e9e7e2", "#faf9f6", "#24231f", "earth", 2),
    "charcoal": ("#16181d", "#23262e", "#f1f3f7", "neon", 0),
    "midnight": ("#0c1428", "#17233f", "#e9f0ff", "neon", 1),
    "chalkboard": ("#14251f", "#1e352d", "#f1f6ee", "glow", 3),
    "plum": ("#1d1426", "#2c2039", "#f7effc", "glow", 4),
    "espresso": ("#1f1814", "#2f2620", "#faf1e6", "glow", 1),
    "abyss": ("#071e26", "#0f303b", "#e8f7f8", "glow", 0),
}
THEME_NAMES = tuple(_THEMES)
"""The themes in colour, which every scene has."""

TEXTBOOK = "textbook"
_BLACK_ON_WHITE = ("#ffffff", "#ffffff", "#000000", "greys", 0)

_TINT = 0.14


@dataclass(frozen=True)
class Theme:
    """Backgrounds are `page`, `panel` and any `tint`.

    Against them, `ink`, `muted` and `accent` reach 4.5:1 and suit text; `line` and the eight `series` colours reach
    3:1 and suit needed marks. `grid` is faint, for borders and rulings that only help.
    """

    name: str
    dark: bool
    page: Colour
    panel: Colour
    ink: Colour
    muted: Colour
    accent: Colour
    line: Colour
    grid: Colour
    series: tuple[Colour, ...]

    @property
    def textbook(self) -> bool:
        """Whether all is black, white or grey. Things must then differ in shape, pattern or label, not in `series`."""
        return self.name == TEXTBOOK

    def tint(self, colour: Colour) -> Colour:
        """A wash of a colour over the panel."""
        return mix(self.panel, colour, _TINT)

    def readable(self, colour: Colour) -> Colour:
        """The nearest shade of a colour that suits text in this theme."""
        return legible(colour, self.page, self.panel, self.tint(self.ink))


@cache
def get_theme(name: str) -> Theme:
    """The theme with this name."""
    *codes, palette, accent = _BLACK_ON_WHITE if name == TEXTBOOK else _THEMES[name]
    page, panel, ink = (rgb(str(code)) for code in codes)
    behind = (page, panel, mix(panel, ink, _TINT))
    series = tuple(legible(rgb(code), *behind, ratio=MARK_CONTRAST) for code in _PALETTES[palette].split())
    return Theme(
        name=name,
        dark=luminance(page) < 0.2,
        page=page,
        panel=panel,
        ink=ink,
        muted=legible(mix(ink, panel, 0.36), *behind),
        accent=legible(series[accent], *behind),
        line=legible(mix(ink, panel, 0.6), *behind, ratio=MARK_CONTRAST),
        grid=mix(panel, ink, 0.18),
        series=series,
    )
