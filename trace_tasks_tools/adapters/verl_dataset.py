"""A dataset for verl's `data.custom_cls`, which draws each row when it is read."""

import tempfile
import time
import warnings
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from trace_tasks_core.errors import OptionError, TraceTasksError
from trace_tasks_core.options import MAX_EXAMPLES, Options, whole
from trace_tasks_core.reply_formats import TAGS
from trace_tasks_tools.adapters.tag_tokens import special_tags
from trace_tasks_tools.adapters.verl_settings import KEY, Settings, sources
from trace_tasks_tools.adapters.verl_supply import Adaptive, FixedLevels, HeldOut, Item, Pace, Supply

try:
    import torch  # type: ignore[import-not-found, unused-ignore]
    from omegaconf import OmegaConf, errors  # type: ignore[import-not-found, unused-ignore]
    from verl.utils.dataset import rl_dataset as stock  # type: ignore[import-not-found, unused-ignore]
except ModuleNotFoundError as error:
    raise TraceTasksError(f"This dataset needs verl 0.9, and {error.name} is missing; install it.") from error

EPOCH_ROWS = 1_000_000
"""Unless `data.train_max_samples` says otherwise. verl's shuffling sampler keeps a list of that many numbers."""

_BATCHES_AHEAD_FOR_A_WORKER = 2
_MOST_WORKERS_WITHOUT_LAG = 2
_USE_OUR_MANAGER = (
    "reward.reward_manager.source=importlib reward.reward_manager.name=RewardManager "
    "reward.reward_manager.module.path=pkg://trace_tasks_tools.adapters.verl_rewards"
)


class LiveDataset(stock.RLHFDataset):  # type: ignore[misc]
    """`data_files` are `CONFIG@SPLIT`, and `data.trace_tasks` holds the options. verl builds one to train on, and one
    to validate on."""

    def __init__(
        self, data_files: Any, tokenizer: Any, config: Any, processor: Any = None, max_samples: int = -1
    ) -> None:
        super().__init__(data_files, tokenizer, config, processor, max_samples)
        if processor is None:
            raise OptionError("Every row has a picture, and this model has no processor; use a vision-language model.")
        settings, asked = Settings.parse(OmegaConf.to_container(config, resolve=True)), sources(list(self.data_files))
        most = whole("max_samples", max_samples, 1, MAX_EXAMPLES) if max_samples > 0 else None
        fits = self._fits if self.filter_overlong_prompts else None
        self.supply: Supply
        if asked == settings.held_out:
            self._check_rewards(Options.parse(**settings.options | settings.validation))
            self.supply = HeldOut(settings, most, fits)
        elif asked == (settings.training,):
            self._check_rewards(Options.parse(**settings.options))
            self.supply = self._training(settings, most or EPOCH_ROWS, fits)
        else:
            raise OptionError(f"data_files must be data.train_files or data.val_files, not {data_files!r}.")

    def __len__(self) -> int:
        return len(self.supply)

    def __getitem__(self, position: int) -> Item:
        item = self.supply.item(position)
        return {name: value for name, value in item.items() if name not in ("prompt", "images")} | {
            "raw_prompt": self._messages(item),
            "index": item["extra_info"]["index"],
            "tools_kwargs": {},
            "interaction_kwargs": {},
            "dummy_tensor": torch.zeros(1, dtype=torch.uint8),  # verl's batches need one tensor
        }

    def state_dict(self) -> dict[str, str]:
        """verl's loader saves this in each checkpoint's `data.pt`."""
        return self.supply.state_dict()

    def load_state_dict(self, state: Mapping[str, str]) -> None:
        """The loader calls this before it reads a resumed run's first batch."""
        self.supply.load_state_dict(state)

    def _download(self, use_origin_parquet: bool = False) -> None:
        """There are no files to fetch."""

    def _read_files_and_tokenize(self) -> None:
        """There are no files to read."""

    def _training(self, settings: Settings, length: int, fits: Any) -> Supply:
        if not settings.curriculum:
            return FixedLevels(settings, length, fits)
        workers, step = self.config.dataloader_num_workers, self.config.train_batch_size
        batches = workers * _BATCHES_AHEAD_FOR_A_WORKER
        if workers > _MOST_WORKERS_WITHOUT_LAG:
            warnings.warn(
                f"{workers} loader workers draw {batches} batches ahead, so the levels follow the model that much "
                "later. Set data.dataloader_num_workers=1.",
                stacklevel=2,
            )
        pace = Pace(step, ahead=batches * (self.config.get("gen_batch_size") or step))
        folder = self._new_folder() if settings.folder is None else settings.folder
        supply = Adaptive(settings, folder, length, fits, pace)
        print(f"Curriculum in {supply.curriculum.folder}", flush=True)
        return supply

    def _new_folder(self) -> str:
        """One for each launch. Many runs share verl's default directory, and only a checkpoint should carry levels."""
        checkpoints = self._outside_data("trainer.default_local_dir")
        if not checkpoints or "://" in checkpoints:
            raise OptionError(f"The curriculum needs a folder that every node shares; set +data.{KEY}.folder=PATH.")
        parent = Path(checkpoints, "curriculum").expanduser()
        try:
            parent.mkdir(parents=True, exist_ok=True)
            return tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=parent)
        except OSError as error:
            raise OptionError(f"Cannot write to {parent} ({error.strerror}); set +data.{KEY}.folder=PATH.") from error

    def _check_rewards(self, options: Options) -> None:
        """verl only logs an error in a reward worker, so what would go wrong there is said here."""
        if self._outside_data("reward.reward_manager.source") == "register":
            if not self._outside_data("reward.custom_reward_function.path"):
                raise OptionError(f"verl has no reward of its own for these rows. Add: {_USE_OUR_MANAGER}")
            if options.reply_format == TAGS and (tags := special_tags(self.tokenizer)):
                raise OptionError(
                    f"This tokenizer counts {', '.join(tags)} as special, so verl's reward managers would drop them "
                    f"from each reply. Add: {_USE_OUR_MANAGER}"
                )
        limit = (self.mm_processor_kwargs or {}).get("max_pixels")
        may_shrink = limit is not None and (options.max_pixels is None or options.max_pixels > limit)
        if may_shrink and options.coords == "pixel" and options.mode != "answer_only":
            warnings.warn(
                "data.mm_processor_kwargs.max_pixels may shrink pictures, and annotations are scored in the pixels of "
                f"the original. Set +data.{KEY}.max_pixels={limit}, which the coordinates follow, or coords=norm1000.",
                stacklevel=2,
            )

    def _outside_data(self, path: str) -> Any:
        """A setting of the whole run. verl passes only `data`, which knows its parent unless it was built alone."""
        try:
            return OmegaConf.select(self.config, f"..{path}")
        except errors.ConfigKeyError:
            return None

    def _messages(self, item: Item) -> Any:
        return self._build_messages({"prompt": deepcopy(item["prompt"]), self.image_key: item["images"]}, "prompt")

    def _fits(self, item: Item) -> bool:
        """The test of verl's own filter, which takes only a whole table of rows."""
        messages, tools = self._messages(item), {"tools": self.tool_schemas} if self.tool_schemas else {}
        text = self.processor.apply_chat_template(
            messages, add_generation_prompt=True, tokenize=False, **self.apply_chat_template_kwargs, **tools
        )
        images, _, _ = self._process_multi_modal_info(messages, self.image_patch_size, self.config)
        inputs = stock.build_multimodal_processor_inputs(
            self.processor, text=[text], images=images, mm_processor_kwargs=self.mm_processor_kwargs
        )
        return bool(len(inputs["input_ids"][0]) <= self.max_prompt_length)
