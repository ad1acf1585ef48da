from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Stream, direction, listing, mention, require
from trace_tasks_core.draw import BLACK, WHITE, Canvas, Colour, Look

from .board import Board, seen_board
from .pieces import STEEL, Piece
from .scene import Table, TableTask, family_of, place
from .strings import Weave, any_weave, draw_balloons, followed, routes, sky_for

_WIDTH, _HEIGHT = 0.56, 0.3
_APART = 38  # pixels from side to side between two weights, so that no string passes over one


@dataclass(frozen=True)
class State(Table):
    """The pieces are the weights. They and the balloons' `letters` are in order from the left of the picture."""

    weave: Weave
    letters: tuple[str, ...]

    def weights(self, weave: Weave | None = None) -> dict[str, Piece]:
        """Each balloon's weight."""
        ends = [followed(self.weave if weave is None else weave, start)[-1] for start in range(len(self.letters))]
        return {letter: self.pieces[end] for letter, end in zip(self.letters, ends, strict=True)}


def _weights(rng: Stream, board: Board, count: int) -> list[Piece]:
    """One for each of some rows, in order from the left of the picture."""
    weights: dict[float, Piece] = {}
    for row in rng.sample(range(1, board.rows + 1), count):
        for column in rng.deal(range(1, board.columns + 1)):
            x = board.in_picture((column, row))[0]
            if all(abs(x - other) >= _APART for other in weights):
                weights[x] = Piece("weight", column, row, _WIDTH, _HEIGHT)
                break
    require(len(weights) == count)
    return [weights[x] for x in sorted(weights)]


def _ordered(weights: dict[str, Piece], query: str, depth: Callable[[Piece], float] = lambda w: w.y) -> tuple[str, ...]:
    return tuple(sorted(weights, key=lambda letter: -direction(query).sign * depth(weights[letter])))


class DepthOrderTask(TableTask[State]):
    """Order balloons by the row of tiles in which each is tied down, from the front or from the back."""

    queries = ("nearest", "farthest")
    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("spatial_relations", "path_finding", "ranking")
    levels = Levels(
        balloons=(3, 4, 4, 5, 5, 6, 7, 9, 10, 11),
        tiers=(0, 1, 1, 2, 2, 3, 4, 5, 6, 7),
        misleading=(0.0, 0.5, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7, 0.7),
        extras=(1, 1, 2, 3, 3, 4, 4, 5, 5, 6),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, count, tiers = draws.setup, draws.level.balloons, draws.level.tiers
        board = seen_board(rng, count + 5, count + 2, turns=(14, 24), elevations=(28, 34), headroom=0.6)
        board = board._replace(sky=sky_for(count, tiers))
        weights = _weights(rng, board, count)
        require(draws.belongs(family_of(board, weights[0].spot)))
        lowest_first = sorted(weights, key=lambda weight: -board.in_picture(weight.spot)[1])
        require(lowest_first != sorted(weights, key=lambda weight: weight.y) or not rng.chance(draws.level.misleading))
        weave, letters = any_weave(rng, count, tiers), draws.answer.shuffled(LETTERS[:count])
        return State(board, tuple(weights), draws.level.extras, weave, tuple(letters))

    def solve(self, state: State, query: str) -> Solution:
        weights = state.weights()
        order, steps = _ordered(weights, query), ["Rows are counted from the front."]
        for letter, weight in sorted(weights.items()):
            balloon, end = mention(letter, f"balloon_{letter}"), mention("the weight", weight.id)
            steps.append(f"The string of {balloon} leads to {end} in row {weight.y}.")
        steps.append(f"From the {query}, those are rows {listing(weights[letter].y for letter in order)}.")
        return Solution(order, [weights[letter].id for letter in order], steps)

    def colour(self, state: State, piece: Piece, look: Look) -> Colour:
        return STEEL if piece.shape == "weight" else super().colour(state, piece, look)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas, camera, rng = super().draw(state, look), state.board.camera, look.layout.fork("balloons")
        tops = [camera.project((*weight.spot, weight.height)) for weight in state.pieces]
        strings = routes(rng, canvas.box, tops, state.weave)
        # No string passes over another, as that would tell which is nearer.
        segments = [segment for string in strings for segment in pairwise(string)]
        casing, core = (BLACK, WHITE) if look.theme.dark else (WHITE, BLACK)
        canvas.lines(segments, casing, 5.5)
        canvas.lines(segments, core, 2.5, needed=True)
        draw_balloons(canvas, look, rng, [string[0] for string in strings], state.letters)
        return canvas

    def meaning(self, state: State) -> object:
        return super().meaning(state), state.weave, state.letters

    def in_words(self, state: State) -> str:
        tiers = [f"Then they are in the order {', '.join(str(at + 1) for at in order)}." for order in state.weave]
        crossing = "The strings rise through tiers. Before each tier they are numbered afresh from the left."
        return "\n".join([
            super().in_words(state),
            f"From the left of the picture, strings start at {listing(place(weight.spot) for weight in state.pieces)}.",
            *([crossing, *tiers] if tiers else ["The strings do not cross."]),
            f"From the left, they end at the balloons {listing(state.letters)}.",
        ])  # fmt: skip

    def partial(self, state: State, query: str) -> Guesses:
        weights, in_picture = state.weights(), state.board.in_picture
        guesses = {
            "lowest weight in the picture is nearest": _ordered(weights, query, lambda w: -in_picture(w.spot)[1]),
            "crossings ignored": _ordered(state.weights(()), query),
        }
        if len(state.weave) > 1:
            guesses["one tier of crossings missed"] = _ordered(state.weights(state.weave[1:]), query)
        return guesses
