"""A long settings page: nested settings, each with a small switch for every profile."""

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, mix

from .scene import rounding
from .screen import screen
from .settings import Section, Settings, switch_id

_TITLES = ("Settings", "Device policy", "Advanced settings", "Preferences")
_SWITCH_SIZE = (34, 18)
_THROW = 8
_LABELS, _COLUMN, _INDENT, _PADDING, _GAP = 196, 57, 18, 10, 10
_HEADER = 42


def draw_profiles(state: Settings, look: Look) -> Canvas:
    """The sections in a grid. Each switch is placed under its `switch_id`."""
    rng, theme, count = look.layout, look.theme, len(state.sections)
    columns = 3 if count % 3 == 0 else 2
    rows, lines = count // columns, len(state.sections[0].switches) // len(state.profiles)
    width = _LABELS + _COLUMN * len(state.profiles) + 2 * _PADDING
    height = _HEADER + lines * rng.integer(30, 34) + _PADDING
    canvas, room = screen(look, columns * (width + _GAP) - _GAP, rows * (height + _GAP) - _GAP, rng.pick(_TITLES))
    hues = [theme.accent] * count if rng.chance(0.6) else rng.shuffled(theme.series[:6]) * 2
    for section, card, hue in zip(state.sections, room.grid(columns, rows, _GAP), hues, strict=False):
        canvas.card(card, radius=rounding(look, 12))
        _section(canvas, look, state, section, card.inset(_PADDING, _PADDING // 2), hue)
    return canvas


def _section(canvas: Canvas, look: Look, state: Settings, section: Section, room: Box, hue: Colour) -> None:
    theme, count = look.theme, len(state.profiles)
    header, body = room.cut_top(_HEADER)
    xs = [room.x0 + _LABELS + _COLUMN * column + _COLUMN // 2 for column in range(count)]
    canvas.text(section.title, header.point(0, 0.5), 19, theme.readable(hue), anchor="lm", bold=True)
    for x, profile in zip(xs, state.profiles, strict=True):
        canvas.text(profile, (x, header.center[1]), 14, theme.muted)
    last_at_depth: dict[int, int] = {}
    for line, row in enumerate(body.grid(1, len(section.switches) // count)):
        switches = section.switches[line * count : (line + 1) * count]
        depth, y = switches[0].depth, round(row.center[1])
        left = row.x0 + _INDENT * depth
        canvas.line((row.x0 + _LABELS if depth else row.x0, row.y0), row.point(1, 0), theme.grid, 1)
        if depth:
            stem = left - _INDENT + 5
            canvas.line((stem, last_at_depth[depth - 1] + 12), (stem, y), theme.line, 1)
            canvas.line((stem, y), (left - 5, y), theme.line, 1)
        last_at_depth[depth] = y
        canvas.text(switches[0].label, (left, y), 15, anchor="lm", bold=not depth)
        for x, switch in zip(xs, switches, strict=True):
            _switch(canvas, look, (x, y), switch.on, hue, lit=switch.on and not state.knob_only)
            canvas.place(switch_id(section.title, switch), (x, y), size=_SWITCH_SIZE, spacing=(_COLUMN, row.height))


def _switch(canvas: Canvas, look: Look, at: Point, on: bool, hue: Colour, lit: bool) -> None:
    theme, variant = look.theme, look["scene_variant"]
    knob, colour = (at[0] + (_THROW if on else -_THROW), at[1]), hue if lit else theme.muted
    if variant == "banded":
        canvas.rect(Box.at(at, _SWITCH_SIZE[0], 6), mix(theme.panel, colour, 0.5))
        for fill in (theme.panel, colour):  # the first clears the track from behind the knob
            canvas.rect(Box.at(knob, 14), fill, radius=rounding(look, 5) + 2, needed=fill == colour)
        return
    track, radius = Box.at(at, *_SWITCH_SIZE), rounding(look, 6) + 3
    if lit:
        canvas.rect(track, colour, radius=radius)
    elif variant == "soft":
        canvas.rect(track, mix(theme.panel, theme.ink, 0.22), radius=radius)
    else:
        canvas.rect(track, None, theme.line, 1, radius=radius)
    canvas.disc(knob, 6, theme.panel if lit else colour, needed=True)
