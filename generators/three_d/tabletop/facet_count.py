from dataclasses import dataclass
from itertools import accumulate, pairwise

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Stream
from trace_tasks_core.draw import bearing
from trace_tasks_core.draw.stage import Light

from .board import seen_board
from .pieces import Piece, gem
from .scene import Table, TableTask, place

_GEM_WIDTH, _CELL = 2.9, 3.4
_JITTER = 30  # in hundredths of a narrow gap


@dataclass(frozen=True)
class State(Table):
    asked: str


def _corners(rng: Stream, count: int, unevenness: float) -> list[int]:
    """Bearings around a circle. A gap is narrow, or `unevenness` times as wide, so no face is typical."""
    start, kinds = rng.below(360), (100, round(100 * unevenness))
    gaps = [rng.pick(kinds) + rng.below(_JITTER) for _ in range(count)]
    # Three or four faces that differed so much would leave the top off the middle.
    gaps = [gap + 300 for gap in gaps] if count <= 4 else gaps
    return sorted((start + 360 * passed // sum(gaps)) % 360 for passed in accumulate(gaps))


class FacetCountTask(TableTask[State]):
    """Count the sloping faces of one flat-topped gem."""

    answer_type = "integer"
    annotation_type = "bbox"
    reasoning = ("reading", "counting")
    levels = Levels(
        gems=(2, 2, 3, 3, 4, 4, 4, 6, 6, 6),
        fewest_faces=(3, 4, 5, 6, 7, 9, 11, 13, 15, 17),
        choices=(4, 5, 5, 6, 6, 7, 8, 9, 9, 10),
        unevenness=(1.5, 2.0, 2.2, 2.2, 2.2, 2.4, 2.4, 2.4, 2.4, 2.4),
        extras=(2, 3, 4, 4, 4, 4, 4, 2, 2, 2),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, count = draws.setup, draws.level.gems
        across = 2 if count <= 2 else 3
        board = seen_board(rng, round(across * _CELL) + 1, 8 if count > 2 else 6, elevations=(54, 60), headroom=0.6)
        cells = rng.sample([(column, row) for column in range(across) for row in range(1 + (count > 2))], count)
        counts = range(draws.level.fewest_faces, draws.level.fewest_faces + draws.level.choices)
        asked, gems = rng.pick(LETTERS[:count]), []
        for label, (column, row) in zip(LETTERS, cells, strict=False):
            x = (board.columns + 1) / 2 + (column - (across - 1) / 2) * _CELL + rng.uniform(-0.2, 0.2)
            y = 2.6 + row * 3.7 + rng.uniform(-0.3, 0.3) + (count <= 2) * rng.uniform(0, 1.8)
            faces = draws.aim(counts) if label == asked else rng.pick(counts)
            corners = _corners(draws.answer if label == asked else rng, faces, draws.level.unevenness)
            gems.append(gem(round(x, 1), round(y, 1), _GEM_WIDTH, corners, label))
        return State(board, tuple(gems), draws.level.extras, asked)

    def solve(self, state: State, query: str) -> Solution:
        asked = state.labelled(state.asked)
        faces, right = len(asked.corners), len(_on_the_right(state, asked))
        steps = [
            f"Gem {asked.cited} has one sloping face for each edge that runs from its top to its base.",
            f"Of those edges, {right} run to the right and {faces - right} to the left: {faces} in all.",
        ]
        return Solution(faces, asked.id, steps)

    def light(self, state: State, rng: Stream) -> Light:
        return super().light(state, rng)._replace(on_solids=False, ink=0.75)

    def slots(self, state: State) -> dict[str, object]:
        return {"letter": state.asked}

    def meaning(self, state: State) -> object:
        return self.family(state), sorted(len(piece.corners) for piece in state.pieces)

    def family(self, state: State) -> object:
        return state.labelled(state.asked).corners

    def piece_in_words(self, state: State, piece: Piece) -> str:
        bearings = ", ".join(map(str, piece.corners))
        return f"{piece.label}: a gem at {place(piece.spot)}, whose base has corners at the bearings {bearings}."

    def partial(self, state: State, query: str) -> Guesses:
        asked = state.labelled(state.asked)
        gaps = sorted((b - a) % 360 for a, b in pairwise((*asked.corners, asked.corners[0])))
        return {
            "letter ignored": [len(piece.corners) for piece in state.pieces],
            "one half counted and doubled": 2 * len(_on_the_right(state, asked)),
            "one face taken as typical": [round(360 / gap) for gap in gaps],
            "middling face taken as typical": round(360 / gaps[len(gaps) // 2]),
        }


def _on_the_right(state: State, piece: Piece) -> list[int]:
    """The corners that lie to the right of a gem's middle in the picture. Their bearings run from the board's front."""
    eye = state.board.camera.eye
    ahead = bearing(eye[:2], piece.spot)
    return [corner for corner in piece.corners if (corner - ahead) % 360 > 180]
