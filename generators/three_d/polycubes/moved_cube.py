from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from trace_tasks_core import ABSENT, Draws, Guesses, Levels, Reject, Solution, Stream, mention, ordinal, require
from trace_tasks_core.draw import Canvas, Colour, Look
from trace_tasks_core.draw.voxel_sprites import RED
from trace_tasks_core.draw.voxel_views import Figure, View
from trace_tasks_core.draw.voxels import AXES, TURNS, Cell, Cells, Face, between, moved, opposite

from .arms import TWISTS_EXPLAINED, Address, addresses, arm_of, from_first_end, random_arm
from .builder import Builder
from .scene import COORDINATES, TURNING, PolycubesTask, cubes_told, pair_sheet
from .views import in_clear_view, random_turn

_ROOMY = (2, 3, 3)  # steps in a limb


@dataclass(frozen=True)
class Studded:
    """An arm with a red cube, a stud, on some of its faces."""

    arm: Cells
    studs: tuple[Face, ...]
    view: View

    @property
    def figure(self) -> Figure:
        return Figure((*self.arm, *(stud.beyond for stud in self.studs)), self.view)

    @property
    def addresses(self) -> list[Address]:
        return addresses(self.arm, self.studs)


@dataclass(frozen=True)
class State:
    """The studs of both figures are in the same order."""

    original: Studded
    copy: Studded


def _alike(rng: Stream, cubes: Cells, count: int, turning: str) -> State:
    """Two views of one studded arm. In the original, the face opposite a stud is kept free if it can be."""
    turn = random_turn(rng, turning)
    first, second = (in_clear_view(rng, arm, turning) for arm in (cubes, turn.of_all(cubes)))
    original, copy = Builder(first), Builder(second)
    studs: dict[Cell, Face] = {}
    for stud in _candidates(rng, cubes, original):
        if stud.cube not in studs and copy.takes_apart(turn.of(stud.beyond)):
            original.add(stud.beyond)
            original.add(moved(stud.cube, opposite(stud.outwards)))
            copy.add(turn.of(stud.beyond))
            studs[stud.cube] = stud
        if len(studs) == count:
            faces = tuple(rng.shuffled(studs.values()))
            turned = tuple(face.turned(turn) for face in faces)
            return State(Studded(cubes, faces, first.view), Studded(second.cubes, turned, second.view))
    raise Reject


def _candidates(rng: Stream, cubes: Cells, builder: Builder) -> Iterator[Face]:
    """Faces for a stud that could move. Opposite ones come first, as only the arm's hand tells them apart."""
    steps = [(cube, between(before, cube)) for before, cube in pairwise(cubes)]
    sides = [(cube, axis) for cube, way in steps for axis in AXES if axis != way and opposite(axis) != way]
    for cube, axis in rng.deal(sides):
        faces = Face(cube, axis), Face(cube, opposite(axis))
        if builder.takes(faces[0].beyond, faces[1].beyond):
            yield from rng.shuffled(faces)
    for cube in rng.deal(cubes):
        if len(ways := builder.free_ways(cube)) > 1:
            yield Face(cube, rng.pick(ways))


def _with_one_moved(rng: Stream, studded: Studded, at: int) -> Studded:
    before, (stud, *after) = studded.studs[:at], studded.studs[at:]
    without = Studded(studded.arm, (*before, *after), studded.view)
    ways = [way for way in Builder(without.figure).free_ways(stud.cube) if way != stud.outwards]
    require(ways)
    back = opposite(stud.outwards)
    way = back if back in ways else rng.pick(ways)
    return Studded(studded.arm, (*before, Face(stud.cube, way), *after), studded.view)


class MovedCubeTask(PolycubesTask[State]):
    """Click the red cube of a turned copy that has moved to another side of the arm, if one has."""

    answer_type = "point"
    annotation_type = "point_set"
    reasoning = ("transformation", "comparison")
    levels = TURNING | Levels(limbs=(4, 4, 5, 5, 5, 6, 6, 7, 8, 8), red_cubes=(3, 3, 3, 3, 4, 4, 5, 5, 5, 6))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        count = draws.level.red_cubes
        limbs = max(draws.level.limbs, count)
        arm = draws.once(lambda rng: random_arm(rng, limbs, lambda arm: draws.belongs(arm.shape), lengths=_ROOMY))
        alike = draws.once(_alike, arm.cells(draws.setup.pick(TURNS)), count, draws.level.turning)
        names = [f"copy_{at}" for at in range(count)]
        aimed = draws.aim([*names, ABSENT])
        if aimed == ABSENT:
            return alike
        return State(draws.once(_with_one_moved, alike.original, names.index(aimed)), alike.copy)

    def solve(self, state: State, query: str) -> Solution:
        steps = [
            TWISTS_EXPLAINED,
            f"From matching ends, both arms have {arm_of(from_first_end(state.copy.arm)).told()}.",
        ]
        answer, proof = ABSENT, [f"original_{at}" for at in range(len(state.copy.studs))]
        pairs = zip(state.original.addresses, state.copy.addresses, strict=True)
        for at, (was, now) in sorted(enumerate(pairs), key=lambda pair: pair[1]):
            original, copy = mention("the original", f"original_{at}"), mention("the copy", f"copy_{at}")
            ending = f"and in {copy} too" if was == now else f"but in {copy} {now.told()}"
            steps.append(
                f"The red cube on the {ordinal(was.place)} cube sticks out {was.told()} in {original}, {ending}."
            )
            if was != now:
                answer, proof = f"copy_{at}", [f"original_{at}"]
        return Solution(answer, proof, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        stage, rooms = pair_sheet(look, len(state.copy.figure.cubes))
        pair = {"original": state.original, "copy": state.copy}
        views = stage.fitted([studded.figure for studded in pair.values()], rooms)
        for (name, studded), shown, room in zip(pair.items(), views, rooms, strict=True):
            studs: dict[Cell, tuple[Colour, ...]] = {stud.beyond: (RED,) for stud in studded.studs}
            stage.shadow(shown, room)
            stage.paint(shown, stage.plain, studs)
            for at, cube in enumerate(studs):
                stage.canvas.place(f"{name}_{at}", shown.spot(cube), size=0.8 * shown.edge, region=shown.region(cube))
        return stage.canvas

    def meaning(self, state: State) -> object:
        return self.family(state), [sorted(map(tuple, one.addresses)) for one in (state.original, state.copy)]

    def family(self, state: State) -> object:
        return arm_of(state.copy.arm).shape

    def in_words(self, state: State) -> str:
        lines = [COORDINATES]
        for name, one in (("original", state.original), ("copy", state.copy)):
            red = cubes_told(one.figure, [stud.beyond for stud in one.studs])
            lines.append(f"The {name}'s arm: {cubes_told(one.figure, one.arm)}. Its red cubes: {red}.")
        return "\n".join(lines)

    def partial(self, state: State, query: str) -> Guesses:
        names = [f"copy_{at}" for at in range(len(state.copy.studs))]
        studs = sorted(zip(state.original.addresses, state.copy.addresses, names, strict=True))
        half = len(studs) // 2
        compared = {
            "opposite sides taken for one": [(was, now, name) for was, now, name in studs if was.limb != now.limb],
            "one half only": studs[:half],
            "the other half only": studs[-half:],
        }
        return {way: next((name for was, now, name in some if was != now), ABSENT) for way, some in compared.items()}
