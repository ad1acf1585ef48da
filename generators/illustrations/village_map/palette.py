"""The map's colours in each season, by day and by night."""

from collections.abc import Mapping
from functools import cache

from trace_tasks_core.draw import BLACK, NAMED, WHITE, Colour, Look, mix, rgb

Palette = Mapping[str, Colour]

_OBJECTS = {
    "ink": "#43342b", "wall": "#fff3d9", "white": "#ffffff", "wood": "#c48a4e", "bark": "#8a5a34", "dark": "#57463f",
    "stone": "#cfd0d6", "slate": "#a3a6b3", "red": "#e2574a", "blue": "#5b93d6", "teal": "#3fae9f", "gold": "#ffcd4a",
    "orange": "#ff9a3c", "peach": "#ffc482", "glass": "#a6dcf5", "splash": "#e4f7ff", "pool": "#6cc3ee",
    "reed": "#4f9d4d", "pine": "#2f8f68", "pine_light": "#55b584",
}  # fmt: skip
_LAND = ("grass", "meadow", "tuft", "crown", "crown_light", "leaf", "soil", "crop", "flower")
_SEASONS = {
    "spring": "#bfe39a #cdeaa9 #94c873 #7cc65c #a2dc7c #5aa847 #c9a273 #5fae45 #ffffff",
    "summer": "#a9d77f #b9e08f #7fb95c #57ae4b #7fca66 #3f9140 #c79c68 #f6d95e #fff2a1",
    "autumn": "#dcd590 #e6dea2 #b9b062 #ee9038 #f8b558 #d0672f #ae8256 #ffa23e #f7a75c",
    "winter": "#e4eef5 #f4f9fc #b9cddc #62ad84 #b8e0cf #ffffff #d9cbb8 #7dbb96 #ffffff",
}
_ROADS = {"dirt": ("#f1ddb0", "#c4a673"), "cobbled": ("#ddd8d0", "#a39d94"), "paved": ("#9da3ad", "#747a86")}
_SURVEY = {
    "grass": ("#fbf8ee", "#141a22"), "meadow": ("#e3f0d3", "#182820"), "tuft": ("#e3c6a2", "#4a3c2e"),
    "ink": ("#22201e", "#f0ece2"), "water": ("#a5d8f5", "#24587f"),
}  # fmt: skip
"""By day and by night."""
_NIGHT = rgb("#051c40")

SEASONS, ROAD_STYLES = tuple(_SEASONS), tuple(_ROADS)


@cache
def palette(season: str, road_style: str, night: bool) -> Palette:
    """At night the ground sinks into blue, objects stay moonlit, and windows and fireflies glow."""
    codes = {**_OBJECTS, **dict(zip(_LAND, _SEASONS[season].split(), strict=True))}
    codes |= {"road": _ROADS[road_style][0], "verge": _ROADS[road_style][1]}
    codes |= {"water": "#62b8ea", "ripple": "#c4eaff", "shore": "#c9dcea" if season == "winter" else "#efe6bb"}
    colours = {name: rgb(code) for name, code in codes.items()}
    if night:
        depths = {"grass": 0.84, "meadow": 0.81, "tuft": 0.66, "soil": 0.7, "crop": 0.42, "shore": 0.68}
        depths |= {"road": 0.52, "verge": 0.68, "water": 0.45, "ripple": 0.2}
        colours = {name: mix(colour, _NIGHT, depths.get(name, 0.1)) for name, colour in colours.items()}
        colours |= {"ink": rgb("#0b1022"), "glass": rgb("#ffe066"), "flower": rgb("#f4f08a")}
    colours["shadow"] = mix(colours["grass"], _NIGHT, 0.45 if night else 0.17)
    colours["furrow"] = mix(colours["soil"], colours["ink"], 0.25)
    colours["glow"] = mix(colours["grass"], rgb("#ffd76a"), 0.13)
    return colours


def is_survey(look: Look) -> bool:
    """Whether the map has symbols in place of pictures."""
    return look["map_style"] == "survey" or look.theme.textbook


def look_palette(look: Look) -> Palette:
    """The colours of a look, with those of a sheet's `bank` and `path`, and of what is `marked` for the question."""
    night = look.theme.dark
    colours = dict(palette(look["season"], look["road_style"], night))
    colours["bank"] = rgb("#8fd0fa" if night else "#17599c")
    colours["path"] = rgb("#f3cf9a" if night else "#7c3a16")
    colours["marked"] = NAMED["red"]
    if is_survey(look):
        colours |= {name: rgb(codes[night]) for name, codes in _SURVEY.items()}
    if look.theme.textbook:
        colours = {name: mix(BLACK, WHITE, sum(colour) / 765) for name, colour in colours.items()}
        colours |= dict.fromkeys(("ink", "bank", "path", "marked"), BLACK)
        colours |= dict.fromkeys(("grass", "meadow"), WHITE) | {"tuft": rgb("#dddddd")}
    return colours
