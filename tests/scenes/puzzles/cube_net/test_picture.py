"""All 11 nets occur, and the drawn cube is the drawn net folded up, not its mirror image."""

import numpy as np
import pytest
from samples import questions
from scenes.puzzles.cube_net.reader import published, read
from scenes.puzzles.cube_net.solvers import HOLDS, SEEN, SIDES, fold_squares
from scenes.read_back import assert_reads_back
from scipy import ndimage

from trace_tasks_core.rows import look_of
from trace_tasks_generators.puzzles.cube_net.folding import nets
from trace_tasks_generators.puzzles.cube_net.scene import CUBE_NET

# Where the x, y and z axes point in the picture when the cube is seen from (1, 1, 1).
SCREEN = np.array([(-(3**0.5) / 2, 0.5), (3**0.5 / 2, 0.5), (0, -1)])


@pytest.mark.parametrize("objective", ["opposite_sum", "glued_edge"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(f"task_puzzles__cube_net__{objective}", read, published, (1, 2, 4, 5), **CUBE_NET.axes)


def free_shape(net):
    images = [
        [turn * z for z in spots]
        for spots in ([x + y * 1j for x, y in net], [x - y * 1j for x, y in net])
        for turn in (1, 1j, -1, -1j)
    ]
    return min(
        tuple(sorted((z.real - min(w.real for w in i), z.imag - min(w.imag for w in i)) for z in i)) for i in images
    )


def test_the_bank_is_the_11_nets_in_all_64_positions():
    assert (len(set(nets())), len({free_shape(net) for net in nets()})) == (64, 11)
    for net in nets():
        fold_squares(net)


def test_the_solver_refuses_squares_that_do_not_close():
    with pytest.raises(AssertionError, match="overlap"):
        fold_squares(((0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (2, 1)))


def mismatch(canvas, net, letter):
    """The least share of samples on which an option differs from the net's pixels, folded and held in any way."""
    pixels = np.ascontiguousarray(canvas.pixels).view(np.uint8).reshape(canvas.height, canvas.width, 4)[..., :3]
    x0, y0, x1, y1 = (round(side) for side in canvas.places[f"option_{letter}"])
    outlines = ndimage.label((pixels[y0:y1, x0:x1] == canvas.theme.ink).all(2), np.ones((3, 3)))[0]
    ys, xs = (outlines == np.bincount(outlines[outlines > 0]).argmax()).nonzero()
    centre, half = np.array([x0 + (xs.min() + xs.max()) / 2, y0 + (ys.min() + ys.max()) / 2]), (np.ptp(ys) - 2) / 4
    spots = np.mgrid[-0.8:0.8:21j, -0.8:0.8:21j].reshape(2, -1).T

    def colours(points):
        return pixels[points[:, 1].round().astype(int), points[:, 0].round().astype(int)].astype(int)

    boxes = [canvas.places[f"face_{face}"] for face in range(6)]
    prints = [colours(box.center + spots @ SIDES[[1, 0], :2] * (1, -1) * box.width / 2) for box in boxes]
    shares = []
    for hold in HOLDS:
        points, wrong = fold_squares(net) @ hold.T, []
        for face in (points[:, 0] @ SEEN.T).argmax(0):
            on_cube = points[face, 0] + spots @ (points[face, [2, 1]] - points[face, 0])
            wrong.append((abs(colours(centre + on_cube @ SCREEN * half) - prints[face]).sum(1) > 90).mean())
        shares.append(max(wrong))
    return min(shares)


def test_folding_the_pixels_of_the_net_gives_the_right_cube_and_no_other():
    for question in questions("task_puzzles__cube_net__folded_cube", 5):
        canvas, letters = (
            question.task.draw(question.state, look_of(question)),
            "ABCDEFGH"[: len(question.state.options)],
        )
        shares = {letter: mismatch(canvas, question.state.net, letter) for letter in letters}
        assert shares.pop(question.solution.answer) < 0.1 < min(shares.values())
