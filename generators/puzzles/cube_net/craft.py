"""What a net lies on, and what it is cut from."""

from collections.abc import Sequence

from trace_tasks_core.draw import BLACK, Box, Canvas, Colour, Look, Point, mix, rgb

_KRAFT, _MAT, _WOOD = rgb("#b9854a"), rgb("#1f8a5b"), rgb("#a86b32")
_RULING, _PLANK = 28, 112
_SHADOW = 10


def papers(look: Look, hues: Sequence[Colour]) -> list[Colour]:
    """A paper for each of six hues."""
    theme = look.theme
    if look["paper"] == "patchwork":
        return [theme.tint(hue) for hue in hues]
    kraft = theme.panel if theme.textbook else mix(theme.panel, _KRAFT, 0.3)
    return [{"plain": theme.panel, "tinted": theme.tint(hues[0]), "kraft": kraft}[look["paper"]]] * 6


def draw_backdrop(canvas: Canvas, style: str, mat: Box, silhouette: Sequence[Point]) -> None:
    theme = canvas.theme
    if style == "blank" or theme.textbook:
        return
    if style == "shadow":
        shadow = [(x + _SHADOW, y + _SHADOW) for x, y in silhouette]
        canvas.polygon(shadow, mix(theme.page, BLACK, 0.5 if theme.dark else 0.13))
        return
    ground = theme.page if style == "mat" else mix(theme.page, _WOOD if style == "desk" else _MAT, 0.2)
    ruling = mix(ground, theme.ink, 0.08)
    canvas.rect(mat, ground, ruling)
    for y in range(int(mat.y0), int(mat.y1), _PLANK if style == "desk" else _RULING):
        canvas.line((mat.x0, y), (mat.x1, y), ruling, 1)
    if style != "desk":
        for x in range(int(mat.x0), int(mat.x1), _RULING):
            canvas.line((x, mat.y0), (x, mat.y1), ruling, 1)
