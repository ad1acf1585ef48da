"""HTML built so that text is escaped unless it is already markup."""

from html import escape

_VOID = frozenset({"img", "input", "link", "meta"})


class Markup(str):
    """HTML that is safe to write as it is."""


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """An element. `class_` and `data_words` are written `class` and `data-words`."""
    written = "".join(f' {key.rstrip("_").replace("_", "-")}="{escape(str(v))}"' for key, v in attributes.items())
    if name in _VOID:
        return Markup(f"<{name}{written}>")
    inside = "".join(child if isinstance(child, Markup) else escape(child) for child in children)
    return Markup(f"<{name}{written}>{inside}</{name}>")


def document(title: str, root: str, *body: Markup) -> str:
    """A whole page. `root` is the way from it to the site's top folder."""
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("link", rel="icon", href="data:,"),
        tag("link", rel="stylesheet", href=f"{root}gallery.css"),
    )
    return f"<!doctype html>\n{tag('html', head, tag('body', *body), lang='en')}\n"
