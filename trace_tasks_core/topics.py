"""What charts and tables are about: believable titles, units and labels, and data that moves as real data does."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from .seeding import Stream


class Topic(NamedTuple):
    """A quantity that is a plausible whole number from a handful to a few thousand, for any period or group."""

    title: str
    unit: str


_ROUND_THE_CLOCK = (
    Topic("Support tickets closed", "Tickets"),
    Topic("Water use", "Water (liters)"),
    Topic("Online orders", "Orders"),
    Topic("App downloads", "Downloads"),
    Topic("Freight handled", "Freight (tons)"),
    Topic("New subscribers", "Subscribers"),
    Topic("Lab samples tested", "Samples"),
    Topic("Calls answered", "Calls"),
)
TOPICS = (
    *_ROUND_THE_CLOCK,
    Topic("Bike rentals", "Rentals"),
    Topic("Museum visitors", "Visitors"),
    Topic("Parcels delivered", "Parcels"),
    Topic("Library loans", "Books"),
    Topic("Solar output", "Energy (kWh)"),
    Topic("Ferry passengers", "Passengers"),
    Topic("Bird sightings", "Birds counted"),
    Topic("Trees planted", "Trees"),
    Topic("Glass recycled", "Weight (kg)"),
    Topic("Loaves baked", "Loaves"),
    Topic("Repairs completed", "Repairs"),
    Topic("Apples harvested", "Crates"),
    Topic("Tickets sold", "Tickets"),
    Topic("Meals served", "Meals"),
    Topic("Gift shop sales", "Sales ($)"),
    Topic("Distance driven", "Distance (km)"),
)

GROUPS = {
    "region": ("North", "South", "East", "West", "Central", "Coast", "Valley", "Hills", "Lakes", "Plains"),
    "site": ("Harbor", "Airport", "Market", "Campus", "Station", "Park", "Bridge", "Plaza", "Mill", "Tower"),
    "branch": ("Maple", "Cedar", "Birch", "Willow", "Aspen", "Oak", "Pine", "Elm", "Spruce", "Poplar"),
    "team": ("Falcon", "Otter", "Lynx", "Heron", "Bison", "Panda", "Gecko", "Orca", "Moose", "Badger"),
    "city": ("Oslo", "Lima", "Cairo", "Tokyo", "Perth", "Dublin", "Quito", "Seoul", "Porto", "Denver"),
    "unit": ("Alpha", "Beta", "Gamma", "Delta", "Sigma", "Omega", "Kappa", "Theta", "Zeta", "Lambda"),
}
"""Ten unordered one-word names of each kind, none over seven letters, for series, slices, rows and columns."""

MAX_PERIODS = 20

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def _day(number: int) -> str:
    day = date(2025, 1, 1) + timedelta(number)
    return f"{_MONTHS[day.month - 1]} {day.day}"


# For each period: how many labels there are to choose a stretch from, and the label with each number.
_PERIODS: dict[str, tuple[int, Callable[[int], str]]] = {
    "year": (45, lambda number: str(1981 + number)),
    "quarter": (56, lambda number: f"Q{number % 4 + 1} {2012 + number // 4}"),
    "month": (96, lambda number: f"{_MONTHS[number % 12]} {2018 + number // 12}"),
    "week": (52, lambda number: f"W{number + 1}"),
    "day": (365, _day),
    "hour": (24, lambda number: f"{number:02}:00"),
}
_LABELS = {period: tuple(map(label, range(count))) for period, (count, label) in _PERIODS.items()}
PERIODS = tuple(_PERIODS)


def period_labels(rng: Stream, period: str, count: int) -> tuple[str, ...]:
    """Up to `MAX_PERIODS` consecutive, different labels, such as `2019`, `Q3 2021` or `W14`. It reads one word."""
    first = rng.below(len(_LABELS[period]) - count + 1)
    return _LABELS[period][first : first + count]


def period_topic(rng: Stream, period: str) -> Topic:
    """A topic that makes sense for these periods: nobody harvests apples at 03:00."""
    return rng.pick(_ROUND_THE_CLOCK if period == "hour" else TOPICS)


_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_FIRST_OF_MARCH = 59
# Each label follows from the one before without a calendar: days start after February, and weeks belong to no year.
_LONG_LABELS = _LABELS | {
    "year": tuple(map(str, range(1866, 2026))),
    "quarter": tuple(f"Q{quarter} {year}" for year in range(1980, 2026) for quarter in (1, 2, 3, 4)),
    "month": tuple(f"{month} {year}" for year in range(2006, 2026) for month in _MONTHS),
    "week": tuple(f"W{week}" for week in range(1, 200)),
    "day": _LABELS["day"][_FIRST_OF_MARCH:],
    "hour": tuple(f"{day} {hour}" for day in _WEEKDAYS for hour in _LABELS["hour"]),
}


def long_period_labels(rng: Stream, period: str, count: int) -> tuple[str, ...]:
    """Up to 160 consecutive, different labels, of which a reader can work out those that are not printed."""
    first = rng.below(len(_LONG_LABELS[period]) - count + 1)
    return _LONG_LABELS[period][first : first + count]


class Quantity(NamedTuple):
    """A topic with a size: over one of its `periods` it is at `most` this large, and negative too if `signed`."""

    title: str
    unit: str
    most: int
    periods: tuple[str, ...]
    signed: bool = False


QUANTITIES = (
    Quantity("Rainfall", "Rainfall (mm)", 1800, ("year",)),
    Quantity("Wheat harvested", "Harvest (tons)", 9000, ("year",)),
    Quantity("Homes completed", "Homes", 3000, ("year", "quarter")),
    Quantity("Cars sold", "Cars", 700, ("quarter", "month")),
    Quantity("Hotel nights booked", "Nights", 9000, ("quarter", "month")),
    Quantity("Library loans", "Books", 6000, ("month", "week")),
    Quantity("Ferry passengers", "Passengers", 9000, ("week", "day")),
    Quantity("Bike rentals", "Rentals", 1500, ("week", "day")),
    Quantity("Museum visitors", "Visitors", 2500, ("day",)),
    Quantity("Electricity used", "Energy (kWh)", 900, ("week", "day", "hour")),
    Quantity("Calls answered", "Calls", 450, ("day", "hour")),
    Quantity("Bridge traffic", "Vehicles", 3000, ("hour",)),
    Quantity("Net migration", "People", 6000, ("year", "quarter"), signed=True),
    Quantity("Trade balance", "Balance ($ million)", 4000, ("year", "quarter", "month"), signed=True),
    Quantity("Operating profit", "Profit ($ thousand)", 900, ("year", "quarter", "month"), signed=True),
    Quantity("Net new members", "Members", 500, ("month", "week", "day"), signed=True),
    Quantity("Lake level against normal", "Difference (cm)", 300, ("month", "week", "day"), signed=True),
    Quantity("Net cash flow", "Cash flow ($)", 9000, ("week", "day"), signed=True),
    Quantity("Net power exported", "Power (MW)", 1500, ("day", "hour"), signed=True),
    Quantity("Net battery charging", "Energy (kWh)", 400, ("hour",), signed=True),
)


def period_quantity(rng: Stream, period: str, *, signed: bool = True) -> Quantity:
    """A quantity that is measured over these periods. Unless `signed`, it is one that is never negative."""
    return rng.pick([one for one in QUANTITIES if period in one.periods and (signed or not one.signed)])


_SEASONS = {"year": 9, "quarter": 4, "month": 12, "week": 13, "day": 7, "hour": 24}
_MEMORY = 0.5
"""The share of one period's noise that lasts into the next."""


def course(rng: Stream, period: str, count: int, trend: float = 1) -> list[float]:
    """How a quantity moves over consecutive periods, from 0 at its lowest to 1 at its highest.

    It has a season of the periods' own length, noise that lingers, and a slope of up to `trend` either way.
    """
    season, slope, swing = _SEASONS[period], rng.uniform(-trend, trend), rng.uniform(0.2, 0.6)
    phase, noise, levels = rng.below(season), 0.0, []
    for index in range(count):
        noise = _MEMORY * noise + rng.uniform(-0.2, 0.2)
        summer = abs(2 * ((index + phase) % season) / season - 1)
        levels.append(slope * index / count + swing * summer * summer * (3 - 2 * summer) + noise)
    lowest, highest = min(levels), max(levels)
    return [(level - lowest) / (highest - lowest or 1) for level in levels]


def arranged(values: Iterable[int], levels: Sequence[float]) -> list[int]:
    """The values, put in the order that follows a `course`. So a sampler picks just the values that it needs."""
    places = sorted(range(len(levels)), key=levels.__getitem__)
    return [value for _, value in sorted(zip(places, sorted(values), strict=True))]
