from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Reject, Solution, Stream, mention, only, ordinal
from trace_tasks_core.draw import BLACK, WHITE, Canvas, Look, rgb

from .arms import TWISTS_EXPLAINED, addresses, arm_of, from_first_end, random_arm
from .lattice import TURNS, Cells, Face
from .scene import COORDINATES, TURNING, PolycubesTask, cubes_told, face_told, pair_sheet
from .stage import Shown
from .views import Figure, clear_views, random_turn

_LETTERS_A_PAIR = 4
_STICKER, _LETTER_SHARE, _SMALLEST_LETTER = 0.8, 0.3, 16
_RED, _YELLOW = rgb("#d81e1e"), rgb("#ffe36e")


@dataclass(frozen=True)
class State:
    original: Figure
    marked: Face
    copy: Figure
    lettered: tuple[Face, ...]


def _lettered(rng: Stream, cubes: Cells, letters: int, turning: str) -> tuple[Figure, tuple[Face, ...]]:
    """The copy, with letters on two faces each of cubes that lie equally far from its two ends."""
    for copy in clear_views(rng, random_turn(rng, turning).of_all(cubes), turning):
        whole = copy.whole_faces()
        pairs = zip(copy.cubes[: len(cubes) // 2], reversed(copy.cubes), strict=False)
        usable = [pair for pair in pairs if all(len(whole[cube]) > 1 for cube in pair)]
        if len(usable) >= letters // _LETTERS_A_PAIR:
            chosen = [cube for pair in rng.sample(usable, letters // _LETTERS_A_PAIR) for cube in pair]
            preferred = rng.shuffled(copy.view.fronts).index  # so that few letters are alone in the way they look
            faces = [Face(cube, way) for cube in chosen for way in sorted(whole[cube], key=preferred)[:2]]
            return copy, tuple(rng.shuffled(faces))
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
    levels = TURNING | Levels(
        limbs=(4, 4, 4, 5, 5, 6, 6, 7, 8, 9),
        letters=(4, 4, 4, 8, 8, 8, 8, 12, 12, 12),
        ends_alike=(False,) * 4 + (True,) * 6,
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size = draws.level
        limbs = max(size.limbs, size.letters // 2)  # a short arm has no room for many letters
        arm = draws.once(lambda rng: random_arm(rng, limbs, lambda arm: draws.belongs(arm.shape), even=size.ends_alike))
        copy, lettered = draws.once(_lettered, arm.cells(draws.setup.pick(TURNS)), size.letters, size.turning)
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
        return {
            "any face of the right cube": [letter for letter, at in found if at.place == red.place],
            "counted from either end": [letter for letter, at in found if at.place in either_end],
            "the way it looks, on any cube": [letter for letter, at in found if at[1:] == red[1:]],
        }
