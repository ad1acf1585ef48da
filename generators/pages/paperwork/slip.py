"""A short receipt, with its lines and their total and little else."""

from trace_tasks_core import Stream
from trace_tasks_core.draw import Box, Canvas, Look, Point, mix, on

from .ledger import Receipt, charged, money
from .scene import rounding

MOST_LINES = 17
_SHOPS = ("Corner Grocery", "Village Market", "Harbor Grocer", "Hillside Foods", "Market Hall", "General Store")


def draw_slip(state: Receipt, look: Look) -> Canvas:
    """Each amount is placed as `amount_<index>`, and each discount as `discount_<index>`."""
    rng, theme, variant = look.layout, look.theme, look["scene_variant"]
    # Besides the items: the shop (3), the headings, the total (2), the key, and a barcode (2).
    count = len(state.lines) + sum(line.discount > 0 for line in state.lines) + 8 + -(-len(state.key) // 3)
    height = rng.pick([side for side in (672, 896, 1120) if 29 * count <= side - 100 <= 58 * count][:2])
    canvas = look.canvas(672, height, mix(theme.page, theme.ink if theme.dark else theme.accent, 0.22))
    pitch, width = min(54, (height - rng.integer(80, 100)) // count), rng.integer(27, 32) * 20
    paper = look.somewhere(canvas.box.inset(12, 20), width, pitch * count + 28)
    draw_paper(canvas, look, paper)
    rows, size = iter(paper.inset(26, 14).grid(1, count)), min(22, int(pitch * 0.62), width // 28)
    top, shop, note = next(rows).union(next(rows)), rng.pick(_SHOPS), next(rows)
    if variant == "banded":
        canvas.rect(top.inset(-10, 2), theme.accent, radius=rounding(look, 8))
    ink = {"banded": on(theme.accent), "soft": theme.accent, "plain": theme.ink}[variant]
    canvas.text(shop.upper() if variant == "plain" else shop, top.center, 32, ink, bold=True)
    canvas.text(f"Receipt {rng.integer(1000, 9999)}", note.point(0, 0.5), 16, theme.muted, anchor="lm")
    canvas.text(f"Register {rng.integer(1, 9)}", note.point(1, 0.5), 16, theme.muted, anchor="rm")
    stops = rng.pick(((0.52, 0.75, 0.38), (0.58, 0.78, 0.42)))

    def write(row: Box, *cells: str, bold: bool = False) -> Box:
        for text, across, anchor in zip(cells[:-1], (0, *stops), ("lm", "rm", "rm", "rm"), strict=False):
            canvas.text(text, row.point(across, 0.5), size, anchor=anchor, bold=bold)
        return canvas.text(cells[-1], row.point(1, 0.5), size, anchor="rm", bold=bold)

    write(row := next(rows), "Item", "Qty", "Price", "Dept" * bool(state.key), "Amount", bold=True)
    draw_divider(canvas, look, row)
    for index, line in enumerate(state.lines):
        row = next(rows)
        under = next(rows) if line.discount else row
        if variant == "banded" and index % 2:
            canvas.rect(row.union(under).inset(-10, 0), mix(theme.panel, theme.ink, 0.06))
        cells = line.item, str(line.quantity), money(line.price), line.code, money(line.amount)
        canvas.place(f"amount_{index}", write(row, *cells))
        if line.discount:
            canvas.place(f"discount_{index}", write(under, "  Discount", f"-{money(line.discount)}"))
    draw_divider(canvas, look, under)
    write(next(rows).union(next(rows)), "TOTAL", f"${money(charged(state.lines))}", bold=True)
    for first in range(0, len(state.key), 3):
        for cell, (code, name) in zip(next(rows).grid(3), state.key[first : first + 3], strict=False):
            canvas.text(f"{code} = {name}", cell.point(0, 0.5), 17, anchor="lm")
    draw_barcode(canvas, rng, next(rows).union(next(rows)).center, pitch + 6)
    return canvas


def draw_paper(canvas: Canvas, look: Look, paper: Box) -> None:
    """A sheet, which the plain look tears off a roll."""
    torn = look["scene_variant"] == "plain"
    canvas.rect(paper, look.theme.panel, radius=0 if torn else rounding(look, 16))
    for x in range(int(paper.x0), int(paper.x1), 20) if torn else ():
        for y, tooth in ((paper.y0, -9), (paper.y1, 9)):
            canvas.polygon([(x, y), (x + 10, y + tooth), (x + 20, y)], look.theme.panel)


def draw_divider(canvas: Canvas, look: Look, row: Box) -> None:
    """A rule under a row."""
    dash, pitch = (7, 12) if look["scene_variant"] == "plain" else (int(row.width), int(row.width))
    for x in range(int(row.x0), int(row.x1) - dash + 1, pitch):
        canvas.rect(Box(x, row.y1 - 1, x + dash, row.y1 + 1), look.theme.line)


def draw_barcode(canvas: Canvas, rng: Stream, center: Point, height: int) -> None:
    """Bars that encode nothing."""
    for x in range(-126, 126, 7):
        canvas.rect(Box.at((center[0] + x, center[1]), rng.pick((2, 2, 4, 6)), height), canvas.theme.ink)
