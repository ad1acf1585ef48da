"""What charts and tables are about: believable titles, units and labels. None of it changes a question."""

from collections.abc import Callable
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
