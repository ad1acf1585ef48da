"""The pixel buffer: painting stamps and boxes on it, and writing it as PNG."""

import struct
from collections.abc import Iterator

import numpy as np
from isal import isal_zlib
from PIL import Image

from .colours import Colour
from .stamps import BLOCK, STRIDE, Stamp

PATCH = 224
"""Canvas sides are multiples of this, so that neither 28 px nor 32 px patch grids resize the picture."""

_BYTE, _WHOLE = np.uint64(8), np.uint64(256)
_BLOCK_TYPE = np.dtype((np.void, 4 * BLOCK))
_TINY_AREA = 400  # above this, Pillow blends a picture of one colour faster than it blends the colour
_BAND_ROWS = PATCH // 2  # few enough to stay in the processor's cache while they are packed and compressed
_one_colour = Image.core.fill  # type: ignore[attr-defined]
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
        """The picture as PNG. Flat colours need no row filter, which is where an ordinary encoder spends its time."""
        # ISA-L's output varies with its memory address unless it starts with some history. So the first row's mark goes
        # out as a stored block, and serves as the dictionary for the rest.
        deflate, checksum = isal_zlib.compressobj(1, wbits=-15, zdict=b"\0"), isal_zlib.adler32(b"\0")
        parts = [_ZLIB_HEADER, _STORED_ZERO]
        for band in self._bands():
            parts.append(deflate.compress(band))
            checksum = isal_zlib.adler32(band, checksum)
        data = b"".join([*parts, deflate.flush(), checksum.to_bytes(4)])
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 2, 0, 0, 0)
        return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR" + header) + _chunk(b"IDAT" + data) + _chunk(b"IEND")

    def _bands(self) -> Iterator[memoryview]:
        """The rows as RGB, each followed by the next one's "no filter" mark. Each band overwrites the one before."""
        band = np.empty((_BAND_ROWS, self.width * 3 + 1), np.uint8)
        # Pixels of four bytes are copied three bytes apart, so each overwrites the spare byte of the one before.
        overlapping = np.ndarray((_BAND_ROWS, self.width), "<u4", band, strides=(band.shape[1], 3))
        for top in range(0, self.height, _BAND_ROWS):
            overlapping[:] = self.pixels[top : top + _BAND_ROWS]
            band[:, -1] = 0
            is_last = top + _BAND_ROWS == self.height
            yield band.ravel()[: band.size - is_last].data


def _chunk(body: bytes) -> bytes:
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", isal_zlib.crc32(body))
