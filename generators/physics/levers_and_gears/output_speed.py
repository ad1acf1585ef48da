from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise, permutations
from math import prod

from trace_tasks_core import Draws, Guesses, Solution, Stream, Task, listing, require
from trace_tasks_core.draw import Canvas, Look, bearing, polar

from .gears import draw_train
from .scene import MACHINES
from .trains import Gear, laid_out

# For each level: how many shafts between the input and the output carry one gear, and how many carry two.
_LEVELS = ((0, 0), (0, 1), (1, 1), (1, 2), (1, 3))

Shaft = tuple[int, ...]
"""The teeth of a shaft's gears, the driven one first."""

_ENDS: tuple[Shaft, ...] = tuple((teeth,) for teeth in (16, 18, 20, 24, 25, 27, 30, 32, 36, 40))
_IDLERS: tuple[Shaft, ...] = tuple((teeth,) for teeth in (12, 14, 15, 18, 21, 25))
_COMPOUNDS: tuple[Shaft, ...] = tuple(
    pair for pair in permutations((10, 12, 15, 16, 20, 28, 30, 32, 36, 40), 2) if abs(pair[0] - pair[1]) >= 16
)
_SPEEDS = (10, 20, 30, 40, 50, 60, 80, 90, 100, 120, 150, 160, 180, 200, 240, 300, 360)


@dataclass(frozen=True)
class Gearbox:
    """The gears run from the input to the output."""

    gears: tuple[Gear, ...]
    input_rpm: int


@cache
def _followers(before: Shaft, shafts: tuple[Shaft, ...]) -> list[Shaft]:
    """A large gear must clear the next shaft, and may pass behind only the gear that meshes with its small one."""
    return [
        after
        for after in shafts
        if before[-1] != after[0]
        and before[-1] + after[0] >= max(*before, *after) + 8
        and (before[-1] == max(before) or after[0] == max(after))
    ]


def _chain(rng: Stream, idlers: int, compounds: int) -> list[Gear]:
    shaft = rng.pick(_ENDS)
    gears = [Gear(shaft[0], "driver", 0)]
    for shafts in (*rng.shuffled([_IDLERS] * idlers + [_COMPOUNDS] * compounds), _ENDS):
        require(followers := _followers(shaft, shafts))
        driven, *mates = shaft = rng.pick(followers)
        gears.append(Gear(driven, "mesh", len(gears) - 1, gears[-1].layer))
        gears += [Gear(mate, "shaft", len(gears) - 1, gears[-1].layer + (1 if mate < driven else -1)) for mate in mates]
    return gears


def _meshes(gears: Sequence[Gear]) -> list[tuple[int, int]]:
    return [(driving.teeth, driven.teeth) for driving, driven in pairwise(gears) if driven.link == "mesh"]


def _ratio(meshes: list[tuple[int, int]]) -> Fraction:
    return Fraction(prod(driving for driving, _ in meshes), prod(driven for _, driven in meshes))


class OutputSpeedTask(Task[Gearbox]):
    """Work out the speed of the last gear of a train with idlers and compound gears, from their numbers of teeth."""

    scene = MACHINES
    answer_type = "integer"
    annotation_type = "point_sequence"
    reasoning = ("simulation", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> Gearbox:
        gears, aim = _chain(draws.setup, *_LEVELS[level - 1]), draws.aim(_SPEEDS)
        top, bottom = _ratio(_meshes(gears)).as_integer_ratio()
        # Trains that suit few speeds are left out, as their teeth alone would give the answer away.
        speeds = [speed for speed in _SPEEDS if speed % top == 0 and speed * bottom <= 3000 * top]
        require(top != bottom and aim in speeds and len(speeds) >= 6 and draws.belongs(_meshes(gears)))
        return Gearbox(laid_out(draws.setup, gears), aim * bottom // top)

    def solve(self, state: Gearbox, query: str) -> Solution:
        meshes = _meshes(state.gears)
        speed, factors = state.input_rpm * _ratio(meshes), " × ".join(f"{a}/{b}" for a, b in meshes)
        steps = [
            f"By their teeth, {listing(f'{a} drives {b}' for a, b in meshes)}.",
            f"Each mesh scales the speed by driving over driven teeth: {state.input_rpm} × {factors} = {speed} rpm.",
        ]
        return Solution(int(speed), [f"teeth_{at}" for at in range(len(state.gears))], steps)

    def draw(self, state: Gearbox, look: Look) -> Canvas:
        gears, theme = state.gears, look.theme
        canvas, module = draw_train(gears, look, 44)
        canvas.text(f"IN turns at {state.input_rpm} rpm", (30, 40), 24, anchor="lm", bold=True)
        for at, gear in enumerate(gears):
            x, y = canvas.places[f"gear_{at}"]
            front = [other for other in gears if other.center == gear.center and other.layer > gear.layer]
            if front:  # the number goes on the part of the ring that is furthest from both neighbours
                sides = [
                    bearing(gear.center, g.center) for g in gears[max(0, at - 2) : at + 3] if g.center != gear.center
                ]
                angle = max(range(0, 360, 15), key=lambda a: min(abs((a - side + 180) % 360 - 180) for side in sides))
                x, y = polar((x, y), (gear.teeth + front[0].teeth - 2) / 4 * module, angle)
            elif at in (0, len(gears) - 1):
                canvas.disc((x, y), 33, theme.panel, theme.accent, 3)
                canvas.text("OUT" if at else "IN", (x, y - 12), 16, theme.accent, bold=True)
                y += 10
            else:
                canvas.disc((x, y), 18, theme.panel, theme.ink)
            canvas.place(f"teeth_{at}", canvas.text(str(gear.teeth), (x, y), 19, bold=True))
        return canvas

    def meaning(self, state: Gearbox) -> object:
        return state.input_rpm, _meshes(state.gears)

    def family(self, state: Gearbox) -> object:
        return _meshes(state.gears)

    def partial(self, state: Gearbox, query: str) -> Guesses:
        meshes, rpm = _meshes(state.gears), state.input_rpm
        return {
            "only the first and last gears": round(rpm * Fraction(meshes[0][0], meshes[-1][1])),
            "only the first mesh": round(rpm * _ratio(meshes[:1])),
            "a simple share of the input speed": [rpm * a // b for a, b in ((1, 2), (1, 3), (1, 4), (2, 3), (2, 1))],
        }
