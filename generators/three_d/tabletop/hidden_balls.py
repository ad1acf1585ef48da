from collections.abc import Callable, Mapping
from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Stream, require
from trace_tasks_core.draw import along, distance, to_segment
from trace_tasks_core.draw.space import heading
from trace_tasks_core.draw.stage import Light

from .board import seen_board
from .pieces import STAR, Piece
from .scene import COUNTING, Table, TableTask, family_of, subsets
from .sightlines import PILLAR, anywhere, arranged, as_it_seems, clearance

_LENS_HEIGHT = 0.3


@dataclass(frozen=True)
class State(Table):
    some_may_float: bool


def _nearest_pillar(state: Table, ball: Piece, pillars: Mapping[Piece, Piece]) -> tuple[float, Piece]:
    """The least clearance, and the pillar that has it. Each pillar is taken to be where the mapping puts it."""
    eye = state.pieces[0].spot
    return min((clearance(eye, ball, taken), pillar) for pillar, taken in pillars.items())


def _as_they_seem(state: Table) -> dict[Piece, Piece]:
    return {piece: as_it_seems(state.board, piece) for piece in state.pieces if not piece.label}


class HiddenBallsTask(TableTask[State]):
    """Find all the balls that pillars hide from a second camera, which stands among them."""

    answer_type = "set"
    annotation_type = "bbox_set"
    reasoning = ("spatial_relations", "filtering")
    levels = Levels(
        balls=(3, 3, 4, 4, 5, 6, 7, 8, 9, 10),
        other_pillars=(2, 3, 3, 4, 4, 4, 5, 5, 6, 6),
        miss=(0.7, 0.55, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.17, 0.15),
        floating=(0.0, 0.0, 0.0, 0.0, 0.3, 0.4, 0.5, 0.6, 0.6, 0.6),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        count, rng = draws.level.balls, draws.setup
        board = seen_board(rng, count + 8, count + 7, elevations=(36, 41))
        x, y = along(anywhere(rng, board), ((board.columns + 1) / 2, (board.rows + 1) / 2), 0.72)
        camera = Piece("camera", round(x, 1), round(y, 1), PILLAR, _LENS_HEIGHT, label=STAR)
        require(draws.belongs(family_of(board, camera.spot)))
        others, miss, floating = draws.level.other_pillars, draws.level.miss, draws.level.floating
        lines, pillars = draws.once(arranged, board, camera, count, others, miss, floating)
        hidden, pieces = draws.aim(subsets(count)), [camera, *pillars]
        for label, line in zip(rng.shuffled(LETTERS[:count]), lines, strict=True):
            pieces += [line.ball._replace(label=label), line.hiding if label in hidden else line.aside]
        return State(board, tuple(pieces), 0, floating > 0)

    def solve(self, state: State, query: str) -> Solution:
        camera, seeming, hiders = state.labelled(STAR), _as_they_seem(state), {}
        real = {pillar: pillar for pillar in seeming}
        steps = [COUNTING, f"Straight lines run along the board from {camera.cited} to each ball."]
        for ball in state.lettered:
            room, pillar = _nearest_pillar(state, ball, real)
            seeming_room, rival = _nearest_pillar(state, ball, seeming)
            if room < 0:
                steps.append(f"The line to {ball.cited} runs into {pillar.cited}.")
                hiders[ball.label] = pillar.id
            elif seeming_room < 0:
                steps.append(f"The line to {ball.cited} seems to meet {rival.cited}, which floats above its shadow.")
            else:
                steps.append(f"The line to {ball.cited} is clear, and passes beside {rival.cited}.")
        return Solution(tuple(hiders), list(hiders.values()), steps)

    def light(self, state: State, rng: Stream) -> Light:
        sun = heading(state.board.azimuth + rng.pick((-100, 100)), 75)
        return Light(sun, ambient=0.6, shadow=0.48, softness=0.15, on_solids=False, ink=0.55)

    def prompt_notes(self, state: State) -> list[str]:
        return ["floating"] if state.some_may_float else []

    def partial(self, state: State, query: str) -> Guesses:
        camera, eye = state.board.camera, state.labelled(STAR)
        pillars = [piece for piece in state.pieces if not piece.label]

        def crosses(ball: Piece, pillar: Piece) -> bool:
            radius = pillar.width / 2 * camera.focal / camera.depth(pillar.foot)
            axis = [camera.project((*pillar.spot, pillar.lift + pillar.height * share)) for share in (0, 0.5, 1)]
            line = camera.project(eye.middle), camera.project(ball.middle)
            return any(to_segment(point, *line) < radius for point in axis)

        def neighboured(ball: Piece) -> bool:
            nearest = min(pillars, key=lambda pillar: distance(pillar.spot, ball.spot))
            return clearance(eye.spot, ball, nearest) < 0

        def those(test: Callable[[Piece], bool]) -> tuple[str, ...]:
            return tuple(ball.label for ball in state.lettered if test(ball))

        seeming, standing = _as_they_seem(state), {pillar: pillar for pillar in pillars}
        guesses = {
            "line crosses a pillar in the picture": those(lambda ball: any(crosses(ball, other) for other in pillars)),
            "near misses count as hidden": those(lambda ball: _nearest_pillar(state, ball, standing)[0] < PILLAR),
            "only the pillar next to each ball": those(neighboured),
        }
        if state.some_may_float:
            guesses["shadows ignored"] = those(lambda ball: _nearest_pillar(state, ball, seeming)[0] < 0)
        return guesses
