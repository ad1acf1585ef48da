"""Writes the README's picture: `python scripts/write_montage.py`."""

from pathlib import Path

from PIL import Image

from trace_tasks_core.plan import Plan
from trace_tasks_tools.sheets import overlay, picture

# Task and theme, row by row. The last shows its annotation.
EXAMPLES = (
    (
        ("perception__tangled_lines__beads_in_order", "sky"),
        ("games__chess__legal_move_count", "midnight"),
        ("illustrations__village_map__bank_count", "cream"),
        ("geometry__angles__triangle_chase", "chalkboard"),
        ("icons__shape_field__attribute_count", "lilac"),
        ("physics__dial_panel__outside_band", "abyss"),
    ),
    (
        ("three_d__tabletop__equal_stacks", "plum"),
        ("pages__calendar__weekday_entry_count", "mint"),
        ("puzzles__maze__shortest_route", "charcoal"),
        ("symbolic__clock__offset_readout", "blush"),
        ("graph__node_link__spanning_tree", "espresso"),
        ("charts__single_series__monotone_streak_length", "paper"),
    ),
)
WIDTH, GAP = 1800, 6


def example(task: str, theme: str) -> Image.Image:
    plan = Plan(f"task_{task}", level=3, params={"theme": theme})
    rows = (plan.row("train", index) for index in range(100))
    row = next(row for row in rows if 1 <= row["width"] / row["height"] <= 1.34)
    return overlay(row) if (task, theme) == EXAMPLES[-1][-1] else picture(row)


def strip(images: list[Image.Image]) -> Image.Image:
    """The images at one height, filling the width."""
    height = round((WIDTH - GAP * (len(images) - 1)) / sum(image.width / image.height for image in images))
    joined, x = Image.new("RGB", (WIDTH, height), "white"), 0
    for image in images:
        scaled = image.resize((round(height * image.width / image.height), height), Image.Resampling.LANCZOS)
        joined.paste(scaled, (x, 0))
        x += scaled.width + GAP
    return joined


if __name__ == "__main__":
    top, bottom = (strip([example(*chosen) for chosen in line]) for line in EXAMPLES)
    montage = Image.new("RGB", (WIDTH, top.height + GAP + bottom.height), "white")
    montage.paste(top)
    montage.paste(bottom, (0, top.height + GAP))
    montage.save(Path(__file__).parents[1] / "docs" / "montage.png", optimize=True)
