from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Reject, Solution, Stream, mention, only, ordinal
from trace_tasks_core.draw import BLACK, WHITE, Canvas, Look, rgb
from trace_tasks_core.draw.voxel_views import Figure, Shown, is_clear
from trace_tasks_core.draw.voxels import STEPS, TURNS, Cell, Cells, Face, Turn, between

from .arms import TWISTS_EXPLAINED, addresses, arm_of, from_first_end, limbs_of, random_arm
from .scene import COORDINATES, TURNING, PolycubesTask, cubes_told, face_told, pair_sheet
from .views import VIEWS, clear_views, random_turn, rolled

_LETTERS_A_PAIR = 4
_STICKER, _LETTER_SHARE, _SMALLEST_LETTER = 0.8, 0.3, 16
_RED, _YELLOW = rgb("#d81e1e"), rgb("#ffe36e")


@dataclass(frozen=True)
class State:
    original: Figure
    marked: Face
    copy: Figure
    lettered: tuple[Face, ...]


def _alike_ends(cubes: Cells) -> tuple[Turn, list[tuple[Cell, Cell]]]:
    """The turn that lays an arm's first end on its last, and each cube with its counterpart, as far as they match."""
    first, last = (tuple(way for way, _ in limbs_of(chain)[:2]) for chain in (cubes, cubes[::-1]))
    swap = next(turn for turn in TURNS if turn.of_all(first) == last)
    pairs = zip(cubes[: len(cubes) // 2], reversed(cubes), strict=False)
    return swap, [(near, far) for near, far in pairs if swap.of(between(cubes[0], near)) == between(cubes[-1], far)]


def _counterpart(cubes: Cells, face: Face) -> Face:
    """The face that is taken for this one if the arm's ends are mixed up."""
    swap, pairs = _alike_ends(cubes if cubes.index(face.cube) < len(cubes) // 2 else cubes[::-1])
    return Face(dict(pairs)[face.cube], swap.of(face.outwards))


def _lettered(rng: Stream, cubes: Cells, letters: int, turning: str) -> tuple[Figure, tuple[Face, ...]]:
    """The copy, with letters on two faces each of some cubes and on their counterparts, so that they betray no end."""
    cubes, wanted = random_turn(rng, turning).of_all(cubes), letters // _LETTERS_A_PAIR
    swap, pairs = _alike_ends(cubes)
    swapped = {way: swap.of(way) for way in STEPS}
    for view in rng.deal(VIEWS[turning]):
        ways = [way for way in view.fronts if swapped[way] in view.fronts]
        if len(ways) < 2 or not is_clear(cubes, view):
            continue
        copy = Figure(cubes, rolled(rng, view, turning))
        whole, ways, groups = copy.whole_faces(), rng.shuffled(ways), []
        for near, far in pairs:
            shown = [way for way in ways if way in whole[near] and swapped[way] in whole[far]][:2]
            if len(shown) == 2:
                groups.append([face for way in shown for face in (Face(near, way), Face(far, swapped[way]))])
        if len(groups) >= wanted:
            return copy, tuple(rng.shuffled([face for group in rng.sample(groups, wanted) for face in group]))
    raise Reject


def _showing(rng: Stream, cubes: Cells, face: Face, turning: str) -> tuple[Figure, Face]:
    """The arm in another pose, in which this face is whole."""
    turn = random_turn(rng, turning)
    face = face.turned(turn)
    for figure in clear_views(rng, turn.of_all(cubes), turning):
        if face.outwards in figure.view.fronts and face.outwards in figure.whole_faces()[face.cube]:
            return figure, face
    raise Reject


def _place(canvas: Canvas, name: str, shown: Shown, face: Face) -> None:
    canvas.place(name, shown.middle(face), size=0.4 * shown.edge)


class MarkedFaceTask(PolycubesTask[State]):
    """Find the arm's red face again among the lettered faces of its turned copy."""

    answer_type = "option_letter"
    annotation_type = "point"
    reasoning = ("transformation", "matching")
    levels = TURNING | Levels(limbs=(4, 4, 5, 6, 7, 8, 9, 10, 11, 12), letters=(4, 4) + (8,) * 8)

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size = draws.level
        limbs = max(size.limbs, size.letters // 2 + 1)  # a short arm has no room for many letters
        arm = draws.once(lambda rng: random_arm(rng, limbs, lambda arm: draws.belongs(arm.shape), even=True))
        cubes = arm.cells(draws.setup.pick(TURNS))
        copy, lettered = draws.once(_lettered, cubes, size.letters, size.turning)
        original, marked = draws.once(_showing, copy.cubes, lettered[draws.aim_option(size.letters)], size.turning)
        return State(original, marked, copy, lettered)

    def solve(self, state: State, query: str) -> Solution:
        (red,) = addresses(state.original.cubes, [state.marked])
        found = dict(zip(LETTERS, addresses(state.copy.cubes, state.lettered), strict=False))
        label = only(letter for letter, address in found.items() if address == red)
        beside = only(letter for letter, address in found.items() if address.place == red.place and letter != label)
        steps = [
            TWISTS_EXPLAINED,
            f"From matching ends, both arms have {arm_of(from_first_end(state.copy.cubes)).told()}.",
            f"Counting from there, {mention('the red face', 'red')} is on the {ordinal(red.place)} cube, and looks "
            f"{red.told()}.",
            f"On that cube of the copy, {mention(label, f'face_{label}')} looks that way, while "
            f"{mention(beside, f'face_{beside}')} looks {found[beside].told()}.",
        ]
        return Solution(label, f"face_{label}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        stage, rooms = pair_sheet(look, len(state.copy.cubes))
        canvas = stage.canvas
        stage.colours = [stage.plain]
        original, copy = stage.show([state.original, state.copy], rooms)
        canvas.polygon(original.square(state.marked, _STICKER), WHITE, BLACK, 1.5)
        canvas.polygon(original.square(state.marked, _STICKER - 0.18), _RED, needed=True)
        _place(canvas, "red", original, state.marked)
        for face in state.lettered:
            canvas.polygon(copy.square(face, _STICKER), _YELLOW)
        size = max(_SMALLEST_LETTER, copy.edge * _LETTER_SHARE)
        for letter, face in zip(LETTERS, state.lettered, strict=False):
            canvas.text(letter, copy.middle(face), size, BLACK, bold=True)
            _place(canvas, f"face_{letter}", copy, face)
        return canvas

    def meaning(self, state: State) -> object:
        (red,) = addresses(state.original.cubes, [state.marked])
        return self.family(state), tuple(red), sorted(self.options(state))

    def family(self, state: State) -> object:
        return arm_of(state.copy.cubes).shape

    def options(self, state: State) -> list[tuple[int, ...]]:
        return [tuple(map(int, address)) for address in addresses(state.copy.cubes, state.lettered)]

    def in_words(self, state: State) -> str:
        letters = "; ".join(f"{LETTERS[at]} is {face_told(state.copy, face)}" for at, face in enumerate(state.lettered))
        original = f"The original: {cubes_told(state.original)}. Red is {face_told(state.original, state.marked)}."
        return f"{COORDINATES}\n{original}\nThe copy: {cubes_told(state.copy)}. {letters}."

    def partial(self, state: State, query: str) -> Guesses:
        (red,) = addresses(state.original.cubes, [state.marked])
        found = list(zip(LETTERS, addresses(state.copy.cubes, state.lettered), strict=False))
        either_end = (red.place, len(state.copy.cubes) + 1 - red.place)
        answer = state.lettered[[at for _, at in found].index(red)]
        mixed_up = answer, _counterpart(state.copy.cubes, answer)
        return {
            "the two ends not told apart": [LETTERS[at] for at, face in enumerate(state.lettered) if face in mixed_up],
            "any face of the right cube": [letter for letter, at in found if at.place == red.place],
            "counted from either end": [letter for letter, at in found if at.place in either_end],
            "the way it looks, on any cube": [letter for letter, at in found if at[1:] == red[1:]],
        }
