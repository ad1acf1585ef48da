"""Finished pixels of any size, as a Pillow image or as PNG."""

import struct
from collections.abc import Iterator
from typing import Any

import numpy as np
from isal import isal_zlib
from PIL import Image

_BAND_ROWS = 112  # few enough to stay in the processor's cache while they are packed and compressed
_ZLIB_HEADER, _STORED_ZERO = b"\x78\x01", b"\x00\x01\x00\xfe\xff\x00"


class Picture:
    """Rows of packed colours: red in each word's lowest byte, then green, blue and a spare one."""

    def __init__(self, pixels: Any) -> None:
        self.pixels = pixels
        self.height, self.width = pixels.shape

    def image(self) -> Image.Image:
        """A copy of the picture."""
        return Image.frombytes("RGB", (self.width, self.height), self._data(), "raw", "RGBX")

    def shared(self) -> Image.Image:
        """The picture for Pillow to read, which needs no copy if its rows lie end to end."""
        return Image.frombuffer("RGBX", (self.width, self.height), self._data(), "raw", "RGBX", 0, 1)

    def _data(self) -> Any:
        return np.ascontiguousarray(self.pixels).data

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
            rows = min(_BAND_ROWS, self.height - top)
            overlapping[:rows] = self.pixels[top : top + rows]
            band[:, -1] = 0
            is_last = top + rows == self.height
            yield band.ravel()[: rows * band.shape[1] - is_last].data


def _chunk(body: bytes) -> bytes:
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", isal_zlib.crc32(body))
