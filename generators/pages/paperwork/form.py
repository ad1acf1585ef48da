"""A form in an application's window, partly filled in."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from trace_tasks_core.draw import NAMED, Box, Canvas, Look, mix, on

from .scene import rounding, window

_PLACES = ("North depot", "Main office", "Harbor site", "Workshop", "Warehouse")
_DATES = ("2026-03-14", "2026-05-02", "2026-06-21", "2026-09-08", "2026-11-30")
_COUNTS = ("2", "4", "6", "12", "25")
_SUMS = ("180.00", "425.50", "960.00", "1,250.00")
# The values that each field may hold.
MENUS = {
    "Department": ("Finance", "Logistics", "Research", "Sales"),
    "Priority": ("Low", "Normal", "High", "Urgent"),
    "Category": ("Tools", "Furniture", "Lighting", "Computers"),
    "Currency": ("USD", "EUR", "JPY", "CAD"),
    "Payment": ("Invoice", "Card", "Transfer"),
    "Shipping": ("Standard", "Express", "Freight"),
    "Condition": ("New", "Used", "Refurbished"),
    "Packaging": ("Crate", "Carton", "Pallet"),
    "Time slot": ("Morning", "Afternoon", "Evening"),
    "Warranty": ("1 year", "2 years", "5 years"),
    "Pickup site": _PLACES,
    "Delivery site": _PLACES,
}
FIELDS = MENUS | {
    "Project": ("Roof repair", "New signage", "Spring fair", "Lab refit"),
    "Purpose": ("Replacement", "Expansion", "Trial run", "Spare stock"),
    "Order number": ("PO-4471", "PO-1093", "PO-8826"),
    "Cost code": ("CC-210", "CC-455", "CC-730"),
    "Model": ("TX-200", "LM-45", "RS-910"),
    "Asset tag": ("A-00417", "A-02298", "A-07563"),
    "Color": ("Graphite", "White", "Navy"),
    "Notes": ("Fragile", "Keep dry", "Call on arrival"),
    "Start date": _DATES[:2],
    "End date": _DATES[2:],
    "Order date": _DATES,
    "Quantity": _COUNTS,
    "Floor": _COUNTS[:3],
    "Weight": ("3 kg", "18 kg", "140 kg"),
    "Budget": _SUMS,
    "Deposit": ("20.00", "50.00", "75.00"),
}
_TITLES = ("Equipment request", "Purchase order", "Transfer request", "Supply order", "Rental request")

Condition = Literal["", "ticked", "unticked"]


class Field(NamedTuple):
    """An empty field shows a placeholder if it is `prompted`. `required` is its asterisk.

    A dagger makes it `required_if` the box of its `section` is ticked, and a double dagger if it is unticked. A code
    asks for a number of `digits`, and its value is a dot for each that was typed.
    """

    label: str
    required: bool
    value: str
    prompted: bool
    section: int = 0
    required_if: Condition = ""
    digits: int = 0


class FormSection(NamedTuple):
    title: str
    ticked: bool


@dataclass(frozen=True)
class Form:
    fields: tuple[Field, ...]
    sections: tuple[FormSection, ...] = ()


def placeholder(label: str) -> str:
    """What an empty field says, if it is prompted."""
    return "Select..." if label in MENUS else f"Enter {label.lower().split()[-1]}..."


def draw_form(state: Form, look: Look) -> Canvas:
    """The fields in columns, each placed as `field_<index>`, over a row of buttons."""
    rng, theme, count = look.layout, look.theme, len(state.fields)
    columns = rng.pick((1, 2) if count <= 6 else (2, 3) if count <= 18 else (3, 4))
    rows = -(-count // columns)
    height = next(side for side in (672, 896, 1120) if side - 240 >= 72 * rows)
    widths = {1: (672,), 2: (672, 896), 3: (896, 1120), 4: (1120,)}[columns]
    canvas, room = window(look, [(width, height) for width in widths], rng.pick(_TITLES))
    room, footer = room.cut_top(room.height - 52, 8)
    red, radius = theme.readable(NAMED["red"]), rounding(look, 7)
    star = canvas.text("*", (footer.x0 + 4, footer.center[1] + 2), 24, red, anchor="lm", bold=True)
    canvas.text("Required field", (star.x1 + 8, footer.center[1]), 16, theme.muted, anchor="lm")
    cancel, submit = footer.cut_left(footer.width - 252)[1].grid(2, 1, 12)
    for box, text, fill in ((cancel, "Cancel", theme.tint(theme.line)), (submit, "Submit", theme.accent)):
        canvas.rect(box, fill, radius=radius)
        canvas.text(text, box.center, 18, on(fill), bold=True)
    cells = room.inset(-6, 0).grid(columns, rows)
    tall, size = (52, 20) if cells[0].height > 100 else (38, 17)
    for index, (field, cell) in enumerate(zip(state.fields, cells, strict=False)):
        top = round(cell.center[1] - (tall + 28) / 2)
        box = Box(cell.x0 + 10, top + 26, cell.x1 - 10, top + 26 + tall)
        label = canvas.text(field.label, (box.x0, top + 12), size, anchor="lm", bold=True)
        if field.required:
            canvas.text("*", (label.x1 + 5, top + 15), 24, red, anchor="lm", bold=True)
        soft = look["scene_variant"] == "soft"
        canvas.rect(box, mix(theme.panel, theme.ink, 0.06) if soft else None, theme.line, 1, radius=radius, needed=True)
        menu, (x, y) = field.label in MENUS, box.point(1, 0.5)
        if menu:
            canvas.polygon([(x - 26, y - 3), (x - 14, y - 3), (x - 20, y + 4)], theme.muted)
        if field.value or field.prompted:
            text = field.value or placeholder(field.label)
            canvas.text(text, (box.x0 + 12, y), size, theme.ink if field.value else theme.muted, anchor="lm")
        canvas.place(f"field_{index}", box)
    return canvas
