"""Reads a clock from its pixels, knowing only where its face is."""

import numpy as np


def read_clock(image, face):
    """Minutes past 12:00, and how many degrees the hour hand lies from where those minutes put it."""
    pixels = np.asarray(image, int)
    x0, y0, x1, y1 = face
    radius, angles = (x1 - x0) / 2, np.radians(np.arange(720) / 2)

    def ring(share):
        xs = (x0 + x1) / 2 + share * radius * np.sin(angles)
        ys = (y0 + y1) / 2 - share * radius * np.cos(angles)
        colours = pixels[ys.astype(int), xs.astype(int)]
        return np.abs(colours - np.median(colours, axis=0)).sum(axis=1)

    def direction(ink):
        turn = (ink * np.exp(1j * angles)).sum()
        return np.degrees(np.angle(turn)) % 360

    def off(degrees, target):
        return np.abs((degrees - target + 180) % 360 - 180)

    # Only the minute hand crosses the outer band; the hour hand is what is left in the inner one.
    minute = direction(sum(ring(share) for share in np.linspace(0.48, 0.57, 8)))
    inner = sum(ring(share) for share in np.linspace(0.27, 0.33, 6))
    hour = direction(np.where(off(np.degrees(angles), minute) > 8, inner, 0))
    minutes = round(minute / 6) % 60
    time = (round((hour - minutes / 2) / 30) * 60 + minutes) % 720
    return time, float(off(hour, time / 2))


def minutes_of(text):
    hour, minute = map(int, text.split(":"))
    assert 1 <= hour <= 12 and len(text) == 5
    return hour % 12 * 60 + minute
