"""A whole cut into named slices, drawn as a pie or a donut. Names or symbols tell the slices apart, as colours do."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from trace_tasks_core import Scene, Stream, Task
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, legible, mix, on, polar
from trace_tasks_core.draw.figure import FIGURE_AXES, figure
from trace_tasks_core.topics import GROUPS, TOPICS

HOLES = {"pie": 0.0, "donut": 0.5, "ring": 0.64}
PIE = Scene("charts", "pie", {"scene_variant": tuple(HOLES), "naming": ("callouts", "legend"), **FIGURE_AXES})

THINNEST = 4
"""In percent. Even this slice has room for its number."""

_SYMBOLS = "●■▲◆★♥♣✖♪⚑"
_KEY_WIDTH, _CALLOUT_PITCH = 150, 28


class Given(NamedTuple):
    """An amount that the chart states, for one slice's name or for `Total`."""

    name: str
    amount: int


@dataclass(frozen=True)
class Pie:
    """Slices in clockwise order, with their shares in percent. `missing` is the one that is printed as `?`."""

    group: str
    names: tuple[str, ...]
    shares: tuple[int, ...]
    named: tuple[str, ...] = ()
    missing: int | None = None
    given: Given | None = None
    rank: int | None = None

    def from_slice(self, first: int) -> tuple[int, ...]:
        """The shares, clockwise from this slice. Turning the pie makes no new question."""
        return self.shares[first:] + self.shares[:first]

    def recovery(self) -> list[str]:
        """The working that finds the missing share, if there is one."""
        if self.missing is None:
            return []
        name, share = self.names[self.missing], self.shares[self.missing]
        return [f"The printed shares add up to {100 - share}%, which leaves {share}% for {name}."]


def draw_names(rng: Stream, count: int) -> tuple[str, list[str]]:
    """What the slices are, and their names."""
    group = rng.pick(tuple(GROUPS))
    return group, rng.sample(GROUPS[group], count)


def divide(rng: Stream, whole: int, count: int, grain: int = 1) -> list[int]:
    """`count` shares that make up the whole, each a multiple of the grain and none too thin."""
    least = max(THINNEST, grain)
    spare = (whole - least * count) // grain
    cuts = sorted(rng.integer(0, spare) for _ in range(count - 1))
    return [least + (high - low) * grain for low, high in pairwise((0, *cuts, spare))]


class PieTask(Task[Pie]):
    scene = PIE

    def draw(self, state: Pie, look: Look) -> Canvas:
        rng, theme, keyed = look.layout, look.theme, look["naming"] == "legend"
        canvas, room = figure(look, f"{rng.pick(TOPICS).title} by {state.group}", 620, 530)
        palette = [*rng.shuffled(theme.series), *(mix(colour, theme.ink, 0.5) for colour in theme.series[:2])]
        # Colours and symbols go by the alphabet, so that the legend says nothing of the slices' order.
        listed, symbols = sorted(state.names), rng.shuffled(_SYMBOLS)
        styles = {name: (legible(palette[at], on(theme.ink)), symbols[at]) for at, name in enumerate(listed)}
        hole = HOLES[look["scene_variant"]]
        if state.given and not hole:
            strip, room = room.cut_top(40)
            text = "{}: {}".format(*state.given)
            pill = look.somewhere(strip, 220, 38)
            canvas.rect(pill, theme.tint(theme.line), radius=19)
            canvas.place("given", canvas.text(text, pill.center, 20, bold=True))
        if keyed:
            room = _legend(canvas, look, room, styles)
        beside, above = (58, 42) if keyed else (118, 44)
        radius = int(min(room.width / 2 - beside, room.height / 2 - above, 320) * rng.pick((0.94, 1))) // 4 * 4
        slack = max(0, room.width / 2 - radius - beside)
        center = (round(room.center[0] + slack * rng.uniform(-0.5, 0.5)), round(room.center[1]))
        start = rng.pick((0, 0, rng.below(360)))
        edges = [start + 3.6 * share for share in accumulate(state.shares, initial=0)]
        for name, ends in zip(state.names, pairwise(edges), strict=True):
            canvas.wedge(center, radius, *ends, styles[name][0], inner=radius * hole, needed=True)
        seams = [(polar(center, radius * hole, edge), polar(center, radius + 1, edge)) for edge in edges[1:]]
        canvas.lines(seams, theme.panel, 3)
        canvas.place("disc", Box.at(center, 2 * radius))
        if state.given and hole:
            (x, y), (name, amount) = center, state.given
            heading = canvas.text(name, (x, y - 24), 22, theme.muted)
            canvas.place("given", heading.union(canvas.text(str(amount), (x, y + 16), 40, bold=True)))
        middles = [(low + high) / 2 for low, high in pairwise(edges)]
        for index, (name, middle) in enumerate(zip(state.names, middles, strict=True)):
            (fill, symbol), inside = styles[name], polar(center, radius * (0.82 if hole > 0.5 else 0.77), middle)
            if keyed:
                canvas.symbol(symbol, inside, 26, on(fill), needed=True)
            if state.rank is None:
                share = "?" if index == state.missing else f"{state.shares[index]}%"
                at, colour = (polar(center, radius + 29, middle), theme.ink) if keyed else (inside, on(fill))
                canvas.place(f"share_{name}", canvas.text(share, at, 18, colour, bold=True))
        if not keyed:
            _callouts(canvas, center, radius, state.names, middles)
        return canvas


def _legend(canvas: Canvas, look: Look, room: Box, styles: dict[str, tuple[Colour, str]]) -> Box:
    if look.layout.chance():
        strip, room = room.cut_left(_KEY_WIDTH)
    else:
        room, strip = room.cut_left(room.width - _KEY_WIDTH)
    rows = look.somewhere(strip.inset(0, 8), _KEY_WIDTH, 42 * len(styles)).grid(1, len(styles))
    for row, (name, (fill, symbol)) in zip(rows, styles.items(), strict=True):
        x, y = row.x0 + 26, row.center[1]
        canvas.rect(Box.at((x, y), 32), fill, radius=6, needed=True)
        canvas.symbol(symbol, (x, y), 22, on(fill), needed=True)
        canvas.place(f"name_{name}", canvas.text(name, (x + 26, y), 18, anchor="lm"))
    return room


def _callouts(canvas: Canvas, center: Point, radius: int, names: Sequence[str], middles: Sequence[float]) -> None:
    """Names on leader lines. Crowded ones move away from the equator, where the rim curves out of their way."""
    elbows = [polar(center, radius + 16, middle) for middle in middles]
    taken: dict[int, list[float]] = {-1: [], 1: []}
    for index in sorted(range(len(names)), key=lambda index: abs(elbows[index][1] - center[1])):
        x, y = elbows[index]
        side, away = 1 if x >= center[0] else -1, 1 if y > center[1] else -1
        y = away * max([away * y, *(away * other + _CALLOUT_PITCH for other in taken[side])])
        taken[side].append(y)
        canvas.polyline([polar(center, radius + 1, middles[index]), (x, y), (x + 12 * side, y)], canvas.theme.line)
        label = canvas.text(names[index], (x + 18 * side, y), 18, anchor="lm" if side > 0 else "rm")
        canvas.place(f"name_{names[index]}", label)
