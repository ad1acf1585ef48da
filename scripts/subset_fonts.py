"""Rebuilds the bundled fonts from Debian's packages: `python scripts/subset_fonts.py FONT_ROOT`.

Needs fonts-dejavu-core, -dejavu-extra, -firacode, -inter, -lato, -liberation2, -open-sans and -roboto-slab. Every
subset gets a name of our own, as some of the licences reserve theirs.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

SOURCES = {
    "modern": ("Inter-Regular.otf", "Inter-SemiBold.otf"),
    "open": ("OpenSans-Regular.ttf", "OpenSans-Bold.ttf"),
    "humanist": ("Lato-Regular.ttf", "Lato-Bold.ttf"),
    "grotesque": ("LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf"),
    "slab": ("RobotoSlab-Regular.otf", "RobotoSlab-Bold.otf"),
    "mono": ("FiraCode-Regular.ttf", "FiraCode-SemiBold.ttf"),
    "narrow": ("DejaVuSansCondensed.ttf", "DejaVuSansCondensed-Bold.ttf"),
    "symbols": ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
}
TEXT = [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–—‘’“”•…′″€−≤≥≠≈ΩΔαβγθπμ")]
SYMBOL_BLOCKS = [
    (0x2070, 0x208F), (0x2190, 0x219A), (0x21BA, 0x21BC), (0x221A, 0x222B), (0x2295, 0x2296), (0x22A5, 0x22A6),
    (0x25A0, 0x25D0), (0x2600, 0x2613), (0x2654, 0x266C), (0x2680, 0x2686), (0x2690, 0x269A), (0x26A0, 0x26A2),
    (0x2702, 0x2719), (0x273F, 0x2745),
]  # fmt: skip
OUT = Path(__file__).parents[1] / "trace_tasks_core" / "draw" / "fonts"


def main(root: Path) -> None:
    symbols = [code for low, high in SYMBOL_BLOCKS for code in range(low, high)]
    for name, files in SOURCES.items():
        for weight, file in zip(("regular", "bold"), files, strict=True):
            font = TTFont(next(root.rglob(file)), recalcTimestamp=False)
            cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, name_IDs=[0, 1, 2, 4, 6, 13]))
            cutter.populate(unicodes=TEXT + symbols if name == "symbols" else TEXT)
            cutter.subset(font)
            for record in font["name"].names:
                if record.nameID in (1, 4, 6):
                    record.string = f"TraceTasks-{name}-{weight}"
            font.save(OUT / f"{name}-{weight}{Path(file).suffix}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
