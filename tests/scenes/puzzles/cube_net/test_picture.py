"""All 11 nets occur, the pixels hold the state, and the drawn cube is the drawn net folded up, not its mirror image."""

import numpy as np
import pytest
from scenes.puzzles.cube_net.reader import axes_of, published, read
from scenes.puzzles.cube_net.solvers import HOLDS, SEEN, fold_squares
from scenes.read_back import assert_reads_back
from scipy import ndimage

from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import look_of
from trace_tasks_core.sampling import pose
from trace_tasks_generators.puzzles.cube_net import glued_edge, opposite_sum, scene
from trace_tasks_generators.puzzles.cube_net.folding import nets
from trace_tasks_generators.puzzles.cube_net.handed import HANDED, mirrored
from trace_tasks_generators.puzzles.cube_net.scene import CUBE_NET

SCENE = "task_puzzles__cube_net__"
HIGHER = {**CUBE_NET.axes, **CUBE_NET.higher_axes, "theme": ("paper", "midnight", "cream", "chalkboard", "textbook")}
# Where the x, y and z axes point in the picture when the cube is seen from (1, 1, 1).
SCREEN = np.array([(-(3**0.5) / 2, 0.5), (3**0.5 / 2, 0.5), (0, -1)])
LARGER = 34 / 33  # a symbol's share of a cube's face, over its share of a square


@pytest.mark.parametrize("objective", ["square_dots", "opposite_sum", "glued_edge"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(SCENE + objective, read, published, (1, 2, 4, 5), **CUBE_NET.axes)
    if objective != "square_dots":
        assert_reads_back(SCENE + objective, read, published, (6, 7, 8, 10, 9), **HIGHER)


def test_a_missing_dot_is_noticed(monkeypatch):
    draw = opposite_sum.draw_dots

    def one_short(canvas, look, sheet, counts, most):
        draw(canvas, look, sheet, (counts[0] - 1, *counts[1:]), most)

    monkeypatch.setattr(opposite_sum, "draw_dots", one_short)
    with pytest.raises(AssertionError):
        assert_reads_back(SCENE + "opposite_sum", read, published, (10,))


def test_threads_to_the_wrong_pins_are_noticed(monkeypatch):
    threads = glued_edge.Threads
    monkeypatch.setattr(glued_edge, "Threads", lambda canvas, rng, pins: threads(canvas, rng, pins[::-1]))
    with pytest.raises(AssertionError):
        assert_reads_back(SCENE + "glued_edge", read, published, (6,))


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
    """The least share of samples on which an option differs from the net's pixels, folded and held in any way.

    Samples on the rim of a symbol are left out, as a pixel's shift changes them.
    """
    pixels = np.ascontiguousarray(canvas.pixels).view(np.uint8).reshape(canvas.height, canvas.width, 4)[..., :3]
    x0, y0, x1, y1 = (round(side) for side in canvas.places[f"option_{letter}"])
    outlines = ndimage.label((pixels[y0:y1, x0:x1] == canvas.theme.ink).all(2), np.ones((3, 3)))[0]
    rows, columns = max(ndimage.find_objects(outlines), key=lambda found: found[0].stop - found[0].start)
    centre = np.array([x0 + (columns.start + columns.stop) / 2, y0 + (rows.start + rows.stop) / 2])
    half, spots = (rows.stop - rows.start - 2.5) / 4, np.mgrid[-0.88:0.88:47j, -0.88:0.88:47j].reshape(2, -1).T

    def colours(points):
        return pixels[points[:, 1].astype(int), points[:, 0].astype(int)].astype(int)

    boxes = [canvas.places[f"face_{face}"] for face in range(6)]
    across, down = axes_of(boxes)
    flat = [box.center + spots @ np.array([across, -down]) / 2 for box in boxes]
    prints, nudges = list(map(colours, flat)), ((2, 0), (-2, 0), (0, 2), (0, -2))
    firm = [np.all([(colours(at + nudge) == colours(at)).all(1) for nudge in nudges], 0) for at in flat]
    shares = []
    for hold in HOLDS:
        points, wrong = fold_squares(net) @ hold.T, []
        for face in (points[:, 0] @ SEEN.T).argmax(0):
            on_cube = points[face, 0] + LARGER * spots @ (points[face, [2, 1]] - points[face, 0])
            differs = abs(colours(centre + on_cube @ SCREEN * half) - prints[face]).sum(1) > 120
            wrong.append(differs[firm[face]].mean())
        shares.append(max(wrong))
    return min(shares)


def matching_options(question):
    canvas, letters = question.task.draw(question.state, look_of(question)), "ABCDEFGH"[: len(question.state.options)]
    same = 0.05 if question.level <= 5 else 0.006  # one tooth is a small part of a face
    return [letter for letter in letters if mismatch(canvas, question.state.net, letter) < same]


@pytest.mark.parametrize("level", range(1, 11))
def test_folding_the_pixels_of_the_net_gives_the_right_cube_and_no_other(level):
    question = pose(get_task(SCENE + "folded_cube"), level, level=level)
    assert matching_options(question) == [question.solution.answer]


def test_a_net_printed_in_mirror_image_is_noticed(monkeypatch):
    paint, other_hand = scene.paint_flat, {name: mirrored(name) for name in HANDED if mirrored(name) in HANDED}
    other_hand |= {image: name for name, image in other_hand.items()}

    def flipped(canvas, printed, *rest):
        paint(canvas, printed._replace(symbol=other_hand[printed.symbol]), *rest)

    monkeypatch.setattr(scene, "paint_flat", flipped)
    question = pose(get_task(SCENE + "folded_cube"), 0, level=10)
    assert matching_options(question) != [question.solution.answer]
