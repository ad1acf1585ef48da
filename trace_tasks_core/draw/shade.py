"""A flat shadow, which darkens whatever lies under it."""

from PIL import Image

from .canvas import Canvas
from .stamps import Stamp


def darken(canvas: Canvas, shape: Stamp, share: float) -> None:
    """Take a share of the light from the pixels under a shape that was filled in the canvas's coordinates."""
    opacity = shape.dense().point([round(share * coverage) for coverage in range(256)])
    black = Image.new("L", opacity.size)
    canvas.paint_image(Image.merge("RGBa", (black, black, black, opacity)), shape.left, shape.top)
