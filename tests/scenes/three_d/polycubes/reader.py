"""Lays a figure's own line drawing, made with Pillow, over the white lines of a blueprint."""

from itertools import product

import numpy as np
from PIL import Image, ImageDraw
from scenes import ocr
from scenes.read_back import box_of, within
from scipy import ndimage
from scipy.spatial.transform import Rotation

from trace_tasks_core.draw import Box

BLUEPRINT = {"material": "blueprint", "theme": "snow"}
CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))
SLACK = 3


def camera(view):
    """The picture's right, its down and the way into it, as rows."""
    turn = Rotation.from_euler("ZXY", (-view["azimuth"], -view["elevation"], view["roll"]), degrees=True)
    return turn.apply([(1, 0, 0), (0, 0, -1), (0, 1, 0)])


def cards(picture):
    """The room below each card's caption, in reading order."""
    step = 4
    labels, _ = ndimage.label(picture.pixels[::step, ::step, 0] < 128)
    found = [Box(xs.start, ys.start, xs.stop, ys.stop) for ys, xs in ndimage.find_objects(labels)]
    found = [Box(*(step * side for side in box)) for box in found if box.height * step > 280]
    outermost = [box for box in found if not any(other.holds(box) for other in found if other != box)]
    return [box.inset(9).cut_top(32)[1] for box in outermost]


class Drawing:
    """Cubes in a view, scaled to fill a box. `faces` numbers the face that shows at each of its pixels."""

    def __init__(self, cubes, view, box):
        self.axes, self.box, self.cubes = camera(view), box, np.array(cubes)
        flat = (self.cubes[:, None] + CORNERS).reshape(-1, 3) @ self.axes[:2].T
        self.low, self.scale = flat.min(0), np.array((box.width, box.height)) / np.ptp(flat, axis=0)
        self.fronts = -np.diag(np.sign(self.axes[2]))
        image = Image.new("I", (round(box.width) + 2 * SLACK, round(box.height) + 2 * SLACK))
        pen = ImageDraw.Draw(image)
        for at, side in product(np.argsort(-self.cubes @ self.axes[2]), range(3)):
            a, b = self.fronts[side - 1] / 2, self.fronts[side - 2] / 2
            square = self.cubes[at] + self.fronts[side] / 2 + [a + b, a - b, -a - b, b - a]
            pen.polygon((self.pixel(square) - box[:2] + SLACK).ravel().tolist(), int(3 * at + side + 1))
        self.faces = np.asarray(image)

    def pixel(self, points):
        return (np.array(points) @ self.axes[:2].T - self.low) * self.scale + self.box[:2]

    def middle(self, face):
        return tuple(self.pixel(np.add(face["cube"], np.divide(face["outwards"], 2))))

    def shares(self):
        """For each cube and front face, how much of it shows."""
        seen = np.bincount(self.faces.ravel(), minlength=3 * len(self.cubes) + 1)[1:].reshape(-1, 3)
        return seen / (np.abs(self.axes[2]) * self.scale.prod())


def laid_over(picture, room, cubes, view, stray):
    """The drawing, if the room has all its lines, and others of no more than `stray` edges in length."""
    white = within(picture.pixels, room)[..., 1] > 165
    box = box_of(white).inset(2).moved(room.x0, room.y0)
    drawing = Drawing(cubes, view, box)
    white = within(picture.pixels, box.inset(-SLACK))[..., 1:].min(-1) > 165
    faces = drawing.faces
    lines = (faces != np.roll(faces, 1, 0)) | (faces != np.roll(faces, 1, 1))
    missing = (lines & ~ndimage.maximum_filter(white, 2 * SLACK + 1)).sum()
    extra = (white & ~ndimage.maximum_filter(lines, 2 * SLACK + 3)).sum()
    edge = drawing.scale[0]
    return drawing if missing < 0.2 * edge and extra < stray * edge else None


def is_red(picture, point):
    red, green, blue = picture.colour_at(point)
    return red > 2 * max(green, blue)


def letter_at(picture, point):
    """The black letter on a yellow sticker. Any blue around a thin sticker is blanked first."""
    pixels = picture.crop(Box.at(point, 34))
    grey = np.where(pixels[..., 2] > pixels[..., 0], 255, pixels[..., 0]).astype(np.uint8)
    grey[~ndimage.maximum_filter(pixels.max(-1) < 40, 3)] = 255
    image = Image.fromarray(grey).convert("RGB")
    return ocr.read_characters(image, (0, 0, *image.size), picture.font, "ABCDEFGHIJKL")
