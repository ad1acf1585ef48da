"""The folder's `README.md`: the project's card, with this build's configs, features, counts and command."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Any

import yaml

from trace_tasks_core.phrases import counted

from .columns import card_features
from .forecast import size_text
from .manifest import MANIFEST, PREVIEW, Manifest, Shard
from .recipe import NATIVE, Recipe

Header = dict[str, Any]

_HEADER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$\n?(.*)", re.DOTALL | re.MULTILINE)
_CONTENTS = re.compile(r"(?<=<!-- contents -->\n).*?(?=<!-- /contents -->)", re.DOTALL)
_TABLE_HEAD = ("| Config | Tasks | Edition | Split | Rows | Size |", "|---|--:|---|---|--:|--:|")
_SIZES = ("1K", "10K", "100K", "1M", "10M", "100M", "1B", "10B", "100B", "1T")
# Without a card, `datasets` would load whatever shards it found. Naming a missing file makes it say why it cannot.
NOT_YET = "UNFINISHED-run-the-same-trace-tasks-command-again.parquet"


def parse(content: bytes) -> tuple[Header, str]:
    """A card's YAML header and its text. A header that cannot be read counts as empty."""
    text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    match = _HEADER.fullmatch(text)
    try:
        header = yaml.safe_load(match[1]) if match else None
    except yaml.YAMLError:
        header = None
    return header if isinstance(header, dict) else {}, match[2] if match else text


def assemble(header: Header, text: str) -> bytes:
    """A card from its header and its text."""
    return f"---\n{yaml.safe_dump(header, sort_keys=False, allow_unicode=True)}---\n{text}".encode()


def entries(header: Header, key: str) -> list[Header]:
    """The items of `configs` or `dataset_info`, which a card with one config may give without a list."""
    value = header.get(key) or []
    return [entry for entry in (value if isinstance(value, list) else [value]) if isinstance(entry, dict)]


def unfinished_configs(configs: Iterable[str]) -> list[Header]:
    """`configs` entries that refuse to load."""
    return [{"config_name": config, "data_files": NOT_YET} for config in configs]


def unfinished_card(manifest: Manifest) -> bytes:
    """The card of a folder that is still being built."""
    text = f"# Unfinished\n\nThis dataset does not load until its build ends:\n\n{_commands(manifest.recipes)}"
    return assemble({"configs": unfinished_configs(manifest.configs)}, text)


def finished_card(manifest: Manifest) -> bytes:
    """The card of a finished folder."""
    header, text = parse(files(__package__).joinpath("dataset_card.md").read_bytes())
    header |= data_header(manifest)
    return assemble(header, with_contents(text, manifest))


def data_header(manifest: Manifest) -> Header:
    """The part of the header that `datasets` and the Hub's viewer rely on."""
    configs: list[Header] = []
    infos = []
    for recipe in manifest.recipes:
        name, splits = recipe.config, _splits(manifest, recipe)
        patterns = [{"split": split, "path": f"data/{name}/{split}-*.parquet"} for split in splits]
        configs.append({"config_name": name, "data_files": patterns} | ({} if configs else {"default": True}))
        sizes = {split: sum(shard.arrow_bytes for shard in shards) for split, shards in splits.items()}
        infos.append(
            {
                "config_name": name,
                "features": card_features(recipe.columns),
                "splits": [{"name": s, "num_bytes": sizes[s], "num_examples": recipe.counts[s]} for s in splits],
                "download_size": sum(shard.bytes for shards in splits.values() for shard in shards),
                "dataset_size": sum(sizes.values()),
            }
        )
    step = min(len(str(sum(shard.rows for shard in manifest.shards.values()))) - 3, len(_SIZES) - 1)
    category = "n<1K" if step <= 0 else f"{_SIZES[step - 1]}<n<{_SIZES[step]}"
    return {"size_categories": [category], "configs": configs, "dataset_info": infos}


def with_contents(text: str, manifest: Manifest) -> str:
    """A card's text, with the part between its `contents` marks describing this manifest."""
    lines = [f"![Example rows]({PREVIEW})", "", *_TABLE_HEAD]
    for recipe in manifest.recipes:
        editions = _editions(recipe)
        for split, shards in _splits(manifest, recipe).items():
            size, tasks = size_text(sum(shard.bytes for shard in shards)), len(recipe.task_versions)
            lines.append(f"| `{recipe.config}` | {tasks} | {editions} | {split} | {recipe.counts[split]:,} | {size} |")
    for recipe in manifest.recipes:
        if recipe.format != NATIVE:
            columns = ", ".join(f"`{name}`" for name in recipe.columns)
            lines += ["", f"`{recipe.config}` has the columns that {recipe.format} reads, not those below: {columns}."]
    lines += [
        "",
        "Loading needs only `datasets`:",
        "",
        "```python",
        "import datasets",
        "",
        f'data = datasets.load_dataset("FOLDER_OR_REPO_ID", "{manifest.configs[0]}")  # or with streaming=True',
        "```",
        "",
        f"With a release that has the tasks, versions, editions and order listed in `{MANIFEST}`, this builds the "
        "same rows again:",
        "",
        _commands(manifest.recipes),
    ]
    return _CONTENTS.sub(lambda _: "\n".join(lines), text)


def _editions(recipe: Recipe) -> str:
    tasks = Counter(recipe.editions.values())
    if len(tasks) == 1:
        return next(iter(tasks))
    return ", ".join(f"{edition} ({counted(count, 'task')})" for edition, count in tasks.most_common())


def _splits(manifest: Manifest, recipe: Recipe) -> dict[str, list[Shard]]:
    splits = defaultdict(list)
    for slot in recipe.slots():
        splits[slot.split].append(manifest.shards[slot.path])
    return splits


def _commands(recipes: Sequence[Recipe]) -> str:
    builds: dict[str, str] = defaultdict(str)
    for recipe in recipes:
        builds[recipe.flags()] += f" --config {recipe.config}"
    commands = [
        f"trace-tasks build my-dataset{f'-{number}' if number > 1 else ''}{configs} {flags}\n"
        for number, (flags, configs) in enumerate(builds.items(), 1)
    ]
    return f"```bash\n{''.join(commands)}```\n"
