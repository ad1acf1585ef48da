"""Everyday subjects, by which a newcomer searches. They list no scenes, so a new task or a plugin's joins by itself."""

import re

SUBJECTS = {
    "math maths mathematics mathematical": "geometry probability algebraic sudoku arithmetic",
    "algebra": "algebraic function slope",
    "arithmetic addition": "sum total subtotal mean amount",
    "average": "mean median",
    "percent percentage proportion": "share",
    "shape": "polygon triangle icon outline",
    "trigonometry": "angle",
    "statistics stats data": "chart probability",
    "graph plot visualization infographic": "chart plot",
    "spreadsheet excel csv tabular": "table spreadsheet",
    "chance odds random luck gambling": "dice spinner probability",
    "money finance price cost shopping invoice receipt accounting": "bill receipt coin price shop",
    "document paperwork office ocr text": "pages table",
    "screenshot ui gui interface app software": "screen",
    "time": "clock calendar schedule timetable",
    "watch wristwatch": "clock",
    "date planner agenda diary appointment meeting timetable": "calendar schedule timetable",
    "science scientific": "physics chemical molecule",
    "chemistry molecule reaction stoichiometry": "chemical molecule",
    "electricity electric electrical electronics schematic": "circuit",
    "voltage ohm": "resistor",
    "mechanics mechanical machine engineering": "lever gear pulley force",
    "cog": "gear",
    "seesaw torque": "pivot",
    "measurement measuring lab laboratory": "instrument meter gauge ruler",
    "gauge dial": "meter dial",
    "beaker cylinder water": "liquid",
    "computer computerscience computing programming algorithm": "automaton tree node gate flowchart",
    "network vertex": "node",
    "dfa fsm automata machine": "automaton",
    "boolean digital xor nand": "gate",
    "logic logical deduction": "sudoku minesweeper matrix gate",
    "board game": "chess connect minesweeper",
    "game": "sudoku maze dice",
    "spatial": "three_d cube",
    "puzzle brainteaser": "minesweeper",
    "iq test raven aptitude pattern": "matrix",
    "labyrinth": "maze",
    "observation cartoon emoji": "spot_the_difference",
    "hidden seek find wally waldo needle haystack": "dense_search",
    "cable wire string rope yarn spaghetti tracing": "tangled",
    "navigation route pathfinding": "maze map path_finding",
    "geography town city street": "map",
    "3d three dimensional solid": "three_d cube",
    "block voxel": "stack",
    "origami folding": "net folding",
    "rotation": "transformed congruent",
    "reflection mirror symmetry": "transformed symmetry",
    "object emoji symbol": "icon",
    "compare": "comparison",
    "sort order": "ranking",
    "multiple choice mcq": "option_letter",
    "odd one out anomaly": "unpaired breaker pattern_break",
}
"""Each subject's words, then its cues: a task belongs to it if its name, skills or picture have one of them.

A phrase is run together where its last word must not find the subject alone. The search joins typed words to fit.
"""


def subject_words(text: str) -> list[str]:
    """The words of each subject that has a cue in `text`, in the singular or with an `s`."""
    spaced = text.lower().replace("_", " ")

    def has(cue: str) -> bool:
        return bool(re.search(rf"\b{cue.replace('_', ' ')}s?\b", spaced))

    return [word for words, cues in SUBJECTS.items() if any(map(has, cues.split())) for word in words.split()]
