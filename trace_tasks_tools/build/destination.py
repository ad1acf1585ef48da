"""Refuses, before anything is written, a place where a build would go astray or could not be loaded from."""

import os
import re

from fsspec import available_protocols

from .errors import BuildError, warn
from .folder import Folder
from .manifest import MANIFEST

_WILDCARD = re.compile(r"[*?]|\[.+?\]")
_NEARLY_A_URL = re.compile(r"(?!file:/)(\w{2,}):(?!:|//)")  # as `pathlib.Path` makes of one, by dropping a slash


def check_destination(folder: Folder) -> None:
    """Raise if the folder is no place for a new build. A build that is already there goes on, with a warning."""
    broken_url = "::" in folder.name.partition("://")[2]  # fsspec would look somewhere else
    built = not broken_url and folder.read(MANIFEST) is not None
    if fault := _name_fault(folder):
        if not built:
            raise BuildError(f"Cannot build in {folder.name}: {fault}. Nothing was written; choose another name.")
        warn(f"Move {folder.name} before you load it: {fault}.")
    if not (built or folder.fs.exists(folder.root) or folder.has_bucket()):
        raise BuildError(
            f"Cannot build in {folder.name}: the bucket {folder.bucket!r} does not exist, or these credentials cannot "
            "see it. Check its name, or create it first; a build never does."
        )


def _name_fault(folder: Folder) -> str | None:
    # `datasets` resolves a local path first, so the names of the folders above count too.
    path = os.path.realpath(folder.root) if folder.local else folder.root
    if (slip := _NEARLY_A_URL.match(folder.name)) and slip[1] in available_protocols():
        return f"it looks like a URL, but would be a local folder, as a URL is text that starts with {slip[1]}://"
    if "::" in path or "::" in folder.name.partition("://")[2]:
        return "`datasets` reads the `::` in its path as a chain of URLs"
    if wildcard := _WILDCARD.search(path):
        return f"`datasets` reads the `{wildcard[0]}` in {path} as a wildcard, and would load other files or none"
    if folder.local and os.path.expandvars(path) != path:
        return f"`datasets` would replace the environment variable in {path} by its value"
    if folder.local and path.endswith(".py"):
        return "`datasets` takes a name that ends in `.py` for a loading script"
    return None
