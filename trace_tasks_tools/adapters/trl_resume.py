"""Resumes a TRL trainer on a stream without reading the rows that it has trained on."""

import json
import os
from math import ceil
from pathlib import Path
from typing import Any

from trace_tasks_core.errors import OptionError

_STATE = "trainer_state.json"


def resume(trainer: Any, checkpoint: str | os.PathLike[str] | None = None) -> Any:
    """`trainer.train(resume_from_checkpoint=...)`, from the newest checkpoint in its `output_dir` by default.

    Left to itself the trainer reads, and so draws, every batch up to the checkpoint in order to throw it away.
    """
    import datasets

    from .lazy_streams import is_dealt

    settings, rows = trainer.args, trainer.train_dataset
    folder = _newest(Path(settings.output_dir)) if checkpoint is None else Path(checkpoint)
    if not (folder / _STATE).is_file():
        raise OptionError(f"{folder} has no {_STATE}; give a folder that the trainer saved, such as checkpoint-500.")
    if not isinstance(rows, datasets.IterableDataset):  # a prepared split is skipped by index, at no cost
        return trainer.train(resume_from_checkpoint=str(folder))
    if is_dealt(rows):
        return _train_on(trainer, rows, folder)
    if getattr(settings, "shuffle_dataset", False):
        raise OptionError("A shuffled stream has no position to resume from; train with shuffle_dataset=False.")
    state = json.loads((folder / _STATE).read_text(encoding="utf-8"))
    if (state.get("epoch") or 0) > 1:
        raise OptionError(
            f"The stream had run out and started again before {folder}; "
            "load it with a higher num_examples, and resume with trainer.train(resume_from_checkpoint=...)."
        )
    return _train_on(trainer, rows.skip(_consumed(settings, state["global_step"])), folder)


def _train_on(trainer: Any, rest: Any, checkpoint: Path) -> Any:
    """Resume at the first of the `rest` of the rows."""
    rows, ignored = trainer.train_dataset, trainer.args.ignore_data_skip
    trainer.train_dataset, trainer.args.ignore_data_skip = rest, True
    try:
        return trainer.train(resume_from_checkpoint=str(checkpoint))
    finally:
        trainer.train_dataset, trainer.args.ignore_data_skip = rows, ignored


def _newest(output: Path) -> Path:
    saved = {
        path.parent.name.removeprefix("checkpoint-"): path.parent for path in output.glob(f"checkpoint-*/{_STATE}")
    }
    steps = [step for step in saved if step.isdecimal()]
    if not steps:
        raise OptionError(f"{output} holds no checkpoint; start with trainer.train(), or name the checkpoint's folder.")
    return saved[max(steps, key=int)]


def _consumed(settings: Any, steps: int) -> int:
    """The rows that all processes have trained on in so many optimiser steps. A round that was begun counts whole."""
    batches = steps * settings.gradient_accumulation_steps
    if hasattr(settings, "num_generations"):  # a round samples replies to its prompts, then trains on them
        batches_a_round = settings.steps_per_generation * settings.num_iterations
        rows_a_round = settings.generation_batch_size // settings.num_generations
    else:  # a round takes one batch from each loader worker
        batches_a_round = max(settings.dataloader_num_workers, 1)
        rows_a_round = batches_a_round * settings.train_batch_size * settings.world_size
    return int(ceil(batches / batches_a_round) * rows_a_round)
