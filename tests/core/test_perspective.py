"""The perspective renderer, against a ray caster that knows only triangles."""

import hashlib
import random
from itertools import product

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation as Turn

from trace_tasks_core.draw import NAMED, Box, Canvas
from trace_tasks_core.draw.camera import Camera
from trace_tasks_core.draw.outline import Outline
from trace_tasks_core.draw.rays import first_hit, hit, in_sight, visible_share
from trace_tasks_core.draw.sight import Sight
from trace_tasks_core.draw.solids import (
    BACK,
    BOX,
    CONE,
    CYLINDER,
    FRONT,
    PYRAMID,
    RIGHT_SIDE,
    SPHERE,
    TOP,
    Solid,
    extruded,
    posed,
    prism,
    rod,
    standing,
    tapered,
)
from trace_tasks_core.draw.space import UP, Rotation, heading
from trace_tasks_core.draw.stage import Backdrop, Light, draw_view, level, upright
from trace_tasks_core.draw.text import FONTS
from trace_tasks_core.draw.themes import get_theme

pytestmark = pytest.mark.filterwarnings("error")

FRAME = Box(30, 20, 102, 74)
RED, BLUE, FLOOR = NAMED["red"], NAMED["blue"], (200, 200, 200)


def ring(sides, radius, z):
    angles = 2 * np.pi * (np.arange(sides) + 0.5) / sides
    return np.column_stack((radius * np.sin(angles), -radius * np.cos(angles), np.full(sides, z)))


MESHES = {
    BOX: np.vstack((ring(4, 2**0.5, -1), ring(4, 2**0.5, 1))),
    PYRAMID: np.vstack((ring(4, 2**0.5, -1), [0, 0, 1])),
    prism(5): np.vstack((ring(5, 1, -1), ring(5, 1, 1))),
    CYLINDER: np.vstack((ring(48, 1, -1), ring(48, 1, 1))),
    CONE: np.vstack((ring(48, 1, -1), [0, 0, 1])),
    tapered(1, 0.5): np.vstack((ring(48, 0.5, -1), ring(48, 1, 1))),
    SPHERE: np.vstack([ring(32, np.sin(a), np.cos(a)) for a in np.linspace(0.05, np.pi - 0.05, 19)]) * 1.004,
}


def cast(eye, ways, corners):
    """How far along each ray it meets the hull of the corners, by Möller and Trumbore's method."""
    a, b, c = corners[ConvexHull(corners).simplices].transpose(1, 0, 2)
    first, second, back = b - a, c - a, eye - a
    with np.errstate(all="ignore"):
        scale = 1 / (ways @ np.cross(second, first).T)
        u, v = ways @ np.cross(second, back).T * scale, ways @ np.cross(back, first).T * scale
        far = (second * np.cross(back, first)).sum(axis=1) * scale
        return np.where((u >= 0) & (v >= 0) & (u + v <= 1) & (far > 0), far, np.inf).min(axis=1)


def jumble(seed, spread):
    """Solids that pierce each other, and each one's corners as SciPy turns them."""
    rng, bodies, meshes = random.Random(seed), {}, []
    for number, (shape, mesh) in enumerate(MESHES.items()):
        size, axis = (np.array([rng.uniform(low, 2) for _ in range(3)]) for low in (0.8, -2))
        centre, degrees = np.array([rng.uniform(-spread, spread) for _ in range(3)]), rng.uniform(0, 360)
        solid, turn = Solid(shape, tuple(size.tolist())), Rotation.about(tuple(axis.tolist()), degrees)
        bodies[f"thing_{number}"] = posed([solid], turn, tuple(centre.tolist()))
        turned = Turn.from_rotvec(axis / np.linalg.norm(axis) * degrees, degrees=True).apply(mesh * size / 2)
        meshes.append(turned + centre)
    return bodies, meshes


def pixel_rays(eye, at, field):
    forward = (at - eye) / np.linalg.norm(at - eye)
    right = np.cross(forward, (0, 0, 1)) / np.linalg.norm(forward[:2])
    ys, xs = np.mgrid[0 : FRAME.height, 0 : FRAME.width].reshape(2, -1, 1) + 0.5
    step = np.tan(np.radians(field / 2)) / (FRAME.width / 2)
    return forward + step * ((xs - FRAME.width / 2) * right + (ys - FRAME.height / 2) * np.cross(forward, right))


@pytest.mark.parametrize(
    ("seed", "eye", "field"), [(0, (1, -8, 3), 40), (1, (7, 2, -4), 40), (2, (0.5, 0, 9), 35), (9, (0.3, -1.4, 0), 110)]
)
def test_what_shows_is_what_another_ray_caster_sees(seed, eye, field):
    bodies, meshes = jumble(seed, 1.6)
    camera, ways = Camera.looking(eye, (0, 0, 0), FRAME, field), pixel_rays(np.array(eye), np.zeros(3), field)
    sight = Sight(camera, bodies)
    fars = np.array([cast(np.array(eye), ways, mesh) for mesh in meshes]).reshape(-1, FRAME.height, FRAME.width)
    owners = np.where(np.isfinite(fars.min(axis=0)), fars.argmin(axis=0), -1)
    names = [*bodies, None]
    pixels = [(x + FRAME.x0 + 0.5, y + FRAME.y0 + 0.5, names[owner]) for (y, x), owner in np.ndenumerate(owners)]
    assert len(set(owners.ravel())) > 3
    # Triangles only approximate a curve, so a few pixels of an outline may go to the thing beside them.
    strays = [(x, y, name) for x, y, name in pixels if sight.at((x, y)) != name]
    assert len(strays) < len(pixels) / 200
    assert all(
        name in [sight.at((x + dx, y + dy)) for dx, dy in product((-1, 0, 1), repeat=2)] for x, y, name in strays
    )
    assert all(first_hit(eye, camera.ray((x, y)), bodies) == sight.at((x, y)) for x, y, _ in pixels[::37])
    for number, name in enumerate(bodies):
        ys, xs = np.nonzero(owners == number)
        if len(xs) < 30:
            continue
        seen, share = sight.of(name), len(xs) / np.isfinite(fars[number]).sum()
        box = Box(xs.min(), ys.min(), xs.max() + 1, ys.max() + 1).moved(FRAME.x0, FRAME.y0)
        assert seen.box == pytest.approx(box, abs=1) and seen.share == pytest.approx(share, abs=0.04)
        assert owners[seen.point()[1] - FRAME.y0, seen.point()[0] - FRAME.x0] == number
        others = [solid for other in bodies if other != name for solid in bodies[other]]
        assert visible_share(camera, bodies[name], others) == pytest.approx(share, abs=0.07)


def blank(kind=Canvas):
    return kind(448, 224, get_theme("paper"), FONTS[0])


@pytest.mark.parametrize("shape", [BOX, CYLINDER, CONE, SPHERE, PYRAMID])
def test_a_solid_is_seen_along_its_own_axis(shape):
    solid = Solid(shape, (2, 2, 2))
    assert hit((0, 0, 5), (0, 0, -1), solid) == pytest.approx(4, abs=1e-3)
    assert hit((0, 0, -5), (0, 0, 2), solid) == pytest.approx(2)
    assert hit((1.1, 0, 5), (0, 0, -1), solid) is hit((0, 0, 5), UP, solid) is hit((0, 0, 0), UP, solid) is None
    canvas = blank()
    camera = Camera.orbiting((0, 0, 0), 12, 0, 90, canvas.box)
    sight = draw_view(canvas, camera, {"it": [solid]}, [Backdrop(level(-3, -3, 3, 3, -1), FLOOR)], Light(UP))
    assert sight.of("it").box.center == canvas.box.center


def test_a_hidden_thing_is_not_seen_and_a_frame_has_its_point_on_itself():
    corners = [(-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1)]
    bodies = {
        "frame": [rod(corners[at - 1], corners[at], 0.4, RED) for at in range(4)],
        "hidden": [Solid(SPHERE, (0.2, 0.2, 0.2), (0, 0.5, 1.05))],
        "behind": [Solid(BOX, (1, 1, 1), (0, -20, 0))],
    }
    camera = Camera.looking((0, -10, 0), (0, 0, 0), blank().box)
    sight = Sight(camera, bodies)
    assert sight.of("hidden") is sight.of("behind") is sight.at(sight.of("frame").box.center) is None
    assert sight.at(sight.of("frame").point()) == "frame"
    assert in_sight(camera.eye, (0, -0.2, 1), bodies["frame"]) and not in_sight(camera.eye, (0, 1, 1), bodies["frame"])


def test_a_painted_face_shows_where_it_is_said_to():
    canvas, cube = blank(), Solid(BOX, (2, 2, 2), colour=BLUE, painted=((RIGHT_SIDE, RED),))
    sight = draw_view(canvas, Camera.orbiting((0, 0, 0), 14, -40, 25, canvas.box), {"cube": [cube]})
    colours = {face: canvas.image().getpixel(sight.of("cube", 0, face).point()) for face in (TOP, FRONT, RIGHT_SIDE)}
    assert [face for face, (red, _, blue) in colours.items() if red > blue] == [RIGHT_SIDE]
    assert sight.of("cube", 0, BACK) is None and len(set(colours.values())) == 3


def test_shadows_fall_away_from_the_sun_on_solids_and_on_backdrops_but_not_past_their_edge():
    canvas, page = blank(), get_theme("paper").page
    camera = Camera.orbiting((0, 0, 0), 16, 0, 60, canvas.box)
    bodies = {
        "tower": [standing(BOX, (1, 2, 4), (-1, 0, 0), RED)],
        "slab": [standing(BOX, (1, 4, 0.2), (0.5, 0, 0), BLUE)],
    }
    draw_view(canvas, camera, bodies, [Backdrop(level(-4, -3, 2, 3), FLOOR)], Light(heading(270, 45)))
    colour = lambda *point: canvas.image().getpixel(camera.project(point))  # noqa: E731
    assert colour(1.5, 0, 0) < colour(1.5, 2, 0) == colour(-3, 0, 0) == FLOOR
    assert colour(0.5, 0, 0.2) < colour(0.5, 1.6, 0.2)
    assert colour(2.4, 0, 0) == page


def room(canvas, frame):
    walls = [(-4, -4), (-4, 4), (4, 4), (4, -4)]
    backdrops = [Backdrop(upright(walls[at - 1], walls[at], 0, 9), (150, 180 + 10 * at, 200)) for at in range(4)]
    backdrops.append(Backdrop(level(-4, -4, 4, 4), FLOOR, [(BLUE, [level(-1, -4, 0, 2)])]))
    bodies = {"bench": [standing(BOX, (1, 7, 1), (1.5, 0, 0), RED)], "ball": [Solid(SPHERE, (1, 1, 1), (-1, 2, 1))]}
    return draw_view(canvas, Camera.looking((0, -2, 1.6), (1, 4, 0.5), frame, 80), bodies, backdrops)


def test_a_camera_inside_a_room_fills_its_frame_and_nothing_else():
    canvas, frame = blank(), Box(100, 20, 400, 200)
    sight = room(canvas, frame)
    painted = np.asarray(canvas.image()) != get_theme("paper").page
    assert painted.any(axis=2).sum() == painted[20:200, 100:400].any(axis=2).sum() == frame.width * frame.height
    assert (sight.of("bench").box.x1, sight.of("bench").box.y1) == (frame.x1, frame.y1)
    assert room(blank(Outline), frame).of("ball").box == sight.of("ball").box


def test_edges_are_smooth():
    canvas, cube = blank(), Solid(BOX, (2, 2, 2), colour=RED, turn=Rotation.about((0, 1, 0), 10))
    draw_view(canvas, Camera.looking((0, -12, 0), (0, 0, 0), canvas.box), {"cube": [cube]}, light=Light(ink=0))
    assert len(canvas.image().getcolors()) >= 5


def test_the_pixels_are_the_same_on_every_machine():
    canvas = blank()
    room(canvas, Box(0, 0, 224, 224))
    bodies = {
        str(at): [
            Solid(shape, (1, 1.2, 1.4), (at % 3 - 1, at % 2, at / 3 - 1), RED, Rotation.about((1, 2, 3), 50 * at))
        ]
        for at, shape in enumerate(MESHES)
    }
    draw_view(canvas, Camera.orbiting((0, 0, 0), 7, 20, 30, Box(224, 0, 448, 224)), bodies)
    assert hashlib.sha256(canvas.image().tobytes()).hexdigest()[:16] == "8c4ac2657a05b899"


def test_a_fitted_camera_fills_its_frame():
    corners = Solid(BOX, (3, 1, 1), (2, 1, 0)).corners()
    camera = Camera.orbiting((0, 0, 0), 9, 10, 20, Box(50, 10, 250, 210)).fitted(corners, 10)
    box = Box.around(map(camera.project, corners))
    assert (box.x0, box.x1, box.center[1]) == pytest.approx((60, 240, 110))
    assert camera.on_level(camera.project((1, 2, 0.5)), 0.5) == pytest.approx((1, 2, 0.5), abs=1e-5)


def test_mistakes_are_refused():
    with pytest.raises(ValueError, match="convex"):
        extruded([(-1, -1), (1, -1), (0, -0.5), (0, 1)])
    with pytest.raises(ValueError, match="outside the canvas"):
        draw_view(blank(), Camera.orbiting((0, 0, 0), 9, 0, 20, Box(0, 0, 500, 200)), {})
