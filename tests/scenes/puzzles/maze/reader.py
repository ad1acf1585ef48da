"""Reads a maze: the open sides of each cell, and the letters and the star in its cells and at its exits."""

from scenes.ocr import CAPITALS
from scenes.read_back import in_rows

from trace_tasks_core.draw import Box, contrast, polar

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def read(picture):
    rows = in_rows(picture.placed("cell_"))
    pitch = rows[0][1][0] - rows[0][0][0]
    floor = Box.around(picture.placed("cell_"))
    openings, signs = [], {}
    for cell, (x, y) in enumerate(center for row in rows for center in row):
        open_sides = [side for side, (dx, dy) in enumerate(STEPS) if is_open(picture, (x, y), pitch, dx, dy)]
        openings.append(sum(2**side for side in open_sides))
        if sign := token(picture, (x, y), pitch):
            signs[sign] = cell
        for side in open_sides:
            dx, dy = STEPS[side]
            if picture.objective == "reachable_exit" and not floor.holds(Box.at((x + dx * pitch, y + dy * pitch), 0)):
                signs[exit_letter(picture, (x + dx * pitch / 2, y + dy * pitch / 2), side)] = cell, side
    return len(rows[0]), openings, signs


def is_open(picture, center, pitch, dx, dy):
    """Looks beside the middle of a side, where an entrance's arrow is not."""
    x, y = center
    return not stands_out(picture, (x + pitch * (dx / 2 + dy / 4), y + pitch * (dy / 2 + dx / 4)))


def stands_out(picture, point):
    return contrast(picture.colour_at(point), picture.theme.panel) > 2


def token(picture, center, pitch):
    """The letter on a disc in a cell, or a star, which leaves the floor showing between its points."""
    if not any(
        stands_out(picture, polar(center, reach, degrees)) for reach in (6, 10) for degrees in range(0, 360, 60)
    ):
        return ""
    radius = min(21, 0.27 * pitch)
    is_disc = all(stands_out(picture, polar(center, radius, degrees)) for degrees in range(0, 360, 36))
    return picture.characters_on_disc(center, radius, CAPITALS) if is_disc else "★"


def exit_letter(picture, gap, side):
    """The letter on the disc just outside a gap in the outer wall."""
    radius = next(far for far in range(62, 30, -1) if stands_out(picture, polar(gap, far, 90 * side))) / 2 - 4
    return picture.characters_on_disc(polar(gap, radius + 8, 90 * side), radius - 2, CAPITALS)


def published(trace):
    openings, exits = list(trace["maze"]["openings"]), [(gap["cell"], gap["side"]) for gap in trace.get("exits", [])]
    entrance = [(trace["entrance"]["cell"], trace["entrance"]["side"])] if "entrance" in trace else []
    for cell, side in exits + entrance:
        openings[cell] += 2**side
    signs = dict(zip(CAPITALS, exits or trace.get("lettered", []), strict=False))
    signs |= {sign: trace[name] for sign, name in (("S", "start"), ("★", "goal")) if name in trace}
    return trace["maze"]["columns"], openings, signs
