"""Reads a chart's legend and the numbers on its axes."""

from scenes.read_back import scale_of

from trace_tasks_core.draw import Box


def legend(picture):
    """The colour of each name in the legend, in the legend's order."""
    return {
        picture.word(key._replace(x0=key.x0 + 39).inset(-2)): picture.colour_at((key.x0 + 18, key.center[1]))
        for key in picture.placed("legend_")
    }


def value_axis(picture, axis):
    """The function from pixel to value, from the numbers below the plot (axis 0) or to its left (axis 1)."""
    plot = picture.places["plot"]
    if axis == 0:
        numbers = picture.text_boxes(Box(plot.x0 - 8, plot.y1 + 7, plot.x1 + 22, plot.y1 + 27))
    else:
        beside = picture.text_boxes(Box(plot.x0 - 54, plot.y0 - 12, plot.x0 - 3, plot.y1 + 10))
        numbers = [box for box in beside if box.x1 > plot.x0 - 16]  # the axis's title lies further out
    return scale_of(picture, numbers, axis)
