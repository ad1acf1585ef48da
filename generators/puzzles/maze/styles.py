"""Mazes as books, gardens, toys and games have them, on a lattice that may sway and with bridges."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from trace_tasks_core.draw import BLACK, NAMED, WHITE, Canvas, Colour, Point, Segment, Theme, along, legible, mix
from trace_tasks_core.draw.lattice import Lattice, trace_edges

from .corridors import Maze, Side

THICKNESS = {
    "pen": 0.07,
    "hedge": 0.24,
    "stone": 0.19,
    "neon": 0.13,
    "garden": 0.21,
    "wood": 0.17,
    "arcade": 0.22,
    "ribbon": 0.28,
}
"""A wall's share of a cell."""

_BUSHES = ((0.2, 2), (0.5, -2), (0.8, 2))
_LEAVES = ((0.1, -2), (0.33, 2), (0.55, -2), (0.78, 1))
"""Each is so far along a hedge, and so many pixels off its middle."""

_DECK = 0.56
"""A footbridge's share of its cell's width, which leaves the lower corridor in sight."""
_PLANKS = (-0.8, -0.4, 0, 0.4, 0.8)
_RAIL = 3


def wall_colour(style: str, theme: Theme, hue: Colour) -> Colour:
    inks = {"pen": theme.ink, "ribbon": theme.ink, "stone": theme.muted}
    paints = {"hedge": NAMED["green"], "garden": NAMED["green"], "wood": NAMED["brown"]}
    return inks.get(style, theme.muted if theme.textbook else paints.get(style, hue))


@lru_cache(maxsize=4096)
def _specks(reach: Point, spots: tuple[tuple[float, int], ...]) -> tuple[Segment, ...]:
    """Lines of no length, which are drawn as discs, beside a wall that starts at the origin."""
    points = [(reach[0] * share + aside, reach[1] * share + aside) for share, aside in spots]
    return tuple((point, point) for point in points)


@dataclass(frozen=True)
class Painter:
    """One maze on its lattice, with `gaps` in its outer wall. `wash` is the tint of its floor."""

    canvas: Canvas
    lattice: Lattice
    maze: Maze
    gaps: Sequence[Side]
    colour: Colour
    wash: Colour
    thickness: int

    def paint(self, walls: str, floor: str, upright_on_top: Sequence[bool]) -> None:
        """`upright_on_top` says for each bridge which of its corridors is the upper one."""
        bridges = [(cell, 0 if upright else 1) for cell, upright in zip(self.maze.bridges, upright_on_top, strict=True)]
        if walls == "ribbon":
            self._ribbons(floor, bridges)
            return
        self._floor(floor, self._ground(walls))
        for cell, side in bridges:
            self._footbridge(cell, side)
        self._walls(walls)

    def _ground(self, walls: str) -> Colour:
        theme = self.canvas.theme
        sandy = walls in ("garden", "wood") and not theme.textbook
        return theme.tint(NAMED["yellow" if walls == "garden" else "orange"]) if sandy else theme.panel

    def _floor(self, style: str, ground: Colour) -> None:
        canvas, lattice = self.canvas, self.lattice
        canvas.polygon(lattice.outline(), ground)
        if style == "tiles":
            joints = [edge for cell, side, edge in lattice.edges() if self.maze.is_open(cell, side)]
            trace_edges(canvas, joints, mix(ground, canvas.theme.ink, 0.14), 1.5)
        elif style == "checker":
            for cell in range(len(self.maze.openings)):
                if sum(divmod(cell, lattice.columns)) % 2:
                    canvas.polygon(lattice.corners(cell), mix(ground, self.colour, 0.1))
        else:
            self._dots(2.5, mix(ground, canvas.theme.ink, 0.3))

    def _dots(self, radius: float, colour: Colour) -> None:
        trace_edges(self.canvas, [(center, center) for center in self.lattice.centers()], colour, 2 * radius)

    def _walls(self, style: str) -> None:
        canvas, theme, thickness = self.canvas, self.canvas.theme, self.thickness
        closed = ((Side(cell, side), edge) for cell, side, edge in self.lattice.edges())
        walls = [edge for side, edge in closed if not self.maze.is_open(*side) and side not in self.gaps]
        # Without posts, the four corridors that meet at a bridge could look like one open yard.
        walls += [(corner, corner) for cell in self.maze.bridges for corner in self.lattice.corners(cell)]
        if style == "garden":
            self._hedges(walls)
            return
        if style in ("stone", "wood"):
            trace_edges(canvas, walls, mix(theme.panel, BLACK, 0.6 if theme.dark else 0.25), thickness, drop=3)
        trace_edges(canvas, walls, self.colour, thickness, needed=True)
        if style == "arcade":
            trace_edges(canvas, walls, mix(theme.panel, self.colour, 0.3), thickness - 6)

    def _hedges(self, walls: list[Segment]) -> None:
        canvas, leaf = self.canvas, mix(self.colour, WHITE, 0.3)
        placed = [((x0, y0), (x1 - x0, y1 - y0)) for (x0, y0), (x1, y1) in walls]
        for number, (start, reach) in enumerate(placed):
            hedge = (((0, 0), reach), *_specks(reach, _BUSHES))
            canvas.lines(hedge, self.colour, self.thickness, origin=start, needed=number == 0)
        for start, reach in placed:
            canvas.lines(_specks(reach, _LEAVES), leaf, self.thickness / 3, origin=start)

    def _span(self, cell: int, side: int) -> tuple[Point, Point]:
        """A bridge's middle, and the way from there to one of its ends."""
        start, end = along(*self.lattice.side(cell, side)), along(*self.lattice.side(cell, side + 2))
        return along(start, end), ((end[0] - start[0]) / 2, (end[1] - start[1]) / 2)

    def _band(self, middle: Point, reach: Point, length: float, colour: Colour, width: float) -> None:
        """A square-ended strip along a bridge. Its length is in cells."""
        x, y = reach[0] * length, reach[1] * length
        self.canvas.lines([((-x, -y), (x, y))], colour, width, round_ends=False, origin=middle)

    def _footbridge(self, cell: int, side: int) -> None:
        """Planks between two rails, from one side of a cell to the opposite one."""
        theme, (middle, (x, y)), width = self.canvas.theme, self._span(cell, side), _DECK * self.lattice.pitch
        deck = theme.panel if theme.textbook else mix(theme.panel, NAMED["orange"], 0.35)
        self._band(middle, (x, y), 1.1, legible(self.colour, deck, theme.panel), width)
        self._band(middle, (x, y), 1.12, deck, width - 2 * _RAIL)
        half = _DECK * 0.7
        planks = [((x * at - y * half, y * at + x * half), (x * at + y * half, y * at - x * half)) for at in _PLANKS]
        self.canvas.lines(planks, mix(deck, theme.ink, 0.45), 1, origin=middle)

    def _ribbons(self, floor: str, bridges: Sequence[tuple[int, int]]) -> None:
        """Corridors as outlined bands on solid ground, which pass over and under each other."""
        canvas, lattice, maze, theme = self.canvas, self.lattice, self.maze, self.canvas.theme
        centers, width = lattice.centers(), lattice.pitch - self.thickness
        inner = ((cell, side) for cell in range(len(centers)) for side in (1, 2) if maze.is_open(cell, side))
        links = [(centers[cell], centers[cell + maze.offsets[side]]) for cell, side in inner]
        mouths = [(centers[gap.cell], along(centers[gap.cell], along(*lattice.side(*gap)), 1.2)) for gap in self.gaps]
        canvas.polygon(lattice.outline(), mix(self.wash, theme.accent, 0.25))
        for colour, band in ((self.colour, width), (theme.panel, width - 2 * _RAIL)):
            trace_edges(canvas, links, colour, band)
            for mouth in mouths:
                canvas.lines([mouth], colour, band, round_ends=False)
        for middle, reach in (self._span(cell, side) for cell, side in bridges):
            self._band(middle, reach, 0.8, self.colour, width)
            self._band(middle, reach, 1, theme.panel, width - 2 * _RAIL)
        self._dots(2.5 if floor == "dots" else 4.5, mix(theme.panel, theme.ink, 0.3 if floor == "dots" else 0.16))
