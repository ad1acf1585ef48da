"""A long form: a section for each site, with a tick box, footnote marks and masked codes."""

from trace_tasks_core import Stream
from trace_tasks_core.draw import NAMED, Box, Canvas, Look, Point, mix, on

from .form import FIELDS, MENUS, Condition, Field, Form, FormSection, placeholder
from .scene import rounding
from .screen import screen

SITES = ("North depot", "Main office", "Harbor site", "Workshop", "Warehouse", "Showroom", "East yard", "Test lab")
CODES = (
    "Door code", "Alarm code", "Safe code", "Gate PIN", "Badge PIN", "Locker code", "Wi-Fi key", "Vault code",
    "Fuel PIN", "Card PIN", "Router key", "Reset code",
)  # fmt: skip
_TITLES = ("Site setup", "Equipment rollout", "Site handover", "Installation request")
_OPTIONS = ("Shared building", "Open at night", "Leased site", "Staff on site")
_KEY: dict[Condition, str] = {"": "Required", "ticked": "Required if ticked", "unticked": "Required if not ticked"}
_CROSSBARS = {"ticked": (-3,), "unticked": (-4, 3)}

_FIELD_WIDTH, _BOX_HEIGHT, _LABEL_HEIGHT = 232, 32, 26
_HEADER, _FOOTER, _PADDING, _GAP = 40, 56, 12, 12
_TEXT = 15
_DOT_PITCHES = (11, 14)


def draw_long_form(state: Form, look: Look) -> Canvas:
    """The sections in a grid, each with two columns of fields. A field is placed as `field_<index>`."""
    rng, count = look.layout, len(state.sections)
    members = [[at for at, field in enumerate(state.fields) if field.section == own] for own in range(count)]
    columns = 3 if count % 3 == 0 else 2
    rows, lines = count // columns, -(-max(map(len, members)) // 2)
    width = 2 * _FIELD_WIDTH + 3 * _PADDING
    height = _HEADER + lines * (_LABEL_HEIGHT + _BOX_HEIGHT + rng.integer(4, 10)) + _PADDING
    canvas, room = screen(look, columns * (width + _GAP) - _GAP, rows * (height + _GAP) + _FOOTER, rng.pick(_TITLES))
    cards, footer = room.cut_top(room.height - _FOOTER - _GAP, _GAP)
    option = rng.pick(_OPTIONS)
    for section, indices, card in zip(state.sections, members, cards.grid(columns, rows, _GAP), strict=True):
        canvas.card(card, radius=rounding(look, 12))
        header, body = card.inset(_PADDING, _PADDING // 2).cut_top(_HEADER)
        _header(canvas, look, section, option, header)
        cells = [cell for row in body.grid(1, lines) for cell in row.grid(2, 1, _PADDING)]
        for index, cell in zip(indices, cells, strict=False):
            canvas.place(f"field_{index}", _field(canvas, look, rng.fork(index), state.fields[index], cell))
    _footer(canvas, look, footer)
    return canvas


def _header(canvas: Canvas, look: Look, section: FormSection, option: str, header: Box) -> None:
    theme, y = look.theme, round(header.center[1]) - 2
    canvas.text(section.title, (header.x0, y), 19, theme.accent, anchor="lm", bold=True)
    x = round(canvas.text(option, (header.x1, y), _TEXT, anchor="rm").x0) - 18
    canvas.rect(Box.at((x, y), 18), None, theme.muted, 2, radius=rounding(look, 4), needed=True)
    if section.ticked:
        canvas.polyline([(x - 4, y), (x - 1, y + 4), (x + 4, y - 4)], theme.ink, needed=True)
    canvas.line(header.point(0, 0.95), header.point(1, 0.95), theme.grid, 1)


def _footnote(canvas: Canvas, at: Point, condition: Condition) -> None:
    """An asterisk, a dagger or a double dagger. They are drawn from strokes, so that every font has them."""
    theme, (x, y) = canvas.theme, (round(at[0]), round(at[1]))
    ink = theme.ink if theme.textbook else theme.readable(NAMED["red"])
    if condition:
        strokes = [((0, -8), (0, 8)), *(((-4, drop), (4, drop)) for drop in _CROSSBARS[condition])]
    else:
        strokes = [((0, -8), (0, 4)), ((-5, -5), (5, 1)), ((-5, 1), (5, -5))]
    canvas.lines(strokes, ink, 2 if condition else 1.5, round_ends=False, origin=(x, y), needed=True)


def _field(canvas: Canvas, look: Look, rng: Stream, field: Field, cell: Box) -> Box:
    theme = look.theme
    above, rest = cell.cut_top(_LABEL_HEIGHT)
    box = rest.cut_top(_BOX_HEIGHT)[0]
    label = canvas.text(field.label, above.point(0, 0.5), _TEXT, anchor="lm", bold=True)
    if field.required or field.required_if:
        _footnote(canvas, (label.x1 + 10, above.center[1]), field.required_if)
    fill = mix(theme.panel, theme.ink, 0.06) if look["scene_variant"] == "soft" else None
    canvas.rect(box, fill, theme.line, 1, radius=rounding(look, 6), needed=True)
    left, y = box.x0 + 10, box.center[1]
    if field.label in MENUS:
        canvas.polygon([(box.x1 - 22, y - 3), (box.x1 - 10, y - 3), (box.x1 - 16, y + 4)], theme.muted)
    if field.digits:
        canvas.text(f"{field.digits} digits", above.point(1, 0.5), 14, theme.muted, anchor="rm")
        pitch = rng.integer(*_DOT_PITCHES)
        for dot in range(len(field.value)):
            canvas.disc((left + 4 + pitch * dot, y), 3.5, theme.ink, needed=True)
    elif field.value:
        canvas.text(field.value, (left, y), _TEXT, anchor="lm")
    elif field.prompted:
        gives_example = field.label not in MENUS and rng.chance(0.7)
        hint = f"e.g. {rng.pick(FIELDS[field.label])}" if gives_example else placeholder(field.label)
        canvas.text(hint, (left, y), _TEXT, theme.muted, anchor="lm")
    return box


def _footer(canvas: Canvas, look: Look, footer: Box) -> None:
    theme, (x, y) = look.theme, footer.point(0, 0.5)
    for condition, words in _KEY.items():
        _footnote(canvas, (x + 8, y), condition)
        x = canvas.text(words, (x + 20, y), _TEXT, theme.muted, anchor="lm").x1 + 24
    buttons = footer.inset(0, 8).cut_left(footer.width - 272)[1].grid(2, 1, _GAP)
    for box, text, fill in zip(buttons, ("Save draft", "Submit"), (theme.tint(theme.line), theme.accent), strict=True):
        canvas.rect(box, fill, radius=rounding(look, 7))
        canvas.text(text, box.center, 16, on(fill), bold=True)
