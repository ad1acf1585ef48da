"""A full bill, with its date and tax: off a till roll (plain), as an invoice (banded) or on an order pad (soft)."""

from bisect import bisect_left
from itertools import accumulate

from trace_tasks_core.draw import Box, Canvas, Look, mix, on
from trace_tasks_core.draw.frames import canvas_side

from .ledger import Receipt, charged, money
from .pen import TALLY_WIDTH, draw_check, draw_tally
from .scene import rounding
from .slip import draw_barcode, draw_divider, draw_paper

_OWNERS = ("Harbor", "Miller's", "Oakfield", "Northgate", "Okafor", "Lindqvist", "Riverside", "Tanaka")
_STREETS = ("Mill Lane", "Canal Street", "Station Road", "Orchard Way", "Market Square")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_KINDS = {"plain": "Receipt", "banded": "Invoice", "soft": "Order"}
_TERMS = {"plain": "Thank you. Call again!", "banded": "Payment is due in 30 days.", "soft": "Customer's copy"}
_TAX_RATES = (4, 5, 6, 7, 8, 10)

_TEXT, _SMALL_TEXT = 18, 15
_PADDING, _GUTTER, _TOOTH = 28, 36, 20
_HEAD, _TOTALS, _KEY, _FOOT = 124, 100, 56, 60
_LONGEST_COLUMN = 26
_LEAST_WIDTH = 480


def _widths(state: Receipt) -> dict[str, int]:
    """The least width of each of the table's columns, by its heading. The margin has no heading."""
    widths = {
        "": 28 * state.has_voids,
        "Item": 140,
        "Dept": 72 * bool(state.key),
        "Qty": TALLY_WIDTH if state.tallied else 50,
        "Price": 76,
        "Amount": 104 * state.shows_amounts,
    }
    widths["Item"] += max(0, _LEAST_WIDTH - sum(widths.values()))
    return {heading: width for heading, width in widths.items() if width}


def draw_bill(state: Receipt, look: Look) -> Canvas:
    """A long bill is set in two columns. Places `amount_<index>`, `tally_<index>` and `discount_<index>`."""
    rng, theme = look.layout, look.theme
    heights = [2 if line.discount else 1 for line in state.lines]
    ends = list(accumulate(heights))
    half = bisect_left(ends, ends[-1] / 2) + 1 if ends[-1] > _LONGEST_COLUMN else len(heights)
    columns = [indices for indices in (range(half), range(half, len(heights))) if indices]
    rows = 1 + max(sum(heights[index] for index in indices) for indices in columns)
    pitch = rng.integer(33, 37)
    width = len(columns) * (sum(_widths(state).values()) + _GUTTER) - _GUTTER + 2 * _PADDING
    width += -width % _TOOTH
    height = _HEAD + rows * pitch + _TOTALS + _KEY * bool(state.key) + _FOOT + 2 * _PADDING
    desk = mix(theme.page, theme.ink if theme.dark else theme.accent, rng.pick((0.12, 0.22, 0.32)))
    canvas = look.canvas(canvas_side(width + 24), canvas_side(height + 32), desk)
    paper = look.somewhere(canvas.box.inset(12, 16), width, height)
    draw_paper(canvas, look, paper)
    if look["scene_variant"] == "soft":
        for x in range(int(paper.x0) + _PADDING, int(paper.x1) - _TOOTH, 2 * _TOOTH):
            canvas.disc((x, paper.y0 + 14), 6, desk)
    head, rest = paper.inset(_PADDING).cut_top(_HEAD)
    table, rest = rest.cut_top(rows * pitch)
    _letterhead(canvas, look, head, state.trade)
    for indices, column in zip(columns, table.grid(len(columns), 1, _GUTTER), strict=True):
        _table(canvas, look, state, indices, column.grid(1, rows))
    draw_divider(canvas, look, table.moved(0, 3))
    _foot(canvas, look, state, rest)
    return canvas


def _letterhead(canvas: Canvas, look: Look, head: Box, trade: str) -> None:
    rng, theme, variant = look.layout, look.theme, look["scene_variant"]
    banner, details = head.cut_top(52, 4)
    address, dated, _ = details.grid(1, 3)
    name = f"{rng.pick(_OWNERS)} {trade}"
    across, anchor = (0.5, "mm") if variant == "plain" else (0, "lm")
    if variant == "banded":
        canvas.rect(banner.inset(-12, 2), theme.accent, radius=rounding(look, 8))
    ink = {"banded": on(theme.accent), "soft": theme.accent, "plain": theme.ink}[variant]
    title = name.upper() if variant == "plain" else name
    canvas.text(title, banner.point(across, 0.5), 28, ink, anchor=anchor, bold=True, fit=banner.width)
    street = f"{rng.integer(2, 240)} {rng.pick(_STREETS)}, Tel. 555-01{rng.below(100):02}"
    canvas.text(street, address.point(across, 0.5), _SMALL_TEXT, theme.muted, anchor=anchor)
    year, month, day = rng.integer(2021, 2027), rng.integer(1, 12), rng.integer(1, 28)
    date = rng.pick((f"{year}-{month:02}-{day:02}", f"{day} {_MONTHS[month - 1]} {year}", f"{month}/{day}/{year}"))
    if variant == "plain":
        date += f" {rng.integer(8, 19):02}:{rng.below(60):02}"
    canvas.text(f"{_KINDS[variant]} {rng.integer(10000, 99999)}", dated.point(0, 0.7), 16, anchor="lm", bold=True)
    canvas.text(date, dated.point(1, 0.7), 16, anchor="rm")


def _cells(state: Receipt, row: Box) -> dict[str, Box]:
    cells = {}
    for heading, width in _widths(state).items():
        cells[heading], row = row.cut_left(width)
    return cells


def _write(canvas: Canvas, state: Receipt, row: Box, texts: dict[str, str], bold: bool = False) -> dict[str, Box]:
    """Words begin at the left of their cells, and numbers end at the right."""
    written = {}
    for heading, cell in _cells(state, row).items():
        if texts.get(heading):
            leads = heading in ("Item", "Dept") or (heading == "Qty" and state.tallied)
            at, anchor = (cell.point(0, 0.5), "lm") if leads else (cell.point(1, 0.5), "rm")
            written[heading] = canvas.text(texts[heading], at, _TEXT, anchor=anchor, bold=bold)
    return written


def _table(canvas: Canvas, look: Look, state: Receipt, indices: range, rows: list[Box]) -> None:
    theme, variant, below = look.theme, look["scene_variant"], iter(rows[1:])
    _write(canvas, state, rows[0], {heading: heading for heading in _widths(state)}, bold=True)
    for index in indices:
        line, row = state.lines[index], next(below)
        last = next(below) if line.discount else row
        if variant == "banded" and index % 2:
            canvas.rect(row.union(last).inset(-8, 0), mix(theme.panel, theme.ink, 0.06))
        elif variant == "soft" or (variant == "plain" and state.tallied):
            canvas.line(last.point(0, 1), last.point(1, 1), theme.grid, 1)
        cells, quantity = _cells(state, row), "" if state.tallied else str(line.quantity)
        texts = {"Item": line.item, "Dept": line.code, "Qty": quantity, "Price": money(line.price)}
        written = _write(canvas, state, row, texts | {"Amount": money(line.amount)})
        if state.shows_amounts:
            canvas.place(f"amount_{index}", written["Amount"])
        if state.tallied:
            rng, start = look.layout.fork(index), cells["Qty"].point(0, 0.5)
            strokes = draw_tally(canvas, rng, start, line.quantity, in_fives=state.tally == "fives")
            canvas.place(f"tally_{index}", strokes)
        if state.has_voids:
            draw_check(canvas, cells[""].point(0.3, 0.5), crossed=line.void)
        if line.discount:
            heading = "Amount" if state.shows_amounts else "Price"
            written = _write(canvas, state, last, {"Item": "  Discount", heading: f"-{money(line.discount)}"})
            canvas.place(f"discount_{index}", written[heading])
    draw_divider(canvas, look, rows[0])


def _foot(canvas: Canvas, look: Look, state: Receipt, room: Box) -> None:
    rng, theme, variant = look.layout, look.theme, look["scene_variant"]
    totals, rest = room.cut_top(_TOTALS)
    rate, subtotal = rng.pick(_TAX_RATES), charged(state.lines)
    tax = (subtotal * rate + 50) // 100
    sums = {"Subtotal": money(subtotal), f"Sales tax {rate}%": money(tax), "TOTAL": f"${money(subtotal + tax)}"}
    rows = totals._replace(x0=totals.x1 - 300, y0=totals.y0 + 12).grid(1, len(sums))
    for row, (label, figure) in zip(rows, sums.items(), strict=True):
        canvas.text(label, row.point(0, 0.5), _TEXT, anchor="lm", bold=label == "TOTAL")
        if state.shows_amounts:
            canvas.text(figure, row.point(1, 0.5), _TEXT, anchor="rm", bold=label == "TOTAL")
        else:
            canvas.line(row.point(0.65, 0.8), row.point(1, 0.8), theme.line, 1)
    key, rest = rest.cut_top(_KEY * bool(state.key))
    for cell, (code, name) in zip(key.cut_left(_LEAST_WIDTH)[0].grid(2, 2), state.key, strict=False):
        canvas.text(f"{code} = {name}", cell.point(0, 0.6), 17, anchor="lm")
    if variant == "plain":
        draw_barcode(canvas, rng, rest.point(0.5, 0.45), 30)
    canvas.text(_TERMS[variant], rest.point(0.5, 0.98), _SMALL_TEXT, theme.muted)
