"""A heatmap's rows, columns and scale, and data that moves across them as real data does."""

from typing import NamedTuple

from trace_tasks_core import Draws, Levels, Stream, require
from trace_tasks_core.topics import GROUPS, PERIODS, course, long_period_labels, period_labels, period_quantity

Cell = tuple[int, int]
Grid = tuple[tuple[int, ...], ...]

DENSITY = Levels(dense=(False,) * 5 + (True,) * 5, label_every=(1, 1, 1, 1, 1, 2, 3, 4, 8, 13))
"""Each task adds its own `rows`, `columns` and `bands`."""

_PLACES = {
    "city": "Oslo Lima Cairo Tokyo Perth Dublin Quito Seoul Porto Denver Accra Athens Bergen Boston Dakar Delhi Geneva "
    "Hanoi Havana Lagos Leeds Lyon Madrid Manila Milan Nairobi Osaka Ottawa Prague Riga Sydney Vienna",
    "state": "Alabama Alaska Arizona Colorado Delaware Florida Georgia Hawaii Idaho Illinois Indiana Iowa Kansas "
    "Kentucky Maine Maryland Michigan Missouri Montana Nebraska Nevada Ohio Oklahoma Oregon Texas Utah Vermont "
    "Virginia Wisconsin Wyoming",
    "district": "Ashby Barton Bexley Clifton Croft Dalton Denby Elmwood Fairview Fenton Glenroy Hadley Holt Irving "
    "Kelso Kirby Langley Linton Marlow Milton Newby Norwood Oakley Preston Redhill Ripley Selby Thorpe Upton Weston",
}
_BAND_WIDTHS = (5, 10, 20, 25, 50, 100)
_WIDE_BANDS = (25, 40, 50, 75, 100, 150, 200, 250, 500)
_LARGEST_SPARSE = {"rows": 10, "columns": 14, "bands": 5, "label_every": 1}

# What a value is made of, in lengths of the scale. The sum overshoots both ends, so that the end colours occur.
_SEASON, _ROW_SIZE, _NOISE = 0.55, 0.35, 0.6
_OVERSHOOT = (_SEASON + _ROW_SIZE + _NOISE - 1) / 2


class Axes(NamedTuple):
    """The scale has `bands` colours, each for `band_width` whole numbers, from zero up.

    Dense axes are sized for a `quantity`, and print one column label in `label_every`.
    """

    group: str
    period: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    bands: int
    band_width: int
    quantity: str = ""
    label_every: int = 1

    @property
    def dense(self) -> bool:
        return bool(self.quantity)

    def band_label(self, band: int) -> str:
        return f"{band * self.band_width}–{(band + 1) * self.band_width - 1}"

    def cells(self) -> list[Cell]:
        return [(row, column) for row in range(len(self.rows)) for column in range(len(self.columns))]


def draw_axes(draws: Draws, rows: int, columns: int, bands: int) -> Axes:
    """The labels and the scale."""
    rng = draws.setup
    group, period = rng.pick(tuple(GROUPS)), rng.pick(PERIODS)
    names, width = tuple(rng.sample(GROUPS[group], rows)), rng.pick(_BAND_WIDTHS)
    return Axes(group, period, names, period_labels(rng, period, columns), bands, width)


def level_axes(draws: Draws) -> Axes:
    """The labels and the scale that the level's parameters ask for."""
    size, rng = draws.level, draws.setup
    if not size.dense:
        require(all(getattr(size, name) <= most for name, most in _LARGEST_SPARSE.items()))
        return draw_axes(draws, size.rows, size.columns, size.bands)
    group, period = rng.pick(tuple(_PLACES)), rng.pick(PERIODS)
    names = rng.sample(_PLACES[group].split(), size.rows)
    rows = tuple(sorted(names) if rng.chance() else names)
    quantity = period_quantity(rng, period, signed=False)
    width = rng.pick([width for width in _WIDE_BANDS if width * size.bands <= quantity.most])
    columns = long_period_labels(rng, period, size.columns)
    return Axes(group, period, rows, columns, size.bands, width, quantity.title, size.label_every)


def seasonal_grid(rng: Stream, axes: Axes) -> Grid:
    """Rows of different sizes, which share a season and a trend under their noise."""
    season = [_SEASON * level - _OVERSHOOT for level in course(rng, axes.period, len(axes.columns))]
    top, grid = axes.bands - 1, []
    for _ in axes.rows:
        size = rng.uniform(0, _ROW_SIZE)
        bands = [int(axes.bands * (level + size + rng.uniform(0, _NOISE))) for level in season]
        grid.append(tuple([0 if band < 0 else top if band > top else band for band in bands]))
    return tuple(grid)
