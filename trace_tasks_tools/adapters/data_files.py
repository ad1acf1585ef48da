"""The settings that point verl and EasyR1 at a built folder, as words for a shell."""

import glob
import os
import re
import shlex
from collections.abc import Mapping

Counts = Mapping[str, Mapping[str, int]]

_PLAIN = re.compile(r"[\w/.*@+-]+", re.ASCII)  # what Hydra and OmegaConf read as text without quotes


def trainer_settings(format: str, out: str, counts: Counts) -> list[str]:
    """Lines that give a trainer its `train_files` and `val_files`. `counts` holds the rows of each config's splits."""
    root = out.rstrip("/") if "://" in out else os.path.abspath(os.path.expanduser(out))
    return {"verl": _verl, "easyr1": _easyr1}[format](root, counts)


def _verl(root: str, counts: Counts) -> list[str]:
    patterns: dict[str, list[str]] = {}
    for config, splits in counts.items():
        for setting, split in _roles(splits).items():
            patterns.setdefault(setting, []).append(_value(f"{glob.escape(root)}/data/{config}/{split}-*.parquet"))
    values = {setting: files[0] if len(files) == 1 else f"[{','.join(files)}]" for setting, files in patterns.items()}
    return [_words(values)]


def _easyr1(root: str, counts: Counts) -> list[str]:
    """EasyR1 takes one folder, so each config has its own line."""
    if "://" in root or "@" in root:
        return ['copy the build to a local folder with no "@" in its path; data.train_files=COPY/data/CONFIG@train']
    return [
        _words({setting: _value(f"{root}/data/{config}@{split}") for setting, split in _roles(splits).items()})
        for config, splits in counts.items()
    ]


def _roles(splits: Mapping[str, int]) -> dict[str, str]:
    roles = {"data.train_files": "train", "data.val_files": "validation" if splits.get("validation") else "test"}
    return {setting: split for setting, split in roles.items() if splits.get(split)}


def _value(path: str) -> str:
    return path if _PLAIN.fullmatch(path) else '"' + path.replace('"', '\\"') + '"'


def _words(settings: Mapping[str, str]) -> str:
    return shlex.join(f"{setting}={value}" for setting, value in settings.items())
