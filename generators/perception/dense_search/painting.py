"""Paints specimens, their tags and the sample's card."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, pairwise

from trace_tasks_core.draw import BLACK, WHITE, Box, Colour, Look, Point, mix, polar, rgb, rotated, shapes
from trace_tasks_core.draw.grounds import draw_ground, tones_of
from trace_tasks_core.draw.raster import fill_contours
from trace_tasks_core.draw.stamps import Stamp, cached

from .designs import COLOR, Design
from .field import CARD_TITLE, TAG_DROP, Field, specimen_id
from .parts import REACH, Feature, Kind, Layer, Paint

# Red, yellow, green and blue. All are light enough for black marks to show.
PALETTES = {
    "enamel": "#ee4638 #f9cd2a #35b558 #3d8bf5",
    "gouache": "#e8564e #f2cf4e #62b265 #5896dc",
    "candy": "#fb4f55 #ffde45 #45cf78 #47a4ff",
}
_SOOT, _IVORY = rgb("#1b1820"), rgb("#efe6d0")
_SHADOW_OFFSET = (3, 4)
_RING_WIDTH = 5
_BULK = 1.5  # the side of the square that holds most of a specimen, in radii


@cache
def _paints(palette: str, color: str, dark: bool) -> dict[Paint, Colour]:
    body = rgb(PALETTES[palette].split()[int(color)])
    return {
        "edge": _IVORY if dark else _SOOT,
        "body": body,
        "shade": mix(body, _SOOT, 0.25),
        "gleam": mix(body, WHITE, 0.27),
        "black": _SOOT,
        "white": WHITE,
    }


@cache
def _layers(kind: Kind, forms: str) -> list[Layer]:
    layers: list[Layer] = []
    for part in kind.stack:
        if isinstance(part, Feature):
            layers += list(part.forms.values())[int(forms[kind.features.index(part)])]
        else:
            layers.append(part)
    return layers


@cached
def _stamp(layer: Layer, radius: int, heading: int) -> Stamp:
    scale = radius / REACH
    paths = [rotated(path, heading, scale=scale) for path in layer.paths]
    if layer.width:
        return shapes.pattern(tuple(chain.from_iterable(map(pairwise, paths))), layer.width * scale, True)
    return fill_contours(paths)


class Painter:
    """A field's canvas, on which the ground and the field's own specimens are painted at once."""

    def __init__(self, field: Field, look: Look) -> None:
        self.field, self.look = field, look
        self.tones = tones_of(look)
        self.canvas = look.canvas(field.width, field.height, self.tones.base)
        self.mount = mix(self.tones.base, WHITE, 0.13 if look.theme.dark else 0.75)
        self.shadow = mix(self.tones.base, BLACK, 0.5 if look.theme.dark else 0.2)
        draw_ground(self.canvas, look, self.tones)
        rim = [polar((0, 0), field.radius, degrees) for degrees in range(0, 360, 30)]
        for at, (design, heading) in enumerate(zip(field.designs, field.headings, strict=True)):
            center = field.center(at)
            if field.tags:
                self._tag(center, field.tags[at])
            self.specimen(center, design, heading)
            region = [(center[0] + x, center[1] + y) for x, y in rim]
            self.canvas.place(specimen_id(at), center, size=_BULK * field.radius, region=region)

    def specimen(self, center: Point, design: Design, heading: int) -> None:
        canvas, radius = self.canvas, self.field.radius
        if not canvas.paints:
            return
        x, y = round(center[0]), round(center[1])
        paints = _paints(self.look["palette"], design[COLOR], self.look.theme.dark)
        stamps = [(layer, _stamp(layer, radius, heading)) for layer in _layers(self.field.species, design[COLOR + 1 :])]
        for layer, stamp in stamps:
            if layer.casts_shadow:
                canvas.paint(stamp, x + _SHADOW_OFFSET[0], y + _SHADOW_OFFSET[1], self.shadow)
        for layer, stamp in stamps:
            canvas.paint(stamp, x, y, paints[layer.paint])
        canvas.mark(needed=True)

    def _tag(self, center: Point, text: str) -> None:
        """A round mount, with the tag on its lower rim."""
        canvas, theme, radius = self.canvas, self.look.theme, self.field.radius
        canvas.disc(center, 1.15 * radius, self.mount)
        x, top = center[0], center[1] + radius + 2
        tag = Box(x - 0.68 * radius, top, x + 0.68 * radius, top + TAG_DROP * radius)
        canvas.rect(tag, theme.ink, radius=5)
        canvas.text(text, tag.center, 0.44 * radius, theme.panel, bold=True, fit=tag.width - 6)

    def ring(self, center: Point) -> None:
        """A ring that just clears a specimen."""
        colour = rgb("#ff7df0" if self.look.theme.dark else "#a412b8")
        self.canvas.disc(center, self.field.radius + _RING_WIDTH - 1, None, colour, _RING_WIDTH, needed=True)

    def card(self, offsets: Sequence[Point], designs: Sequence[Design], headings: Sequence[int]) -> Point:
        """The card with the sample, whose specimens lie at offsets from the point that is returned."""
        canvas, theme, box = self.canvas, self.look.theme, Box(*self.field.card)
        canvas.rect(box.moved(*_SHADOW_OFFSET), self.shadow, radius=12)
        canvas.rect(box, theme.panel, theme.ink, 3, radius=12)
        title, room = box.cut_top(CARD_TITLE)
        canvas.rect(title.inset(7, 0).moved(0, 7)._replace(y1=title.y1), theme.ink, radius=6)
        canvas.text("Sample", (title.center[0], title.center[1] + 3), 19, theme.panel, bold=True)
        middle = Box.around(offsets).center
        x, y = round(room.center[0] - middle[0]), round(room.center[1] - middle[1])
        for (across, down), design, heading in zip(offsets, designs, headings, strict=True):
            self.specimen((x + across, y + down), design, heading)
        canvas.place("sample", box)
        return x, y


def card_size(offsets: Sequence[Point], radius: int) -> Point:
    """The width and height of a card for specimens at these offsets."""
    held = Box.around(offsets, radius + 16)
    return held.width, held.height + CARD_TITLE
