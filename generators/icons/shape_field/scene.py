"""Icons strewn over a board."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from trace_tasks_core import Scene, Task
from trace_tasks_core.draw import BLACK, NAMED, WHITE, Box, Canvas, Look, Point, legible, mix, rgb
from trace_tasks_core.draw.icons import PETALS, Pose, draw_icon

from .boards import draw_board as draw_board
from .field import CROWD, FLOWERS, LEGEND_HEIGHT, MIRRORED, OUTLINES, RADII, Icon, Layout, canvas_sizes, scatter

FIELD = Scene(
    "icons",
    "shape_field",
    {"finish": ("inked", "toned", "sticker"), "board": ("card", "framed", "squared"), "lying": ("upright",)},
    higher_axes={
        "finish": ("inked", "sticker", "enamel", "biscuit", "cutout"),
        "board": ("notebook", "gingham", "planks", "cork", "sprinkled"),
        "lying": ("turned",),
    },
)

_TURNS = range(0, 360, 30)
_RIMS = {"enamel": rgb("#e6c15c"), "biscuit": rgb("#e5bd8a")}
_LEGEND_ENTRY, _LEGEND_RADIUS = 148, 34


class Shown(Protocol):
    @property
    def icons(self) -> tuple[Icon, ...]: ...


State = TypeVar("State", bound=Shown)


class FieldTask(Task[State]):
    scene = FIELD
    edition = 2

    def layout(self, state: State) -> Layout | None:
        """Where the icons lie, if the question rests on that."""
        return None

    def family(self, state: State) -> object:
        return self.layout(state) or self.meaning(state)

    def places_in_words(self, state: State) -> list[str]:
        layout = self.layout(state)
        if layout is None:
            return ["On the board"] * len(state.icons)
        return [f"{x} from the left and {y} from the top" for x, y in layout.spots]

    def in_words(self, state: State) -> str:
        lines = (f"{place}: {icon}." for place, icon in zip(self.places_in_words(state), state.icons, strict=True))
        return "\n".join([f"There are {len(state.icons)} icons.", *sorted(lines)])

    def prompt_notes(self, state: State) -> list[str]:
        first = state.icons[0]
        return ["legend"] * bool(first.hand) + ["petals"] * (first.shape_set == FLOWERS)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_field(look, self.layout(state) or scatter(look.layout, len(state.icons)), state.icons)


def put_icon(canvas: Canvas, look: Look, icon: Icon, center: Point, reach: float) -> Box:
    """Draw an icon, where a large one may reach this far from its center."""
    theme, fill, finish = look.theme, NAMED[icon.color], look["finish"]
    radius = int(min(reach, 72)) // 4 * 4 * RADII[icon.size] // RADII["large"]  # few sizes, so that stamps are reused
    pose = Pose(look.layout.pick(_TURNS) if look["lying"] == "turned" else 0, icon.hand == MIRRORED)
    shade = mix(theme.panel, BLACK, 0.55 if theme.dark else 0.3)
    edge, halo, shadow = theme.ink, None, None
    if finish == "toned":
        toned = mix(fill, WHITE if theme.dark else BLACK, 0.4)
        edge = legible(toned, theme.panel, theme.tint(theme.accent), theme.tint(theme.ink), ratio=3.2)
    elif finish == "sticker":
        edge, halo, radius = mix(fill, BLACK, 0.6), WHITE if theme.dark else mix(WHITE, fill, 0.28), radius - 2
    elif finish == "cutout":
        edge, shadow = mix(fill, WHITE if theme.dark else BLACK, 0.6), shade
    elif finish in _RIMS:
        halo, shadow, radius = _RIMS[finish], shade, radius - 2
        edge = mix(halo if finish == "enamel" else fill, BLACK, 0.65)
    return draw_icon(
        canvas, icon.outline, center, radius, fill, edge, pattern=icon.pattern, halo=halo, pose=pose, shadow=shadow
    )


def _draw_legend(canvas: Canvas, look: Look, room: Box, shapes: Sequence[str]) -> None:
    """Each shape, unmirrored, above its name."""
    card = look.somewhere(room, min(_LEGEND_ENTRY * len(shapes), room.width), room.height)
    canvas.card(card, stroke=look.theme.line)
    for shape, entry in zip(shapes, card.grid(len(shapes)), strict=True):
        draw_icon(canvas, shape, entry.point(0.5, 0.38), _LEGEND_RADIUS, look.theme.muted)
        name = f"{shape} ({PETALS[shape]})" if shape in PETALS else shape
        canvas.text(name, entry.point(0.5, 0.84), 20, bold=True, fit=entry.width - 12)


def draw_field(look: Look, layout: Layout, icons: Sequence[Icon]) -> Canvas:
    """Draw the icons on their spots, and place them as `icon_0`, `icon_1` and so on."""
    sizes = canvas_sizes(max(len(icons), CROWD) if icons[0].hand else len(icons))  # a legend needs the width
    size = min(sizes, key=lambda size: abs(size[0] * layout.height - size[1] * layout.width))
    canvas = look.canvas(*size)
    room = draw_board(canvas, look)
    if icons[0].hand:
        strip, room = room.cut_top(LEGEND_HEIGHT, 4)
        _draw_legend(canvas, look, strip, OUTLINES[icons[0].shape_set])
    scale = min(room.width / layout.width, room.height / layout.height)
    left, top, *_ = look.somewhere(room, layout.width * scale, layout.height * scale)
    for at, (icon, (x, y)) in enumerate(zip(icons, layout.spots, strict=True)):
        center = (left + x * scale, top + y * scale)
        canvas.place(f"icon_{at}", put_icon(canvas, look, icon, center, RADII["large"] * scale))
    return canvas
