"""The look that diagrams of nodes share: a backdrop, named nodes, and tags that sit on edges."""

from .canvas import Canvas
from .colours import BLACK, WHITE, Colour, legible, mix, on
from .geometry import Box, Point
from .look import Look

NODE_AXES = {
    "node_style": ("solid", "outlined", "confetti", "rimmed"),
    "backdrop": ("plain", "card", "dots", "squared"),
    "hue": ("first", "second", "third", "fourth", "fifth"),
}
HIGHER_NODE_AXES = {
    "node_style": (*NODE_AXES["node_style"], "tile", "station", "ball"),
    "backdrop": ("plain", "card", "dots"),  # rulings would run beside routed edges
}

_TILE_INSET = 3


def hue_of(look: Look, shift: int = 0) -> Colour:
    """The diagram's main colour, or one further along the theme's palette."""
    return look.theme.series[(NODE_AXES["hue"].index(look["hue"]) + shift) % 7]


def edge_colour(look: Look) -> Colour:
    """A quiet colour for edges, leaning towards the main one."""
    theme = look.theme
    return theme.ink if theme.textbook else theme.readable(mix(theme.muted, hue_of(look), 0.25))


def backdrop_colour(look: Look) -> Colour:
    """What lies behind the diagram."""
    return look.theme.panel if look["backdrop"] in ("card", "squared") else look.theme.page


def rim_slack(look: Look) -> int:
    """How far inside its radius a line must end, to be sure of touching a node."""
    return 1 + _TILE_INSET * (look["node_style"] == "tile")


def diagram_canvas(look: Look, width: int, height: int) -> Canvas:
    """A canvas with the look's backdrop. Rulings are far fainter than any edge."""
    theme, style, step = look.theme, look["backdrop"], look.layout.pick((40, 48, 56))
    canvas = look.canvas(width, height, theme.panel if style == "squared" else theme.page)
    if theme.textbook:
        return canvas
    if style == "card":
        canvas.card(canvas.box.inset(12), radius=22)
    elif style == "squared":
        faint = mix(theme.panel, hue_of(look), 0.09)
        for x in range(step // 2, width, step):
            canvas.paint_box(x, 0, x + 1, height, faint)
        for y in range(step // 2, height, step):
            canvas.paint_box(0, y, width, y + 1, faint)
    elif style == "dots":
        for x in range(step // 2, width, step):
            for y in range(step // 2, height, step):
                canvas.paint_box(x, y, x + 2, y + 2, theme.grid)
    canvas.mark(needed=False)
    return canvas


def draw_node(
    canvas: Canvas, look: Look, name: str, at: Point, radius: int, number: int, *, doubled: bool = False
) -> None:
    """Draw a node and place it as `node_<name>`. `number` picks its confetti colour; `doubled` adds an inner ring."""
    theme, style = look.theme, look["node_style"]
    colour = hue_of(look, number if style == "confetti" else 0)
    if style == "tile":
        fill = theme.panel if theme.textbook else mix(theme.panel, colour, 0.2)
        ink = ring = legible(theme.ink, fill)
        tile = Box.at(at, 2 * (radius - min(_TILE_INSET, radius // 9)))
        canvas.rect(tile, fill, theme.ink if theme.textbook else colour, 2, radius=radius // 2, needed=True)
    elif style == "station" or theme.textbook:
        ink = ring = theme.ink
        fill = theme.tint(ink) if style in ("solid", "ball") else theme.panel
        canvas.disc(at, radius, fill, ink, 4 if style == "station" else 2, needed=True)
    elif style == "ball":
        ink = ring = _draw_ball(canvas, at, radius, colour)
    elif style in ("outlined", "confetti"):
        fill = theme.panel if style == "outlined" else mix(theme.panel, colour, 0.24)
        canvas.disc(at, radius, fill, colour, 3, needed=True)
        ink, ring = legible(theme.ink, fill), legible(colour, fill, ratio=3)
    else:
        fill = colour if theme.dark else legible(colour, WHITE)
        ink = ring = on(fill)
        canvas.disc(at, radius, fill, mix(fill, theme.ink, 0.55) if style == "rimmed" else None, 3, needed=True)
    if doubled:
        canvas.disc(at, radius - 7, None, ring, 3, needed=True)
    size = min(round(radius * 0.95), int((1.25 if doubled else 1.5) * radius / canvas.measure(name, 1, bold=True)))
    canvas.text(name, at, size, ink, bold=True)
    canvas.place(f"node_{name}", Box.at(at, 2 * radius))


def _draw_ball(canvas: Canvas, at: Point, radius: int, colour: Colour) -> Colour:
    """A sphere that is lit from the top left. Returns the ink to write on it."""
    body = mix(colour, WHITE, 0.5)
    canvas.disc(at, radius, body, colour, 2, needed=True)
    for shade in range(1, 5):
        lit = (at[0] - 2 * shade, at[1] - 2 * shade)
        if (size := radius - 2 - 4 * shade) > 0:
            canvas.disc(lit, size, mix(body, WHITE, 0.17 * shade))
    return BLACK


def draw_tag(canvas: Canvas, look: Look, name: str, text: str, at: Point, size: int = 19) -> None:
    """Draw a label astride its edge, where it can belong to no other, and place it as `name`."""
    height = 2 * round(size * 0.74)
    width = max(height, 2 * round(canvas.measure(text, size, bold=True) / 2) + 12)
    box = Box.at((round(at[0]), round(at[1])), width, height)
    canvas.rect(box, look.theme.panel, edge_colour(look), 1, radius=9)
    canvas.text(text, box.center, size, bold=True)
    canvas.place(name, box)
