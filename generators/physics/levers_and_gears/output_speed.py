from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import prod

from trace_tasks_core import Draws, Guesses, Levels, Solution, Task, counted, listing, mention, require
from trace_tasks_core.draw import Box, Canvas, Look, Point, bearing, polar

from .gearboxes import ANY_NUMBERS, ROUND_NUMBERS, chain, is_behind, shaft_mate, with_side_gears
from .gears import INSCRIBED, draw_axle, draw_train
from .scene import MACHINES
from .trains import Gear, laid_out, side_of

_SPEEDS = (10, 20, 30, 40, 50, 60, 80, 90, 100, 120, 150, 160, 180, 200, 240, 300, 360)
_FASTEST_INPUT = 3000
_ROUNDED_SPEEDS = range(100, 400)
"""So high that one tooth more or less on any gear changes the rounded speed."""
_LEAST_RATIO, _GREATEST_RATIO = Fraction(1, 12), Fraction(3, 5)
"""Up to this ratio, some whole input speed comes within 0.3 rpm of any output, so rounding is never in doubt."""
_HEADROOM = 44


@dataclass(frozen=True)
class Gearbox:
    """The gears run from the input to the output, and are followed by `side_gears` that lead nowhere."""

    gears: tuple[Gear, ...]
    input_rpm: int
    side_gears: int = 0
    unnumbered: tuple[int, ...] = ()

    @property
    def path(self) -> tuple[Gear, ...]:
        return self.gears[: len(self.gears) - self.side_gears]


def _meshes(gears: Sequence[Gear]) -> list[tuple[int, int]]:
    return [(driving.teeth, driven.teeth) for driving, driven in pairwise(gears) if driven.link == "mesh"]


def _ratio(meshes: list[tuple[int, int]]) -> Fraction:
    return Fraction(prod(driving for driving, _ in meshes), prod(driven for _, driven in meshes))


def _idlers(path: Sequence[Gear]) -> list[int]:
    return [at for at in range(1, len(path) - 1) if not shaft_mate(path, at)]


def _exact_input(draws: Draws, ratio: Fraction) -> int:
    aim, (top, bottom) = draws.aim(_SPEEDS), ratio.as_integer_ratio()
    # Trains that suit few speeds are left out, as their teeth alone would give the answer away.
    speeds = [speed for speed in _SPEEDS if speed % top == 0 and speed * bottom <= _FASTEST_INPUT * top]
    require(top != bottom and aim in speeds and len(speeds) >= 6)
    return aim * bottom // top


def _rounded_input(draws: Draws, ratio: Fraction) -> int:
    require(_LEAST_RATIO <= ratio <= _GREATEST_RATIO)
    return round(draws.aim(_ROUNDED_SPEEDS) / ratio)


def _unnumbered(draws: Draws, path: Sequence[Gear]) -> tuple[int, ...]:
    """Gears that set the speed and show all their teeth, and by chance any that make no difference."""
    idlers = _idlers(path)
    deciding = [at for at in range(len(path)) if at not in idlers and not is_behind(path, at)]
    spare = [*idlers, *range(len(path), len(path) + draws.level.side_gears)]
    chosen = draws.setup.shuffled(deciding)[: draws.level.unnumbered] + [at for at in spare if draws.setup.chance()]
    return tuple(sorted(chosen))


def _drives(gearbox: Gearbox) -> list[str]:
    """Each mesh on the way to the output, in words."""
    teeth = [
        mention(f"{gear.teeth} (counted)" if at in gearbox.unnumbered else gear.teeth, f"teeth_{at}")
        for at, gear in enumerate(gearbox.path)
    ]
    return [f"{teeth[at - 1]} drives {teeth[at]}" for at, gear in enumerate(gearbox.path) if gear.link == "mesh"]


def _on_ring(path: Sequence[Gear], at: int, center: Point, module: int) -> Point:
    """The part of a large gear's visible ring that is furthest from both neighbours."""
    gear, mate = path[at], shaft_mate(path, at) or path[at]
    sides = [
        bearing(gear.center, other.center) for other in path[max(0, at - 2) : at + 3] if other.center != gear.center
    ]
    angle = max(range(0, 360, 15), key=lambda angle: min(abs((angle - side + 180) % 360 - 180) for side in sides))
    return polar(center, (gear.teeth + mate.teeth - 2) / 4 * module, angle)


class OutputSpeedTask(Task[Gearbox]):
    """Work out the speed of the last gear of a train with idlers and compound gears, from their numbers of teeth."""

    scene = MACHINES
    answer_type = "integer"
    annotation_type = "point_sequence"
    reasoning = ("simulation", "formula_evaluation")
    levels = Levels(
        idlers=(0, 0, 1, 1, 1, 1, 1, 1, 1, 1),
        compounds=(0, 1, 1, 2, 3, 2, 3, 3, 4, 5),
        unnumbered=(0, 0, 0, 0, 0, 1, 2, 4, 6, 7),
        side_gears=(0, 0, 0, 0, 0, 1, 2, 2, 3, 3),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Gearbox:
        named = draws.level
        stock, input_for = (ANY_NUMBERS, _rounded_input) if named.unnumbered else (ROUND_NUMBERS, _exact_input)
        path = chain(draws.setup, stock, named.idlers, named.compounds)
        input_rpm = input_for(draws, _ratio(_meshes(path)))
        require(draws.belongs(_meshes(path)))
        gears = laid_out(draws.setup, with_side_gears(draws.setup, stock, path, named.side_gears), stock.room)
        return Gearbox(gears, input_rpm, named.side_gears, _unnumbered(draws, path) if named.unnumbered else ())

    def solve(self, state: Gearbox, query: str) -> Solution:
        path, meshes = state.path, _meshes(state.path)
        steps = [f"From IN to OUT, by their teeth, {listing(_drives(state))}."]
        if shafts := [f"{first.teeth} with {mate.teeth}" for first, mate in pairwise(path) if mate.link == "shaft"]:
            steps.append(f"Gears on one shaft share their speed: {listing(shafts)}.")
        if state.side_gears:
            aside = [mention(state.gears[at].teeth, f"gear_{at}") for at in range(len(path), len(state.gears))]
            steps.append(f"The way to OUT misses {counted(len(aside), 'side gear')}, with {listing(aside)} teeth.")
        speed = state.input_rpm * _ratio(meshes)
        product = " × ".join([str(state.input_rpm), *(f"{driving}/{driven}" for driving, driven in meshes)])
        result = f"= {speed}" if speed.denominator == 1 else f"≈ {float(speed):.1f}"
        steps.append(f"Each mesh scales the speed by driving over driven teeth: {product} {result} rpm.")
        return Solution(round(speed), [f"teeth_{at}" for at in range(len(path))], steps)

    def draw(self, state: Gearbox, look: Look) -> Canvas:
        path, theme = state.path, look.theme
        behind = [at for at in range(len(path)) if is_behind(path, at)]
        canvas, module = draw_train(state.gears, look, _HEADROOM, behind)
        canvas.text(f"IN turns at {state.input_rpm} rpm", (30, 40), 24, anchor="lm", bold=True)
        for at, gear in enumerate(state.gears):
            (x, y), numbered = canvas.places[f"gear_{at}"], at not in state.unnumbered
            if at in behind:
                if state.unnumbered:  # a point on a gear that passes in front is no point on this one
                    canvas.place(f"gear_{at}", (x, y), size=0)
                x, y = _on_ring(path, at, (x, y), module)
            elif at in (0, len(path) - 1):
                canvas.disc((x, y), 33, theme.panel, theme.accent, 3)
                canvas.text("OUT" if at else "IN", (x, y - 12 * numbered), 16, theme.accent, bold=True)
                y += 10 * numbered
            elif numbered:
                canvas.disc((x, y), 18, theme.panel, theme.ink)
            else:
                draw_axle(canvas, (x, y), module)
            face = Box.at((x, y), INSCRIBED * gear.teeth * module)
            canvas.place(f"teeth_{at}", canvas.text(str(gear.teeth), (x, y), 19, bold=True) if numbered else face)
        return canvas

    def prompt_notes(self, state: Gearbox) -> Sequence[str]:
        return ["unnumbered"] if state.unnumbered else []

    def in_words(self, state: Gearbox) -> str:
        sentences = [f"Gear 1, marked IN, has {state.gears[0].teeth} teeth and turns at {state.input_rpm} rpm."]
        for at, gear in enumerate(state.gears[1:], 1):
            name = f"Gear {at + 1}, marked OUT," if at == len(state.path) - 1 else f"Gear {at + 1}"
            if gear.link == "mesh":
                joint = f"lies {side_of(gear, state.gears[gear.parent])} gear {gear.parent + 1}, with which it meshes"
            else:
                joint = f"shares a shaft with gear {gear.parent + 1}"
            sentences.append(f"{name} has {gear.teeth} teeth and {joint}.")
        return " ".join(sentences)

    def meaning(self, state: Gearbox) -> object:
        return state.input_rpm, _meshes(state.path)

    def family(self, state: Gearbox) -> object:
        return _meshes(state.path)

    def partial(self, state: Gearbox, query: str) -> Guesses:
        path, meshes, rpm = state.path, _meshes(state.path), state.input_rpm

        def estimated(step: int) -> int:
            judged = [
                gear._replace(teeth=step * round(gear.teeth / step)) if at in state.unnumbered else gear
                for at, gear in enumerate(path)
            ]
            return round(rpm * _ratio(_meshes(judged)))

        guesses: dict[str, int | list[int]] = {
            "only the first and last gears": round(rpm * Fraction(meshes[0][0], meshes[-1][1])),
            "only the first mesh": round(rpm * _ratio(meshes[:1])),
            "the last mesh left out": round(rpm * _ratio(meshes[:-1])),
            "a simple share of the input speed": [rpm * a // b for a, b in ((1, 2), (1, 3), (1, 4), (2, 3), (2, 1))],
        }
        if state.unnumbered:
            guesses["teeth judged to the nearest two"] = estimated(2)
            guesses["teeth judged to the nearest five"] = estimated(5)
        return guesses
