"""The drawing vocabulary. It uses integer and IEEE arithmetic only, so every machine makes the same pixels."""

from .canvas import Canvas
from .cards import option_cards, text_options
from .colours import BLACK, NAMED, WHITE, Colour, contrast, legible, mix, on, rgb
from .geometry import Box, Point, Segment, along, arc_points, bearing, cos, distance, polar, rotated, sin, to_segment
from .look import Look
from .themes import Theme

__all__ = [
    "BLACK",
    "NAMED",
    "WHITE",
    "Box",
    "Canvas",
    "Colour",
    "Look",
    "Point",
    "Segment",
    "Theme",
    "along",
    "arc_points",
    "bearing",
    "contrast",
    "cos",
    "distance",
    "legible",
    "mix",
    "on",
    "option_cards",
    "polar",
    "rgb",
    "rotated",
    "sin",
    "text_options",
    "to_segment",
]
