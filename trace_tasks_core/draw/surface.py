"""The pixel buffer: painting stamps and boxes on it."""

import numpy as np
from PIL import Image

from .colours import Colour
from .pictures import Picture
from .stamps import BLOCK, LARGEST_SIDE, STRIDE, Stamp

PATCH = 224
"""Canvas sides are multiples of this, so that neither 28 px nor 32 px patch grids resize the picture."""

_BYTE, _WHOLE = np.uint64(8), np.uint64(256)
_BLOCK_TYPE = np.dtype((np.void, 4 * BLOCK))
_TINY_AREA = 400  # above this, Pillow blends a picture of one colour faster than it blends the colour
_one_colour = Image.core.fill  # type: ignore[attr-defined]


def _packed(colour: Colour) -> int:
    return colour[0] | colour[1] << 8 | colour[2] << 16


class Surface:
    """Pixels that NumPy and Pillow share, since each is the faster at some of the painting."""

    paints = True
    """False where painting is left out, so that code which makes its own stamps can save the work."""

    def __init__(self, width: int, height: int, background: Colour) -> None:
        if width % PATCH or height % PATCH or not 0 < min(width, height) <= max(width, height) <= LARGEST_SIDE:
            raise ValueError(f"Canvas sides must be multiples of {PATCH} up to {LARGEST_SIDE}, not {width}x{height}.")
        self.width, self.height = width, height
        self._allocate(background)

    def _allocate(self, background: Colour) -> None:
        width, height = self.width, self.height
        self._flat = np.empty(height * STRIDE, "<u4")
        self.pixels = self._flat.reshape(height, STRIDE)[:, :width]
        self.pixels[:] = np.full(width, _packed(background), "<u4")
        self._blocks = np.ndarray(len(self._flat) - BLOCK + 1, _BLOCK_TYPE, self._flat, strides=(4,))
        shared = Image.frombuffer("RGBX", (width, height), self._flat.data, "raw", "RGBX", STRIDE * 4, 1)  # type: ignore[arg-type]
        # The C method under `Image.paste`, whose checks in Python cost more than painting a glyph does.
        self._paste = shared.im.paste

    def paint_box(self, x0: int, y0: int, x1: int, y1: int, colour: Colour) -> None:
        """Fill whole pixels."""
        self._paste(colour, (x0, y0, x1, y1))

    def paint(self, stamp: Stamp, x: int, y: int, colour: Colour) -> None:
        """Blend a colour through a stamp whose origin is at (x, y)."""
        x, y, width, height, mask = x + stamp.left, y + stamp.top, stamp.width, stamp.height, stamp.core
        if mask is None:
            if x >= 0 and y >= 0 and x + width <= STRIDE and y + height <= self.height:
                self._paint_sparse(stamp, y * STRIDE + x, colour)
                return
            mask = stamp.dense().im
        ink = colour if width * height <= _TINY_AREA else _one_colour("RGBX", (width, height), colour)
        self._paste(ink, (x, y, x + width, y + height), mask)

    def paint_image(self, image: Image.Image, x: int, y: int) -> None:
        """Lay an image with its top left at (x, y). Its mode is RGBX, or RGBa to blend it by premultiplied alpha."""
        box = (x, y, x + image.width, y + image.height)
        self._paste(image.im, box, *([image.im] if image.mode == "RGBa" else []))

    def _paint_sparse(self, stamp: Stamp, origin: int, colour: Colour) -> None:
        if len(stamp.blocks):
            self._blocks[origin:][stamp.blocks.astype(np.intp)] = np.void(bytes((*colour, 0)) * BLOCK)
        flat, offsets, alphas = self._flat[origin:], stamp.offsets.astype(np.intp), stamp.alphas.astype("<u8")
        # Each channel gets 16 bits of a 64-bit word, so one product serves all three. Its upper byte is the blend.
        blend = flat.take(offsets).view(np.uint8).astype("<u2").view("<u8")
        blend *= _WHOLE - alphas
        alphas *= np.uint64(colour[0] | colour[1] << 16 | colour[2] << 32)
        blend += alphas
        blend >>= _BYTE
        flat[offsets] = blend.view("<u2").astype(np.uint8).view("<u4")

    def image(self) -> Image.Image:
        """A copy of the picture."""
        return Image.frombytes("RGB", (self.width, self.height), self._flat.data, "raw", "RGBX", STRIDE * 4, 1)

    def replace(self, image: Image.Image) -> None:
        """Take the pixels of another picture of the same size."""
        self.pixels[:] = np.frombuffer(image.tobytes("raw", "RGBX"), "<u4").reshape(self.pixels.shape)

    def png(self) -> bytes:
        """The picture as PNG."""
        return Picture(self.pixels).png()
