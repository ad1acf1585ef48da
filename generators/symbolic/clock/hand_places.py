"""Places a hand for the annotation, whichever way its clock is drawn."""

from collections.abc import Callable

from trace_tasks_core.draw import Canvas, Point

from .times import DEGREES_PER_HOUR, DEGREES_PER_TICK


def place_hand(canvas: Canvas, clock: str, hand: str, hub: Point, tip_after: Callable[[float], Point]) -> Point:
    """Place a hand and its tip, and return the tip. `tip_after` says where it would be after some more degrees."""
    step = DEGREES_PER_HOUR if hand == "hour" else DEGREES_PER_TICK
    tip, misread = tip_after(0), [tip_after(-step), tip_after(step)]
    canvas.place(f"{clock}.{hand}", (hub, tip), rivals=misread)
    canvas.place(f"{clock}.{hand}_tip", tip, rivals=misread)
    return tip
