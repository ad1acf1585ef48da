"""How the cells of a minefield look: in the desktop game, in apps and in a puzzle book."""

from typing import NamedTuple

from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, legible, mix, on, rgb

YELLOW, DARK = rgb("#fbd93c"), rgb("#17171a")
_RED = rgb("#e02020")
_NUMBERS = tuple(map(rgb, ("#1d4ed8", "#15803d", "#dc2626", "#6d28d9", "#9a3412", "#0f766e", "#1f2937", "#6b7280")))
_CHEQUER = 0.06


class Skin(NamedTuple):
    """Covered cells differ from open ones in lightness, and not only in hue or bevel."""

    window: Colour
    covered: Colour
    opened: Colour
    numbers: tuple[Colour, ...] = _NUMBERS
    flag: Colour = _RED
    marked: Colour = YELLOW
    chequered: bool = False

    def shaded(self) -> "Skin":
        """The skin of every other cell."""
        return self._replace(covered=mix(self.covered, BLACK, _CHEQUER), opened=mix(self.opened, BLACK, _CHEQUER))


_SKINS = {
    "classic": Skin(rgb("#c3c3c3"), rgb("#9fa3aa"), rgb("#f1f1ef")),
    "lawn": Skin(rgb("#3f6a26"), rgb("#7fb842"), rgb("#f7e9cd")),
    "ocean": Skin(rgb("#16365c"), rgb("#58a0e8"), rgb("#f2f7fc")),
    "meadow": Skin(rgb("#44702a"), rgb("#7cb63c"), rgb("#f6e4c6"), chequered=True),
    "night": Skin(rgb("#14171d"), rgb("#8794a8"), rgb("#252b36")),
    "minimal": Skin(rgb("#f6f1ea"), rgb("#d97f4e"), rgb("#fffcf7"), (rgb("#3b3633"),) * 8, WHITE),
}
_PRINTED = Skin(WHITE, rgb("#b0b0b0"), WHITE, (BLACK,) * 8, BLACK, rgb("#747474"))


def skin_of(look: Look) -> Skin:
    """The look's skin. The one called `themed` takes the theme's colours."""
    theme = look.theme
    if theme.textbook:
        return _PRINTED
    covered = mix(theme.accent, theme.panel if theme.dark else WHITE, 0.35)
    return _SKINS.get(look["skin"], Skin(theme.tint(theme.accent), covered, theme.panel))


def draw_open(canvas: Canvas, cell: Box, skin: Skin, style: str, number: int) -> None:
    """An open cell, which is blank if its number is 0."""
    canvas.rect(cell.inset(1), skin.opened, radius=cell.width // 12 * (style == "rounded"))
    if number:
        ink = legible(skin.numbers[number - 1], skin.opened, ratio=7 if on(skin.opened) == WHITE else 4.5)
        canvas.text(str(number), cell.center, cell.width * 0.62, ink, bold=True)


def draw_cover(canvas: Canvas, cell: Box, face: Colour, style: str) -> None:
    """The tile on a covered cell."""
    box = cell.inset(1)
    lit, shaded, edge = mix(face, WHITE, 0.55), mix(face, BLACK, 0.35), box.width // 11
    if style == "beveled":
        canvas.rect(box, lit)
        canvas.polygon([(box.x1, box.y0), (box.x1, box.y1), (box.x0, box.y1)], shaded)
        canvas.rect(box.inset(edge), face)
    elif style == "rounded":
        canvas.rect(box, shaded, radius=2 * edge)
        canvas.rect(box._replace(y1=box.y1 - edge), face, radius=2 * edge)
    else:
        canvas.rect(box, face, mix(face, BLACK, 0.2), 2)


def draw_flag(canvas: Canvas, cell: Box, skin: Skin) -> None:
    """A flag, whose pole and outline carry the contrast."""
    cloth, pole = [cell.point(0.38, 0.18), cell.point(0.78, 0.36), cell.point(0.38, 0.54)], on(skin.covered)
    canvas.polygon(cloth, skin.flag, pole, 2, needed=True)
    canvas.rect(Box(*cell.point(0.34, 0.17), *cell.point(0.4, 0.74)), pole)
    canvas.rect(Box(*cell.point(0.24, 0.71), *cell.point(0.56, 0.79)), pole, radius=2)
