"""The colours of plates, bezels and faces."""

from typing import NamedTuple

from trace_tasks_core.draw import BLACK, Colour, mix, rgb


class Metal(NamedTuple):
    """A bezel in shade, in plain light, and where it glints."""

    dark: Colour
    plain: Colour
    bright: Colour


class Face(NamedTuple):
    """A dial's paint. `glare` is its ground under the glass's reflection."""

    ground: Colour
    glare: Colour
    ink: Colour
    red: Colour
    green: Colour
    needle: Colour

    @property
    def shadow(self) -> Colour:
        return mix(self.ground, BLACK, 0.16)


class Plate(NamedTuple):
    """A panel's colour, and by how many levels of 255 its grain and its sheen lighten or darken it."""

    colour: Colour
    grain: int
    sheen: int


def _colours(codes: str) -> list[Colour]:
    return [rgb(code) for code in codes.split()]


METALS = {
    "chrome": Metal(*_colours("#2e343c #9aa4b0 #fbfdff")),
    "brass": Metal(*_colours("#46300c #b98e35 #fff0b8")),
    "copper": Metal(*_colours("#401d10 #b4683f #ffd6b8")),
    "black": Metal(*_colours("#08090b #292c32 #858c98")),
}
FACES = {
    "white": Face(*_colours("#eceff1 #fafcfd #17191c #b3201a #178a3e #12327a")),
    "ivory": Face(*_colours("#eee2c4 #f8f0da #2b2014 #a3231a #237d38 #16284f")),
    "black": Face(*_colours("#141518 #24262b #f1f1ec #ff7468 #35c463 #ffe08a")),
    "navy": Face(*_colours("#10203a #1c3050 #e8f1fb #ff8074 #3fd07a #ffe9a8")),
}
PLATES = {
    "steel": Plate(rgb("#a9b0b8"), 5, 26),
    "brass": Plate(rgb("#b8964c"), 4, 30),
    "walnut": Plate(rgb("#63402a"), 11, 10),
    "enamel": Plate(rgb("#3f6d63"), 0, 14),
    "bakelite": Plate(rgb("#2d2b2e"), 1, 13),
    "plastic": Plate(rgb("#d8d3c4"), 0, 10),
}
