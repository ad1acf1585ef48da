"""Analog clocks: flat diagrams at first, and from level 6 clocks and watches as they really come."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from trace_tasks_core import LETTERS, Scene, Task, counted, listing
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, mix, option_cards, rgb

from .diagram import draw_diagram
from .dials import HOURS, View, dials_of
from .dials import Dial as Dial
from .makes import MAKES, PLAIN
from .real import draw_real
from .times import HOUR, MINUTES_PER_ALARM_TICK, at_tick, between_numerals

State = TypeVar("State")

ACCENTS = {
    "red": "#dc2626", "orange": "#ea6a0c", "amber": "#d19a06", "green": "#16a34a", "teal": "#0d9488",
    "cyan": "#0aa2cc", "blue": "#2563eb", "indigo": "#5b4fe0", "purple": "#9333ea", "pink": "#db2777",
}  # fmt: skip

_DIAGRAM = "diagram"
_ASSORTED = "assorted"
"""Each clock of the picture has a make of its own."""

CLOCK = Scene(
    "symbolic",
    "clock",
    axes={
        "scene_variant": ("classic", "minimal", "outline"),
        "style_variant": ("accented", "marker", "studio"),
        "accent_color_name": tuple(ACCENTS),
        "make": (_DIAGRAM,),
    },
    higher_axes={"make": (*MAKES, *[_ASSORTED] * len(MAKES))},
    textbook=True,
)

_SIX = ((3, 2, (896, 672)), (2, 3, (672, 896)), (3, 2, (1120, 672)))
_EIGHT = ((4, 2, (1568, 896)), (3, 3, (1344, 1344)))
# Columns, rows and canvas, by the number of clocks.
_WALLS = {
    3: ((3, 1, (1120, 448)), (2, 2, (672, 672)), (2, 2, (896, 672))),
    4: ((4, 1, (1344, 448)), (2, 2, (672, 672)), (2, 2, (896, 672)), (2, 2, (672, 896))),
    5: _SIX,
    6: _SIX,
    8: _EIGHT,
}
_REAL_SIX = ((3, 2, (1344, 896)), (2, 3, (896, 1344)))


@dataclass(frozen=True)
class DrawnClock:
    id: str
    center_px: Point
    hour_tip_px: Point
    minute_tip_px: Point
    face_bbox_px: Box


Shown = Mapping[str, Dial | str]
"""The clocks and the texts of a picture, each under what a description calls it."""


class ClockTask(Task[State]):
    scene = CLOCK
    edition = 2

    @abstractmethod
    def shown(self, state: State) -> Shown:
        """What the picture holds."""

    def in_words(self, state: State) -> str:
        lines = ["A dial has 60 ticks, five from each hour to the next."]
        for name, held in self.shown(state).items():
            lines.append(f'{name} reads "{held}".' if isinstance(held, str) else _dial_in_words(name, held))
        return "\n".join(lines)

    def prompt_notes(self, state: State) -> list[str]:
        views = [held.view for held in self.shown(state).values() if isinstance(held, Dial) and held.view]
        needed = {
            "slant": bool(views),
            "ripple": any(view.ripple for view in views),
            "triangle": any(view.has_triangle for view in views),
            "mirror": any(view.may_be_mirrored for view in views),
            "idle_second": any(view.idle_second is not None for view in views),
            "sub_dials": any(view.sub_dials for view in views),
        }
        return [note for note, is_needed in needed.items() if is_needed]


class DialTask(ClockTask[Dial]):
    """A task about one large clock."""

    def shown(self, state: Dial) -> Shown:
        return {"The clock": state}

    def draw(self, state: Dial, look: Look) -> Canvas:
        return draw_single(state, look)

    def prompt_notes(self, state: Dial) -> list[str]:
        return super().prompt_notes(state) or ["turned"]


def _dial_in_words(name: str, dial: Dial) -> str:
    pointing = {"hour": between_numerals(dial.time), "minute": at_tick(dial.time % HOUR)}
    if dial.second is not None:
        pointing["second"] = at_tick(dial.second)
    if dial.alarm is not None:
        pointing["alarm"] = at_tick(dial.alarm // MINUTES_PER_ALARM_TICK)
    way = "clockwise" if dial.tilt > 0 else "counterclockwise"
    face = f"a dial that is turned {counted(abs(dial.tilt), 'degree')} {way}" if dial.tilt else "an upright dial"
    sentences = [f"Its {hand} hand is {where}." for hand, where in pointing.items()]
    return " ".join([f"{name} has {face}.", *(_view_in_words(dial.view) if dial.view else ()), *sentences])


def _view_in_words(view: View) -> list[str]:
    numerals = f"It is numbered only at {listing(view.numerals)}." if view.numerals else "It has no numerals."
    said = {
        "It is seen in a mirror.": view.mirrored,
        f"It leans away by {counted(view.slant, 'degree')}.": view.slant,
        "It is seen through wavy glass.": view.ripple,
        numerals: view.numerals != HOURS,
        "A triangle marks the 12.": view.has_triangle,
        f"It has {counted(view.sub_dials, 'small inner dial')}.": view.sub_dials,
        "It also has a thin hand for the seconds.": view.idle_second is not None,
    }
    return [sentence for sentence, is_true in said.items() if is_true]


def shown_options(held: Iterable[Dial | str]) -> Shown:
    """What the options A, B and so on hold."""
    return {f"Option {letter}": option for letter, option in zip(LETTERS, held, strict=False)}


def accent_of(look: Look) -> Colour:
    """The look's accent, in a shade that reads in its theme."""
    return look.theme.ink if look.theme.textbook else look.theme.readable(rgb(ACCENTS[look["accent_color_name"]]))


def drawn(canvas: Canvas, name: str) -> DrawnClock:
    """Where a clock landed."""
    (hub, hour_tip), (_, minute_tip) = canvas.places[f"{name}.hour"], canvas.places[f"{name}.minute"]
    return DrawnClock(name, hub, hour_tip, minute_tip, canvas.places[f"{name}.face"])


def is_real(look: Look, view: object) -> bool:
    """Whether clocks with such a view, or views, are drawn as real ones. Those need more room than diagrams."""
    return bool(view) or look["make"] != _DIAGRAM


def draw_clock(canvas: Canvas, look: Look, name: str, room: Box, dial: Dial) -> None:
    """Draw the largest clock that fits, and place `<name>.face`, `<name>.hour`, `<name>.hour_tip` and so on."""
    if not is_real(look, dial.view):
        draw_diagram(canvas, look, name, room, dial, accent_of(look))
        return
    make = look.layout.pick(list(MAKES)) if look["make"] == _ASSORTED else look["make"]
    draw_real(canvas, look, name, room, dial, MAKES.get(make, PLAIN), accent_of(look))


def draw_wallpaper(canvas: Canvas, look: Look) -> None:
    """Faint stripes, tiles or bricks behind a real clock, or nothing."""
    pattern, step = look.layout.pick(("plain", "stripes", "tiles", "bricks")), look.layout.integer(48, 96)
    if look.theme.textbook or pattern == "plain":
        return
    faint = mix(look.theme.page, look.theme.ink, 0.07)
    if pattern == "stripes":
        for x in range(0, canvas.width, step):
            canvas.rect(Box(x, 0, x + step // 3, canvas.height), faint)
        return
    width = 2 * step if pattern == "bricks" else step
    for row, y in enumerate(range(0, canvas.height, step)):
        canvas.rect(Box(0, y, canvas.width, y + 3), faint)
        for x in range(row * step % width, canvas.width, width):
            canvas.rect(Box(x, y, x + 3, y + step), faint)


def draw_single(dial: Dial, look: Look) -> Canvas:
    """One large clock, named `clock`."""
    canvas = look.canvas(*look.layout.pick(((672, 672), (896, 672), (672, 896))))
    side = look.layout.pick((480, 528, 576, 624))
    if is_real(look, dial.view):
        draw_wallpaper(canvas, look)
    draw_clock(canvas, look, "clock", look.somewhere(canvas.box.inset(16), side, side), dial)
    return canvas


def draw_options(
    canvas: Canvas, look: Look, boxes: Sequence[Box], times: Sequence[int], views: Sequence[View] = ()
) -> None:
    """Lettered cards that each hold a clock with two hands."""
    draw_dial_cards(canvas, look, boxes, dials_of(times, views))


def draw_dial_cards(canvas: Canvas, look: Look, boxes: Sequence[Box], dials: Sequence[Dial]) -> None:
    """Lettered cards that each hold a clock."""
    below_letters = option_cards(canvas, boxes, accent_of(look))
    for letter, box, below, dial in zip(LETTERS, boxes, below_letters, dials, strict=False):
        room = below.inset(-4) if is_real(look, dial.view) else _beside_letter(box)
        draw_clock(canvas, look, f"option_{letter}", room, dial)


def _beside_letter(card: Box) -> Box:
    """The room for a round diagram, which leaves the letter's corner free."""
    side = min(card.width, card.height) - 14
    spare = max(card.width, card.height) - side
    side -= max(0, 44 - spare) * 0.6
    corner = Box(card.x1 - 7 - side, card.y1 - 7 - side, card.x1 - 7, card.y1 - 7)
    return corner.moved(-max(0, card.width - side - 50) / 2, -max(0, card.height - side - 50) / 2)


def draw_wall(times: Sequence[int], look: Look, views: Sequence[View] = ()) -> Canvas:
    """Three to eight lettered clocks."""
    roomy = is_real(look, views) and len(times) <= 6
    columns, rows, size = look.layout.pick(_REAL_SIX if roomy else _WALLS[len(times)])
    canvas = look.canvas(*size)
    cells = look.margins(canvas.box, 12, 36).grid(columns, rows, look.layout.integer(10, 22))
    filled = [cells[cell] for cell in sorted(look.layout.sample(range(len(cells)), len(times)))]
    draw_options(canvas, look, filled, times, views)
    return canvas
