"""The pixel buffer: painting stamps and boxes on it, and writing it as PNG."""

import struct

import numpy as np
from isal import isal_zlib
from PIL import Image, ImageDraw

from .colours import Colour
from .raster import STRIDE, Stamp

PATCH = 224
"""Canvas sides are multiples of this, so that neither 28 px nor 32 px patch grids resize the picture."""

_RED_BLUE, _GREEN = np.uint32(0xFF00FF), np.uint32(0xFF00)
_EIGHT, _WHOLE = np.uint32(8), np.uint32(256)
_ZLIB_HEADER, _STORED_ZERO = b"\x78\x01", b"\x00\x01\x00\xfe\xff\x00"


def _packed(colour: Colour) -> int:
    return colour[0] | colour[1] << 8 | colour[2] << 16


class Surface:
    """Pixels that NumPy and Pillow share, since each is the faster at some of the painting."""

    paints = True
    """False where painting is left out, so that code which makes its own stamps can save the work."""

    def __init__(self, width: int, height: int, background: Colour) -> None:
        if width % PATCH or height % PATCH or not 0 < min(width, height) <= max(width, height) <= STRIDE:
            raise ValueError(f"Canvas sides must be multiples of {PATCH} up to 1568, not {width}x{height}.")
        self.width, self.height = width, height
        self._allocate(background)

    def _allocate(self, background: Colour) -> None:
        width, height = self.width, self.height
        self._flat = np.empty(height * STRIDE, "<u4")
        self.pixels = self._flat.reshape(height, STRIDE)[:, :width]
        self.pixels.fill(_packed(background))
        self._image = Image.frombuffer("RGBX", (width, height), self._flat.data, "raw", "RGBX", STRIDE * 4, 1)  # type: ignore[arg-type]
        self._image.readonly = 0  # or Pillow would paint on a copy
        self._bitmap = ImageDraw.Draw(self._image).bitmap

    def paint_box(self, x0: int, y0: int, x1: int, y1: int, colour: Colour) -> None:
        """Fill whole pixels."""
        if x1 > 0 and y1 > 0:
            self.pixels[y0 if y0 > 0 else 0 : y1, x0 if x0 > 0 else 0 : x1] = _packed(colour)

    def paint(self, stamp: Stamp, x: int, y: int, colour: Colour) -> None:
        """Blend a colour through a stamp whose origin is at (x, y)."""
        x, y = x + stamp.left, y + stamp.top
        if stamp.mask or x < 0 or y < 0 or x + stamp.width > STRIDE or y + stamp.height > self.height:
            self._bitmap((x, y), stamp.mask or stamp.dense(), colour)
            return
        flat, ink = self._flat[y * STRIDE + x :], np.uint32(_packed(colour))
        for start, end in stamp.runs:
            flat[start:end] = ink
        behind, alphas = flat.take(stamp.offsets), stamp.alphas
        rest = _WHOLE - alphas
        red_blue = (behind & _RED_BLUE) * rest + (ink & _RED_BLUE) * alphas >> _EIGHT & _RED_BLUE
        green = (behind & _GREEN) * rest + (ink & _GREEN) * alphas >> _EIGHT & _GREEN
        flat[stamp.offsets] = red_blue | green

    def image(self) -> Image.Image:
        """A copy of the picture."""
        return Image.frombytes("RGB", self._image.size, self._flat.data, "raw", "RGBX", STRIDE * 4, 1)

    def replace(self, image: Image.Image) -> None:
        """Take the pixels of another picture of the same size."""
        self.pixels[:] = np.frombuffer(image.tobytes("raw", "RGBX"), "<u4").reshape(self.pixels.shape)

    def png(self) -> bytes:
        """The picture as PNG. Flat colours need no row filter, which is where an ordinary encoder spends its time."""
        # Each row's padding byte serves as the "no filter" mark of the row after it.
        rows = self._image.tobytes("raw", "RGB", self.width * 3 + 1)
        # ISA-L's output varies with its memory address unless it starts with some history. So the first row's mark goes
        # out as a stored block, and serves as the dictionary for the rest.
        deflate, rest = isal_zlib.compressobj(1, wbits=-15, zdict=b"\0"), memoryview(rows)[:-1]
        checksum = isal_zlib.adler32(rest, isal_zlib.adler32(b"\0")).to_bytes(4)
        data = _ZLIB_HEADER + _STORED_ZERO + deflate.compress(rest) + deflate.flush() + checksum
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 2, 0, 0, 0)
        return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR" + header) + _chunk(b"IDAT" + data) + _chunk(b"IEND")


def _chunk(body: bytes) -> bytes:
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", isal_zlib.crc32(body))
