"""A drawn canvas after its picture was shrunk or slanted, with all that it placed moved to match."""

from typing import Any

from PIL import Image

from .canvas import Canvas
from .geometry import Box, along
from .pictures import Picture
from .view import View


class MovedCanvas(Canvas):
    """Reads as a canvas does, in the picture's pixels. It cannot be drawn on. `page` is the canvas as it was drawn."""

    def __init__(self, page: Canvas, view: View, picture: Picture) -> None:
        vars(self).update(vars(page))
        self.page, self.view, self._picture = page, view, picture
        self.width, self.height = view.frame
        self.box, self.pixels = Box(0, 0, *view.frame), picture.pixels
        self.places = {name: self._moved(where) for name, where in page.places.items()}
        self.rivals = {name: [self._moved(rival) for rival in rivals] for name, rivals in page.rivals.items()}
        self.regions = {name: list(map(view.onto.point, corners)) for name, corners in page.regions.items()}
        across, down = view.onto.scales(page.box.center)
        self.sizes = {name: (x * across, y * down) for name, (x, y) in page.sizes.items()}
        self.spacings = {name: (x * across, y * down) for name, (x, y) in page.spacings.items()}

    def _moved(self, where: Any) -> Any:
        onto = self.view.onto
        if isinstance(where, Box):
            x0, y0, x1, y1 = onto.box(where)
            (left, right), (top, bottom) = _whole(x0, x1), _whole(y0, y1)
            return Box(left, top, right, bottom)
        if isinstance(where[0], tuple):
            return onto.point(where[0]), onto.point(where[1])
        return onto.point(where)

    def locate(self, name: str, shape: str) -> list[int]:
        coords, where = super().locate(name, shape), self.page.places[name]
        if shape != "point":
            return coords
        # The middle of the thing itself: its moved box is rounded, and a slant shifts that box's middle.
        middle = where.center if isinstance(where, Box) else along(*where) if isinstance(where[0], tuple) else where
        return [round(value) for value in self.view.onto.point(middle)]

    def image(self) -> Image.Image:
        return self._picture.image()


def _whole(start: float, end: float) -> tuple[int, int]:
    """A span in whole pixels. One that would vanish keeps the pixel that it lies in."""
    first, last = round(start), round(end)
    return (first, last) if first < last else (int((start + end) / 2), int((start + end) / 2) + 1)
