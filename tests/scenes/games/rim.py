"""Names a game board's cells by the coordinates that are printed on its rim."""

from scenes.ocr import CAPITALS
from scenes.read_back import in_rows

from trace_tasks_core.draw import Box

RIM = 36


def named_cells(picture, letters=CAPITALS):
    """Each cell's box under its name, such as `C4`."""
    rows = in_rows(picture.placed())
    columns = [picture.characters(Box.at((cell.center[0], cell.y1 + RIM / 2), 30, 26), letters) for cell in rows[-1]]
    numbers = [picture.characters(Box.at((row[0].x0 - RIM / 2, row[0].center[1]), 30, 26)) for row in rows]
    return {
        letter + number: cell
        for number, row in zip(numbers, rows, strict=True)
        for letter, cell in zip(columns, row, strict=True)
    }
