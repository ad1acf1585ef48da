"""A settings screen: titled sections of labelled switches."""

from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, mix

from .scene import rounding, window

_SWITCH_SIZE = (52, 28)
SECTIONS = {
    "Display": ("Large text", "Night light", "Auto rotate", "High contrast", "Animations", "Screen saver"),
    "Sound": ("Key clicks", "Vibration", "Mono audio", "Startup chime", "Bass boost", "Spoken hints"),
    "Privacy": ("Location", "Camera access", "Microphone", "Usage reports", "Block cookies", "Hide previews"),
    "Network": ("Mobile data", "Roaming", "Hotspot", "Data saver", "Use proxy", "Auto connect"),
    "Alerts": ("Reminders", "Badges", "Weekly digest", "Quiet hours", "Banners", "Storm warnings"),
    "Battery": ("Power saver", "Show percent", "Slow charging", "Dim when idle", "Sleep timer", "Low warning"),
    "Storage": ("Auto backup", "Empty trash", "Compress files", "Offline copies", "Clear cache", "Sync photos"),
    "Keyboard": ("Spell check", "Suggestions", "Auto capitals", "Swipe typing", "Number row", "Smart quotes"),
    "Security": ("Screen lock", "Fingerprint", "Login alerts", "Firewall", "Encryption", "Remote wipe"),
}


class Switch(NamedTuple):
    """It is indented by `depth` steps, and stands in the column of its `profile`."""

    label: str
    on: bool
    depth: int = 0
    profile: str = ""


class Section(NamedTuple):
    title: str
    switches: tuple[Switch, ...]


@dataclass(frozen=True)
class Settings:
    """The prompt names the sections titled `named`.

    With `profiles`, each setting has a switch for each, and they are listed setting by setting. If `knob_only`, a
    switch has the same colours whether it is on or off.
    """

    sections: tuple[Section, ...]
    named: tuple[str, ...]
    profiles: tuple[str, ...] = ()
    knob_only: bool = False


def switch_id(title: str, switch: Switch) -> str:
    """The name that a switch is placed under."""
    return f"{title}/{switch.label}/{switch.profile}" if switch.profile else switch.label


def draw_settings(state: Settings, look: Look) -> Canvas:
    """The sections in a grid. Each switch is placed under its label."""
    rng, theme, variant, count = look.layout, look.theme, look["scene_variant"], len(state.sections)
    columns = rng.pick({2: (1, 2), 4: (2,), 6: (2, 3), 9: (3,)}[count])
    rows, lines = count // columns, len(state.sections[0].switches) + 1
    height = next(side for side in (448, 672, 896, 1120) if side - 174 >= rows * (40 * lines + 14))
    widths = {1: (448, 672), 2: (672, 896), 3: (1120,)}[columns]
    canvas, room = window(look, [(width, height) for width in widths], rng.pick(("Settings", "Preferences", "Options")))
    hues, one_hue, leading = rng.shuffled(theme.series[:6]) * 2, rng.chance(0.6), rng.chance(0.25)
    for section, card, hue in zip(state.sections, room.grid(columns, rows, 14), hues, strict=False):
        hue = theme.accent if one_hue else hue
        header, *cells = card.inset(16, 2).grid(1, lines)
        if variant == "soft":
            canvas.rect(card, mix(theme.panel, theme.ink, 0.06), radius=rounding(look, 12))
        else:
            canvas.card(card, radius=rounding(look, 12))
        size = 20 if header.height > 50 else 17
        canvas.text(section.title, header.point(0, 0.5), size + 3, theme.readable(hue), anchor="lm", bold=True)
        for switch, cell in zip(section.switches, cells, strict=True):
            canvas.line(cell.point(0, 0), cell.point(1, 0), theme.grid, 1)
            at = (cell.x0 + 26 if leading else cell.x1 - 26, round(cell.center[1]))
            canvas.text(switch.label, (cell.x0 + 66 * leading, at[1]), size, anchor="lm")
            _switch(canvas, look, at, switch.on, hue)
            canvas.place(switch.label, at, size=_SWITCH_SIZE)
    return canvas


def _switch(canvas: Canvas, look: Look, at: Point, on: bool, hue: Colour) -> None:
    theme, knob = look.theme, (at[0] + (12 if on else -12), at[1])
    rim = None if on else theme.line
    if look["scene_variant"] == "banded":
        track = Box.at((at[0] + (-8 if on else 8), at[1]), 32, 14)
        canvas.rect(track, mix(theme.panel, hue, 0.55) if on else None, rim, radius=7)
        canvas.disc(knob, 12, hue if on else theme.panel, rim, needed=True)
    else:
        canvas.rect(Box.at(at, *_SWITCH_SIZE), hue if on else None, rim, radius=rounding(look, 10) + 4)
        canvas.disc(knob, 10 if on else 8, theme.panel if on else theme.line, needed=True)
