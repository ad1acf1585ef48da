"""A folder's life: whether a build may enter it, marking it unfinished, and finishing it."""

import hashlib
from dataclasses import replace
from io import BytesIO

from trace_tasks_core.phrases import counted, listing

from .card import NOT_YET, finished_card, unfinished_card
from .errors import BuildError, few, warn
from .folder import WORK, Folder
from .manifest import CARD, MANIFEST, PREVIEW, Manifest, Shard, read_manifest
from .recipe import Recipe, Slot
from .shards import receipts, written

EDITED_CARD = "README.edited.md"

_HARMLESS = {WORK, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found", ".git", ".gitattributes"}
_PREVIEW_ROWS = 6


def held_manifest(folder: Folder) -> Manifest | None:
    """The manifest of the build that the folder holds, or None if it is empty. Anything else is refused."""
    if folder.fs.isfile(folder.root):
        raise BuildError(f"{folder.name} is a file; give a new or empty folder.")
    names = sorted(
        set(folder.sizes()) - _HARMLESS
    )  # listed first: a part that starts beside us writes a manifest first
    manifest = read_manifest(folder)
    if names and manifest is None:
        raise BuildError(f"{folder.name} holds files that no build made ({few(names)}); give a new or empty folder.")
    return manifest


def admit(folder: Folder, recipes: tuple[Recipe, ...]) -> tuple[Manifest, dict[str, Shard]]:
    """The manifest to work under, and the shards to keep. Refuses a build that would mix or lose rows."""
    present = Manifest(recipes).sizes(folder)  # listed first: another part writes the manifest before its shards
    held = held_manifest(folder)
    if held is None:
        return Manifest(recipes), {}
    asked = {recipe.config: recipe for recipe in recipes}
    if set(asked) != set(held.configs):
        differences = [f"config is {listing(held.configs)} there and {listing(asked)} here"]
    else:
        differences = [text for old in held.recipes for text in _other_questions(old, asked[old.config])]
    if differences:
        raise BuildError(
            f"{folder.name} holds another build: {few(list(dict.fromkeys(differences)), '; ')}. Match it to resume or "
            "extend it, or choose another folder."
        )
    if strays := sorted(set(present) - {slot.path for _, slot in held.slots()}):
        raise BuildError(f"{folder.name} holds files that would load as its shards ({few(strays)}); move them out.")
    shards = written(folder, held)
    for recipe, slot in reversed(list(held.slots())):
        count = asked[recipe.config].counts.get(slot.split, 0)
        if slot.path in shards and (reached := slot.number * recipe.shard_rows + shards[slot.path].rows) > count:
            raise BuildError(
                f"{folder.name} holds {slot.split} rows up to {reached:,}, and num_examples asks for {count:,}. "
                "A build can grow but not shrink: ask for at least that many, or choose another folder."
            )
    continued = tuple(old.continued(asked[old.config]) for old in held.recipes)
    manifest = replace(held, recipes=continued, finished=False)
    growing = {recipe.config for recipe, _ in missing(manifest, shards)}
    for recipe in continued:
        _check_release(folder, recipe, asked[recipe.config], growing=recipe.config in growing)
    return manifest, shards


def _other_questions(held: Recipe, asked: Recipe) -> list[str]:
    """Other settings, or a lost task. One that a later release added is no difference: the build goes on without it."""
    kept = {task_id: version for task_id, version in held.task_versions.items() if task_id in asked.task_versions}
    return held.other_settings(asked) or held.other_versions(kept)


def _check_release(folder: Folder, held: Recipe, asked: Recipe, *, growing: bool) -> None:
    """Refuse to add rows of another version or edition, and say how the folder differs from a new build."""
    installed = held.installed()
    changes = {"version": held.other_versions(installed.task_versions), "edition": held.other_editions(installed)}
    for kind, differences in changes.items():
        if not (revisions := few(differences, "; ")):
            continue
        if growing:
            raise BuildError(
                f"{folder.name} holds another {kind} of the rows: {revisions}. A build never mixes two, so nothing "
                "was changed. Build into a new folder, or add to this one with the release that began it."
            )
        warn(f"{folder.name} keeps its own {kind} of the rows: {revisions}. For this one, build into a new folder.")
    if added := sorted(asked.task_versions.keys() - held.task_versions.keys()):
        warn(
            f"{held.config} in {folder.name} keeps to the tasks that it began with, and lacks "
            f"{counted(len(added), 'task')} of a new build ({few(added)}). For those, build into a new folder."
        )
    elif held.order != asked.order:
        warn(
            f"{held.config} in {folder.name} keeps the order in which its tasks began to take turns ({held.order}). "
            f"A new folder would get order {asked.order}, and so other rows."
        )


def missing(manifest: Manifest, shards: dict[str, Shard]) -> list[tuple[Recipe, Slot]]:
    """The slots that hold no shard, or a shorter one than they should."""
    return [
        (recipe, slot)
        for recipe, slot in manifest.slots()
        if slot.path not in shards or shards[slot.path].rows != len(slot.indices)
    ]


def begin(folder: Folder, manifest: Manifest) -> None:
    """Mark the folder unfinished, before any shard changes."""
    folder.write(MANIFEST, manifest.encode())
    _replace_card(folder, manifest, unfinished_card(manifest))


def finish(folder: Folder, manifest: Manifest, shards: dict[str, Shard]) -> None:
    """Write the preview, the card and, last, the finished manifest. Parts that do so together write the same."""
    listed = {slot.path: shards[slot.path] for _, slot in manifest.slots()}
    held = read_manifest(folder)
    if not (held and held.finished and held.shards == listed and folder.exists(CARD) and folder.exists(PREVIEW)):
        finished = Manifest(manifest.recipes, listed, finished=True)
        card = finished_card(finished)
        folder.write(PREVIEW, _preview(manifest.recipes))
        _replace_card(folder, manifest, card)
        folder.write(MANIFEST, replace(finished, card_sha256=hashlib.sha256(card).hexdigest()).encode())
    for name in receipts(folder):
        folder.remove(name)


def _replace_card(folder: Folder, manifest: Manifest, card: bytes) -> None:
    old = folder.read(CARD) or card
    if old != card and NOT_YET.encode() not in old and hashlib.sha256(old).hexdigest() != manifest.card_sha256:
        folder.write(EDITED_CARD, old)
        warn(f"The build rewrites {CARD}, which was edited; the edited one is kept as {EDITED_CARD}.")
    folder.write(CARD, card)


def _preview(recipes: tuple[Recipe, ...]) -> bytes:
    from trace_tasks_tools.sheets import contact_sheet

    rows = []
    for recipe in recipes[:_PREVIEW_ROWS]:
        plan, split = recipe.plan(), next(iter(recipe.counts))
        indices = plan.indices(split)[: max(_PREVIEW_ROWS // len(recipes), 1)]
        rows += [plan.row(split, index, encoded=False) for index in indices]
    file = BytesIO()
    contact_sheet(rows).save(file, "PNG", compress_level=1)
    return file.getvalue()
