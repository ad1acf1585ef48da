"""`manifest.json`: what a folder holds, or will hold once it is finished."""

import json
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field

from .errors import BuildError
from .fields import KIND, VERSION, FieldError, check_fields
from .folder import Folder
from .recipe import Recipe, Slot

MANIFEST, CARD, PREVIEW = "manifest.json", "README.md", "preview.png"

_SHARD = re.compile(r"data/(?P<config>[^/]+)/(train|validation|test)-[^/]*\.parquet")


@dataclass(frozen=True)
class Shard:
    """One written file. `arrow_bytes` is the size of its rows once loaded."""

    rows: int
    bytes: int
    arrow_bytes: int
    sha256: str


@dataclass(frozen=True)
class Manifest:
    """While a build runs, `shards` lists only those that an earlier, finished build left."""

    recipes: tuple[Recipe, ...]
    shards: dict[str, Shard] = field(default_factory=dict)
    finished: bool = False
    card_sha256: str = ""

    @property
    def configs(self) -> list[str]:
        """The configs' names; the first is the default."""
        return [recipe.config for recipe in self.recipes]

    def slots(self) -> Iterator[tuple[Recipe, Slot]]:
        """The place of every shard of every config."""
        return ((recipe, slot) for recipe in self.recipes for slot in recipe.slots())

    def sizes(self, folder: Folder) -> dict[str, int]:
        """The size of every file that the card's patterns would load, whoever wrote it."""
        found = {name: size for config in self.configs for name, size in folder.sizes(f"data/{config}").items()}
        return {name: size for name, size in found.items() if config_of(name)}

    def encode(self) -> bytes:
        """The file's content."""
        document = {
            "kind": KIND,
            "version": VERSION,
            "finished": self.finished,
            "card_sha256": self.card_sha256,
            "configs": [recipe.as_dict() for recipe in self.recipes],
            "shards": {path: vars(shard) for path, shard in self.shards.items()},
        }
        return json.dumps(document, indent=1).encode() + b"\n"

    @classmethod
    def decode(cls, content: bytes, where: str) -> "Manifest | None":
        """The manifest in a file, or None if the file is some other program's."""
        try:
            document = json.loads(content)
        except ValueError as error:
            if KIND.encode() not in content:
                return None
            raise _damaged(where, f"it is not JSON ({error})") from error
        if not isinstance(document, dict) or not (document.get("kind") == KIND or "card_sha256" in document):
            return None
        if type(version := document.get("version")) is int and version > VERSION:
            raise BuildError(
                f"{where} has a manifest of version {version}, and this release reads up to version {VERSION}. "
                "Upgrade trace-tasks-dataset."
            )
        try:
            check_fields(document)
        except FieldError as error:
            raise _damaged(where, str(error)) from error
        recipes = tuple(Recipe(**recipe) for recipe in document["configs"])
        shards = {path: Shard(**shard) for path, shard in document["shards"].items()}
        return cls(recipes, shards, document["finished"], document["card_sha256"])


def _damaged(where: str, cause: str) -> BuildError:
    return BuildError(
        f"The {MANIFEST} of {where} is damaged: {cause}. Restore it from a copy, or build into a new folder."
    )


def config_of(path: str) -> str | None:
    """The config that would load a file as one of its shards."""
    match = _SHARD.fullmatch(path)
    return match["config"] if match else None


def read_manifest(folder: Folder) -> Manifest | None:
    """A folder's manifest, if it has one of ours."""
    return Manifest.decode(folder.read(MANIFEST) or b"", folder.name)


def finished_manifest(folder: Folder) -> Manifest:
    """The manifest of a folder that must be a finished build."""
    manifest = read_manifest(folder)
    if manifest is None:
        raise BuildError(f"{folder.name} is not a built dataset: it has no {MANIFEST} from `trace-tasks build`.")
    if not manifest.finished:
        configs = "".join(f" --config {config}" for config in manifest.configs)
        raise BuildError(
            f"{folder.name} is unfinished. If no build is running, finish it with: "
            f"trace-tasks build {shlex.quote(folder.name)}{configs} {manifest.recipes[0].flags()}"
        )
    return manifest
