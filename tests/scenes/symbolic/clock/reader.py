"""Reads a clock from its pixels, knowing only where its face is."""

import numpy as np
from scenes.ocr import read_word

ANGLES = np.arange(720) / 2
NUMERALS = [str(hour) for hour in range(1, 13)]

# Bands of the face, as shares of its radius. The hour hand ends between them, and the ticks begin beyond.
INNER, OUTER = np.linspace(0.27, 0.33, 6), np.linspace(0.46, 0.57, 16)
NUMERAL_RING, NUMERAL_REACH = 0.878, 0.11
THIRD_HAND = 0.05  # the least ink of a thin hand, as a share of the minute hand's
HAND_REACH = 8  # degrees either side of a long hand


def off(degrees, target):
    return np.abs((degrees - target + 180) % 360 - 180)


def ink_around(pixels, face, band):
    """For each circle of the band and each angle, how far the colour is from that circle's usual one."""
    x0, y0, x1, y1 = face
    radii, turns = band[:, None] * (x1 - x0) / 2, np.radians(ANGLES)
    xs, ys = (x0 + x1) / 2 + radii * np.sin(turns), (y0 + y1) / 2 - radii * np.cos(turns)
    colours = pixels[ys.astype(int), xs.astype(int)].astype(int)
    return np.abs(colours - np.median(colours, axis=1, keepdims=True)).sum(axis=2)


def middle(ink):
    return np.degrees(np.angle((ink * np.exp(1j * np.radians(ANGLES))).sum())) % 360


def take_boldest(ink):
    """The angle of the boldest hand, and the ink that is left without it."""
    peak = ANGLES[sum(np.roll(ink, shift) for shift in range(-4, 5)).argmax()]
    near = off(ANGLES, peak) <= HAND_REACH
    return middle(ink * near), ink * ~near


def hand_angles(image, face):
    """Each hand's degrees clockwise from straight up. A thin hand is the alarm's if it is dashed."""
    pixels = np.asarray(image)
    outer, inner = ink_around(pixels, face, OUTER), ink_around(pixels, face, INNER).sum(axis=0)
    minute, rest = take_boldest(outer.sum(axis=0))
    angles = {"minute": minute}
    if rest.sum() > THIRD_HAND * outer.sum():
        third, _ = take_boldest(rest)
        along = outer[:, off(ANGLES, third) <= 1].sum(axis=1)
        angles["second" if along.min() else "alarm"] = third
    for angle in angles.values():
        inner = inner * (off(ANGLES, angle) > HAND_REACH)
    return angles | {"hour": middle(inner)}


def time_of(hour, minute):
    minutes = round(minute / 6) % 60
    return (round((hour - minutes / 2) / 30) * 60 + minutes) % 720


def read_clock(image, face):
    """Minutes past 12:00 on an upright dial, and how many degrees the hour hand lies from where they put it."""
    angles = hand_angles(image, face)
    time = time_of(angles["hour"], angles["minute"])
    return time, float(off(angles["hour"], time / 2))


def read_tilt(image, face, font):
    """How far the dial is turned clockwise: to where its 12 stands, opposite its 6."""
    x0, y0, x1, y1 = face
    radius = (x1 - x0) / 2

    def numeral(degrees):
        x = (x0 + x1) / 2 + NUMERAL_RING * radius * np.sin(np.radians(degrees))
        y = (y0 + y1) / 2 - NUMERAL_RING * radius * np.cos(np.radians(degrees))
        reach = NUMERAL_REACH * radius
        return read_word(image, (x - reach, y - reach, x + reach, y + reach), font, NUMERALS)

    return next(
        tilt for tilt in sorted(range(-180, 180, 15), key=abs) if numeral(tilt) == "12" and numeral(tilt + 180) == "6"
    )


def read_dial(image, face, tilt=0):
    """What a dial shows, under the names of the trace."""
    angles = {hand: angle - tilt for hand, angle in hand_angles(image, face).items()}
    dial = {"time": time_of(angles["hour"], angles["minute"]), "second": None, "alarm": None, "tilt": tilt}
    if "second" in angles:
        dial["second"] = round(angles["second"] / 6) % 60
    if "alarm" in angles:
        dial["alarm"] = round(angles["alarm"] / 6) % 60 * 12
    return dial


def minutes_of(text):
    hour, minute = map(int, text.split(":"))
    assert 1 <= hour <= 12 and len(text) == 5
    return hour % 12 * 60 + minute
