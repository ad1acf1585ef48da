"""`push`: uploads a finished folder to the Hugging Face Hub, beside the configs that the repository already holds."""

import os
import re
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token
from huggingface_hub.hf_api import RepoFile
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

from .build import card
from .build.errors import BuildError, few
from .build.folder import Folder
from .build.following import recipe_faults
from .build.manifest import CARD, MANIFEST, PREVIEW, Manifest, config_of, finished_manifest
from .build.run import HUB_FILES_PER_FOLDER
from .build.verification import layout_faults, shard_fault

FILES_PER_COMMIT = 100  # the Hub advises 50 to 100, as larger commits may time out

_FEWEST_PER_COMMIT = 5
_FILES_PER_UPLOAD = 16
_ATTEMPTS = 5
_LONGEST_WAIT = 600
_PASSING_FAULTS = (408, 412, 429, 500, 502, 503, 504)  # 412: someone else committed since the repository was read
_TOO_MUCH = (408, 413, 500, 502, 503, 504)  # how a commit that is too large or too slow may be answered

Operation = CommitOperationAdd | CommitOperationDelete


@dataclass(frozen=True)
class PushResult:
    """Where the dataset is, and how many shards changed there."""

    repo_id: str
    url: str
    configs: list[str]
    uploaded: int
    removed: int


@dataclass
class _Commits:
    """What a push knows of its commits from one attempt to the next."""

    most_files: int
    pending: int = 0  # the files in the commit that is on its way
    landed: int = 0

    def shrink(self) -> bool:
        """Halve the commit that failed, if one did and it can be smaller."""
        if self.pending <= _FEWEST_PER_COMMIT:
            return False
        self.most_files = max(self.pending // 2, _FEWEST_PER_COMMIT)
        return True


def push(out: str | os.PathLike[str], repo_id: str, *, private: bool = False, token: str | None = None) -> PushResult:
    """Upload a built folder to the dataset repository `repo_id`, creating it if need be. It is safe to run again.

    The token defaults to `HF_TOKEN`, then to the one saved by `hf auth login`.
    """
    try:
        validate_repo_id(repo_id)
    except ValueError as error:
        raise BuildError("That is not a repository id; write it as NAMESPACE/NAME, such as me/clocks.") from error
    folder = Folder(out)
    manifest = finished_manifest(folder)
    token = (token or get_token() or "").strip()
    if not re.fullmatch(r"[!-~]+", token):
        raise BuildError("Found no usable Hub token. Set HF_TOKEN to a token that may write, or run `hf auth login`.")
    _check(folder, manifest)
    commits, failures = _Commits(FILES_PER_COMMIT), 0
    while True:
        landed, commits.pending = commits.landed, 0
        try:
            return _Upload(HfApi(token=token), repo_id, private, commits).send(folder, manifest)
        except BuildError:
            raise
        except Exception as error:  # the client's errors share no base class, and differ between its releases
            status, wait = _answer(error)
            reason = " ".join(str(error.__cause__ or error).replace(token, "***").split())[:400]
        failures = 1 if commits.landed > landed else failures + 1  # a long push may meet many faults, and still end
        smaller = status in _TOO_MUCH and commits.shrink()
        if not (smaller or status in _PASSING_FAULTS) or failures == _ATTEMPTS:
            break
        time.sleep(min(2 ** (failures - 1) if wait is None else wait, _LONGEST_WAIT))
    # Raised outside the handler, so that no traceback carries a request and its token.
    if status in (401, 403):
        raise BuildError(
            f"The Hub refused the token for {repo_id} ({status}). Set HF_TOKEN to a token that may write there, or "
            f"run `hf auth login`. It said: {reason}"
        )
    raise BuildError(f"The upload to {repo_id} stopped: {reason} Push again; shards that arrived are not sent twice.")


def _check(folder: Folder, manifest: Manifest) -> None:
    config, count = Counter(slot.config for _, slot in manifest.slots()).most_common(1)[0]
    if count > HUB_FILES_PER_FOLDER:
        raise BuildError(
            f"{config} has {count:,} shards, and the Hub takes {HUB_FILES_PER_FOLDER:,} files in a folder. "
            "Build it again with a larger --shard-rows."
        )
    faults = [shard_fault(folder, slot, manifest.shards.get(slot.path)) for _, slot in manifest.slots()]
    found = [fault for fault in [*faults, *layout_faults(folder, manifest)] if fault]
    if found := found or [fault for recipe in manifest.recipes for fault in recipe_faults(folder, recipe)]:
        raise BuildError(f"Nothing was uploaded, as {folder.name} is not intact: {few(found, ' ')}")


def _answer(error: BaseException | None) -> tuple[int | None, int | None]:
    """The HTTP status behind an error, and the seconds that the Hub asked us to wait."""
    while error and getattr(error, "response", None) is None:
        error = error.__cause__
    if (response := getattr(error, "response", None)) is None:
        return None, None
    asked = re.match(r"(\d+)$", response.headers.get("Retry-After", ""))
    asked = asked or re.search(r"\bt=(\d+)", response.headers.get("RateLimit", ""))
    return response.status_code, int(asked[1]) if asked else None


class _Upload:
    """One attempt. It reads the repository afresh, so it does only what earlier attempts left undone."""

    def __init__(self, api: HfApi, repo_id: str, private: bool, commits: _Commits) -> None:
        self.api, self.commits = api, commits
        self.url = api.create_repo(repo_id, repo_type="dataset", private=private or None, exist_ok=True)
        self.repo_id = repo_id if "/" in repo_id else self.url.repo_id
        info = api.dataset_info(self.repo_id)
        if private and not info.private:
            raise BuildError(
                f"{self.repo_id} exists and is public. Make it private in its settings, or drop --private."
            )
        self.head = info.sha
        tree = api.list_repo_tree(self.repo_id, repo_type="dataset", revision=self.head, recursive=True)
        self.files = {file.path: file.lfs.sha256 if file.lfs else None for file in tree if isinstance(file, RepoFile)}

    def send(self, folder: Folder, manifest: Manifest) -> PushResult:
        theirs = Manifest.decode(self._download(MANIFEST), self.repo_id)
        merged = _merged(manifest, theirs) if theirs else manifest
        old_header = card.parse(self._download(CARD))[0]
        new_card = folder.read(CARD) or b""
        header, text = card.parse(new_card)
        if (shared := _beside(old_header, header, manifest.configs)) != header:
            new_card = card.assemble(shared, card.with_contents(text, merged))
            merged = replace(merged, card_sha256=sha256(new_card).hexdigest())

        paths = [slot.path for _, slot in manifest.slots()]
        changed = [path for path in paths if self.files.get(path) != manifest.shards[path].sha256]
        stale = sorted(path for path in self.files.keys() - paths if config_of(path) in manifest.configs)
        operations: list[Operation] = [*self._upload(folder, changed), *map(CommitOperationDelete, stale)]
        # The folder's own file, where it will do, stays readable by the release that wrote it.
        new_manifest = folder.read(MANIFEST) if merged == manifest else merged.encode()
        last = {PREVIEW: folder.read(PREVIEW) or b"", MANIFEST: new_manifest or b"", CARD: new_card}
        most = self.commits.most_files
        if len(operations) + len(last) > most:  # between commits, old and new shards must not load as one dataset
            closed = _beside(old_header, {"configs": card.unfinished_configs(manifest.configs)}, manifest.configs)
            operations.insert(0, CommitOperationAdd(CARD, card.assemble(closed, "An upload is in progress.\n")))
        while operations and len(operations) + len(last) > most:
            self._commit(operations[:most], manifest)
            del operations[:most]
        self._commit([*operations, *(CommitOperationAdd(name, content) for name, content in last.items())], manifest)
        return PushResult(self.repo_id, str(self.url), manifest.configs, len(changed), len(stale))

    def _download(self, name: str) -> bytes:
        if name not in self.files:
            return b""
        with tempfile.TemporaryDirectory() as cache:
            path = self.api.hf_hub_download(
                self.repo_id, name, repo_type="dataset", revision=self.head, cache_dir=cache
            )
            return Path(path).read_bytes()

    def _upload(self, folder: Folder, paths: list[str]) -> Iterator[CommitOperationAdd]:
        """Send the shards' content, which nobody sees until it is committed."""
        for first in range(0, len(paths), _FILES_PER_UPLOAD):
            with tempfile.TemporaryDirectory() as stage:
                batch = paths[first : first + _FILES_PER_UPLOAD]
                additions = [CommitOperationAdd(path, _on_disk(folder, path, Path(stage))) for path in batch]
                self.api.preupload_lfs_files(self.repo_id, additions, repo_type="dataset")
            yield from additions

    def _commit(self, operations: list[Operation], manifest: Manifest) -> None:
        message = f"Upload {few(manifest.configs)}"
        self.commits.pending = len(operations)
        self.head = self.api.create_commit(
            self.repo_id, operations, commit_message=message, repo_type="dataset", parent_commit=self.head
        ).oid
        self.commits.pending, self.commits.landed = 0, self.commits.landed + 1


def _on_disk(folder: Folder, path: str, stage: Path) -> str:
    if folder.local:
        return folder.path(path)
    with folder.open(path) as source, tempfile.NamedTemporaryFile(dir=stage, delete=False) as copy:
        shutil.copyfileobj(source, copy)
    return copy.name


def _merged(ours: Manifest, theirs: Manifest) -> Manifest:
    """Our manifest, with the other configs that earlier pushes left in the repository."""
    recipes = {recipe.config: recipe for recipe in (*theirs.recipes, *ours.recipes)}
    kept = {path: shard for path, shard in theirs.shards.items() if config_of(path) not in ours.configs}
    if not kept:
        return ours
    return replace(ours, recipes=tuple(recipes.values()), shards=dict(sorted((kept | ours.shards).items())))


def _beside(theirs: card.Header, ours: card.Header, configs: list[str]) -> card.Header:
    """Our header, listing the repository's other configs too. Its default config stays the default."""
    listed = card.entries(theirs, "configs")
    if all(entry.get("config_name") in configs for entry in listed):
        return ours
    header = theirs | ours
    for key in ("configs", "dataset_info"):
        others = [entry for entry in card.entries(theirs, key) if entry.get("config_name") not in configs]
        header[key] = others + card.entries(ours, key)
    marked = [entry for entry in listed if entry.get("default") or entry.get("config_name") == "default"]
    default = (marked or listed)[0].get("config_name")
    header["configs"] = [
        {name: value for name, value in entry.items() if name != "default"}
        | ({"default": True} if entry.get("config_name") == default else {})
        for entry in header["configs"]
    ]
    return header
