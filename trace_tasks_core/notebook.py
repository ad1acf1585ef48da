"""How a row shows in a notebook."""

from base64 import b64encode
from collections.abc import Mapping
from html import escape
from io import BytesIO
from typing import Any

from PIL import Image
from yaml.representer import Representer, SafeRepresenter

from .errors import OptionError
from .phrases import listing

_SHOWN = ("id", "image", "annotation_gt", "prompt", "answer_gt")
_OPACITY = 0.55  # the text under a mark can still be read
_CARD = """<div style="display:flex;flex-wrap:wrap;gap:16px;align-items:flex-start;text-align:left">
<img src="data:image/png;base64,{png}" alt="The row's picture, with its annotation" style="max-width:min(100%,640px)">
<div style="flex:1 1 280px;overflow-wrap:anywhere">
<p><code>{id}</code></p>
<p style="white-space:pre-wrap">{prompt}</p>
<p><b>Answer:</b> {answer}</p>
<p><b>Annotation</b> ({kind}, in pixels): {marks}</p>
</div></div>"""


class ShownRow(dict[str, Any]):
    """A row that a notebook shows as its picture, annotation, prompt and answer. It is a `dict` in all else."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles and copies are plain, so a stored row loads without this package."""
        return dict, (), None, None, iter(self.items())

    def _repr_html_(self) -> str | None:
        from .overlays import overlay, picture  # Pillow's fonts, which drawing a row does not load

        if any(name not in self for name in _SHOWN):
            return None  # the notebook then prints what is left
        png, annotation = BytesIO(), self["annotation_gt"]
        Image.blend(picture(self), overlay(self), _OPACITY).save(png, "PNG")
        marks = [f"{item['role']} {list(map(int, item['coords']))}".strip() for item in annotation["items"]]
        texts = {"id": self["id"], "prompt": self["prompt"], "answer": self["answer_gt"]["value"]}
        texts |= {"kind": annotation["type"], "marks": ", ".join(marks) or "nothing"}
        # MathJax would take two dollar signs for a formula, unless they lie in different elements.
        safe = {name: escape(text).replace("$", "<span>$</span>") for name, text in texts.items()}
        return _CARD.format(png=b64encode(png.getvalue()).decode(), **safe)


# YAML goes by exact types, and programs that dump a row's fields count on a `dict`.
SafeRepresenter.add_representer(ShownRow, SafeRepresenter.represent_dict)
Representer.add_representer(ShownRow, Representer.represent_dict)


def show(row: Mapping[str, Any]) -> ShownRow:
    """A row from a stream or a built folder, as a notebook shows those of `generate` and `rows`."""
    if missing := [name for name in _SHOWN if name not in row]:
        raise OptionError(f"Cannot show a row without {listing(missing)}; pass one row, as load_dataset gives it.")
    return ShownRow(row)
