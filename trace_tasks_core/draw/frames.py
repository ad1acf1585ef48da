"""Where charts are really met: in a journal, a newspaper, a spreadsheet or a dashboard.

Each frame makes a canvas with a room of just the size that is asked for, so a scene decides how fine its marks are.
"""

from collections.abc import Callable
from string import ascii_uppercase

from ..seeding import Stream
from .canvas import Canvas
from .colours import on
from .geometry import Box
from .look import Look
from .surface import PATCH
from .widgets import WIDGET_SIZE, widgets

LARGEST_ROOM = (1280, 1280)

_LEAST_SIDE, _LONGEST_SIDE = 672, 1568
_LEADING, _COLUMN, _GAP = 22, 190, 16
_CELL_WIDTH, _CELL_HEIGHT, _ROW_HEADER = 96, 28, 40

_JOURNALS = ("Notes in Applied Counting", "Provincial Studies Quarterly", "Annals of Planning", "Working Papers")
_NEWSPAPERS = ("The Morning Courier", "The Evening Ledger", "The County Herald", "The Daily Observer")
_SECTIONS = ("BUSINESS", "IN NUMBERS", "LOCAL NEWS", "ANALYSIS")
_SOURCES = ("official returns", "own calculations", "annual reports", "the statistics office")
_MENUS = ("File", "Home", "Insert", "Layout", "Formulas", "Data", "View")
_SHEETS = ("Data", "Summary", "Notes", "Archive", "Inputs")
_APPS = ("Insight", "Pulse", "Metrics Hub", "Lookout")
_PAGES = ("Home", "Reports", "Explore", "Alerts", "Team", "Sources")
# Prose is about how the figures were gathered, so it cannot contradict them.
_PROSE = (
    "The figures were gathered in the same way throughout.",
    "Late returns were added to the period that they belong to.",
    "No adjustment has been made for the season.",
    "Each entry was checked against a second record.",
    "The method is set out in full in the appendix.",
    "Officials say that the series may still be revised.",
    "Readers can ask for the underlying records.",
    "A fuller account is due to be published soon.",
)


def canvas_side(length: float) -> int:
    """The shortest side of a chart's canvas that holds a length."""
    return min(_LONGEST_SIDE, max(_LEAST_SIDE, -int(-length // PATCH) * PATCH))


def _is_busy(look: Look) -> bool:
    return look["context_mode"] == "cluttered"


def _prose(canvas: Canvas, rng: Stream, box: Box, sentences: int) -> None:
    """A paragraph, which the foot of the box may cut short."""
    lines, space = [""], canvas.measure(" ", 15)
    filled = 0.0
    for word in " ".join(rng.sample(_PROSE, sentences)).split():
        width = canvas.measure(word, 15) + space
        if filled + width > box.width:
            lines.append("")
            filled = 0
        lines[-1] += f"{word} "
        filled += width
    for row, line in enumerate(lines[: max(0, int(box.height // _LEADING))]):
        canvas.text(line.strip(), (box.x0, box.y0 + _LEADING * row), 15, anchor="lt")


def _journal(look: Look, title: str, width: float, height: float) -> tuple[Canvas, Box]:
    rng, theme = look.layout, look.theme
    canvas = look.canvas(canvas_side(width + 80), canvas_side(height + 130), theme.panel)
    head, body = canvas.box.inset(40, 14).cut_top(34, 10)
    canvas.text(rng.pick(_JOURNALS), head.point(0, 0.5), 15, theme.muted, anchor="lm")
    canvas.text(str(rng.integer(11, 480)), head.point(1, 0.5), 15, theme.muted, anchor="rm")
    canvas.line(head.point(0, 1), head.point(1, 1), theme.line, 1)
    room, caption = look.somewhere(body, width, height + 50).cut_top(height, 10)
    number = canvas.text(f"Figure {rng.integer(1, 12)}.", caption.point(0, 0.4), 17, anchor="lm", bold=True)
    at = (number.x1 + 10, caption.point(0, 0.4)[1])
    canvas.text(f"{title}.", at, 17, anchor="lm", fit=body.x1 - at[0])
    if _is_busy(look):
        above, below = body._replace(y0=body.y0 + 8, y1=room.y0), body._replace(y0=caption.y1 + 8)
        _prose(canvas, rng, max(above, below, key=lambda box: box.height), 5)
    return canvas, room


def _newspaper(look: Look, title: str, width: float, height: float) -> tuple[Canvas, Box]:
    rng, theme = look.layout, look.theme
    column = (_COLUMN + 2 * _GAP) * _is_busy(look)
    canvas = look.canvas(canvas_side(width + column + 56), canvas_side(height + 190), theme.page)
    masthead, body = canvas.box.inset(28, 14).cut_top(44, 18)
    canvas.text(rng.pick(_NEWSPAPERS), masthead.point(0, 0.45), 28, anchor="lm", bold=True)
    canvas.text(rng.pick(_SECTIONS), masthead.point(1, 0.5), 15, theme.accent, anchor="rm", bold=True)
    for drop, thickness in ((0, 3), (5, 1)):
        canvas.line((masthead.x0, masthead.y1 + drop), (masthead.x1, masthead.y1 + drop), theme.ink, thickness)
    if column:
        sides = body.cut_left(_COLUMN, 2 * _GAP), body.cut_left(body.width - column, 2 * _GAP)[::-1]
        story, body = rng.pick(sides)
        heading, story = story.cut_top(34)
        canvas.text("Behind the data", heading.point(0, 0.4), 19, anchor="lm", bold=True)
        _prose(canvas, rng, story, rng.integer(5, len(_PROSE)))
    canvas.rect(body, theme.panel)
    heading, rest = look.somewhere(body, width, height + 96).cut_top(62)
    room, foot = rest.cut_top(height)
    canvas.rect(Box(heading.x0 + 8, heading.y0 + 4, heading.x0 + 68, heading.y0 + 12), theme.accent)
    canvas.text(title, (heading.x0 + 8, heading.y0 + 38), 28, anchor="lm", bold=True, fit=width - 16)
    canvas.text(f"Source: {rng.pick(_SOURCES)}", (foot.x0 + 8, foot.center[1]), 14, theme.muted, anchor="lm")
    return canvas, room


def _spreadsheet(look: Look, title: str, width: float, height: float) -> tuple[Canvas, Box]:
    rng, theme = look.layout, look.theme
    canvas = look.canvas(canvas_side(width + 100), canvas_side(height + 200), theme.panel)
    menus, rest = canvas.box.cut_top(34)
    sheet, tabs = rest.cut_top(rest.height - 32)
    cells = _cells(canvas, sheet)
    canvas.rect(menus, theme.accent)
    for place, menu in enumerate(_MENUS):
        canvas.text(menu, (50 + 88 * place, menus.center[1]), 14, on(theme.accent), bold=place == 1)
    canvas.rect(tabs, theme.tint(theme.line))
    for place, name in enumerate(["Chart", *rng.sample(_SHEETS, 3 * _is_busy(look))]):
        tab = tabs.cut_left(104)[0].moved(_ROW_HEADER + 108 * place, 0)
        canvas.rect(tab, None if place else theme.panel)
        canvas.text(name, tab.center, 14, theme.muted if place else theme.accent, bold=not place)
    chart = look.somewhere(cells.inset(12), width + 24, height + 64)
    canvas.rect(chart, theme.panel, theme.line, 1)
    for handle in ((0, 0), (0.5, 0), (1, 0), (0, 1), (0.5, 1), (1, 1)) * _is_busy(look):
        canvas.rect(Box.at(chart.point(*handle), 8), theme.panel, theme.line, 1)
    heading, room = chart.inset(12, 8).cut_top(48)
    canvas.text(title, heading.center, 22, fit=width)
    return canvas, room


def _cells(canvas: Canvas, sheet: Box) -> Box:
    """Empty cells, with their column letters and row numbers. Returns the part that the cells fill."""
    theme = canvas.theme
    letters, rest = sheet.cut_top(_CELL_HEIGHT)
    numbers, cells = rest.cut_left(_ROW_HEADER)
    for header in (letters, numbers):
        canvas.rect(header, theme.tint(theme.line))
    for letter, x in zip(ascii_uppercase, range(int(cells.x0), int(cells.x1), _CELL_WIDTH), strict=False):
        canvas.line((x, sheet.y0), (x, sheet.y1), theme.grid, 1)
        if x + _CELL_WIDTH <= cells.x1:
            canvas.text(letter, (x + _CELL_WIDTH / 2, letters.center[1]), 14, theme.muted)
    for number, y in enumerate(range(int(cells.y0), int(cells.y1), _CELL_HEIGHT), 1):
        canvas.line((sheet.x0, y), (sheet.x1, y), theme.grid, 1)
        if y + _CELL_HEIGHT <= cells.y1:
            canvas.text(str(number), (numbers.center[0], y + _CELL_HEIGHT / 2), 14, theme.muted)
    return cells


def _dashboard(look: Look, title: str, width: float, height: float) -> tuple[Canvas, Box]:
    rng, theme = look.layout, look.theme
    beside = rng.chance()
    column = (WIDGET_SIZE[0] + _GAP) * (_is_busy(look) and beside)
    row = (WIDGET_SIZE[1] + _GAP) * (_is_busy(look) and not beside)
    canvas = look.canvas(canvas_side(width + column + 4 * _GAP), canvas_side(height + row + 152), theme.page)
    bar, body = canvas.box.cut_top(48)
    canvas.rect(bar, theme.panel)
    canvas.rect(Box.at((32, 24), 24), theme.accent, radius=rng.pick((5, 12)))
    canvas.text(rng.pick(_APPS), (54, 24), 19, anchor="lm", bold=True)
    for place, page in enumerate(rng.sample(_PAGES, 4)):
        canvas.text(page, (bar.x1 - 60 - 96 * place, 24), 15, theme.muted)
    card = body.inset(_GAP)
    if column:
        sides = card.cut_left(column - _GAP, _GAP), card.cut_left(card.width - column, _GAP)[::-1]
        strip, card = rng.pick(sides)
        widgets(canvas, rng, strip, _GAP)
    elif row:
        sides = card.cut_top(row - _GAP, _GAP), card.cut_top(card.height - row, _GAP)[::-1]
        strip, card = rng.pick(sides)
        widgets(canvas, rng, strip, _GAP)
    canvas.card(card, radius=10)
    heading, rest = card.inset(_GAP, 10).cut_top(48)
    canvas.text(title, (heading.x0 + 6, heading.center[1]), 22, anchor="lm", bold=True, fit=heading.width - 50)
    for dot in range(3):
        canvas.disc((heading.x1 - 8 - 9 * dot, heading.center[1]), 2.5, theme.muted)
    return canvas, look.somewhere(rest, width, height)


FRAMES: dict[str, Callable[[Look, str, float, float], tuple[Canvas, Box]]] = {
    "journal": _journal,
    "newspaper": _newspaper,
    "spreadsheet": _spreadsheet,
    "dashboard": _dashboard,
}
