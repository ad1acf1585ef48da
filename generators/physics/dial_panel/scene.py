"""Panels of round instruments, seen at a slant: gauges, the dials of utility meters, and altimeters."""

from trace_tasks_core import Levels, Scene

DIAL_PANEL = Scene(
    "physics",
    "dial_panel",
    axes={
        "plate": ("steel", "brass", "walnut", "enamel", "bakelite", "plastic"),
        "bezel": ("chrome", "brass", "copper", "black"),
        "face": ("white", "ivory", "black", "navy"),
        "mount": ("round", "flanged"),
        "needle": ("tapered", "spade", "knife"),
        "wall": ("boards", "corrugated", "plaster"),
    },
)

SLANT = Levels(slant=(10, 14, 18, 22, 26, 30, 33, 36, 38, 40))
"""Degrees by which the panel is turned away from the viewer."""

LABELS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
"""Without I and O, which look like digits."""


def amount(value: float) -> str:
    """A value as an instrument prints it."""
    return f"{round(value, 2):g}"


def tip_of(name: str) -> str:
    """The id of the tip of an instrument's needle."""
    return f"{name}.tip"
