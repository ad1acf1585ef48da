"""Keeps a curriculum in step with a GRPO trainer: across its processes, and with its checkpoints."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, TypeVar

from trace_tasks_core.errors import OptionError

from ..curriculum import Curriculum
from .trl_dealer import Dealer
from .trl_logs import Rollout

T = TypeVar("T")

_SAVED_AS = "trace_tasks_curriculum"
"""In `trainer_state.json`. As an `ExportableState`, the trainer would rebuild the callback, apart from its stream."""


class LiveRun:
    """A `TrainerCallback` in all but its base class, which would import transformers.

    Every process must read the same rows, so each has a `dealer`. The first process alone updates the curriculum, and
    sends its state to the others after each round. They need no shared disk.
    """

    def __init__(self, course: Curriculum) -> None:
        self.dealer = Dealer(course)
        self._course = course
        self._course_as_left: Mapping[str, Any] = {}
        self._settings: Any = None
        self._model: Any = None

    def __getattr__(self, name: str) -> Callable[..., None]:
        if not name.startswith("on_"):
            raise AttributeError(name)
        return lambda *arguments, **named: None

    def on_init_end(self, args: Any, state: Any, control: Any, *, model: Any, **others: Any) -> None:
        """Refuse settings that would defeat the curriculum."""
        _check_settings(args)
        args.ignore_data_skip = True  # the checkpoint holds the position, so no batch has to be drawn and dropped
        self._settings, self._model = args, model

    def on_train_begin(self, args: Any, state: Any, control: Any, *, model: Any, **others: Any) -> None:
        """Start every process from one state: the checkpoint's, or else the curriculum's own."""
        self.on_init_end(args, state, control, model=model)
        self._course_as_left, owed = self._course.state_dict(), []
        if state.global_step:
            saved = _saved(state)
            self.dealer.mirror.load_state_dict(saved["state"])  # so that every process refuses another curriculum
            owed = saved["untrained"]
            if self._leads:
                self._course.load_state_dict(saved["state"])
        self.dealer.start(self._shared_state(), owed)

    def on_step_end(self, args: Any, state: Any, control: Any, **others: Any) -> None:
        """Put the curriculum where the trainer's next checkpoint will hold it."""
        state.stateful_callbacks[_SAVED_AS] = {
            "state": self.dealer.mirror.state_dict(),
            "untrained": self.dealer.untrained(),
        }

    def report(self, own: Sequence[Rollout]) -> list[Rollout]:
        """Learn from a round, unless it is an evaluation's. Each process gives its `own` rollouts, and gets all."""
        if self._settings is None:
            raise OptionError(
                "The trainer lacks the callback of this live_grpo call; give it all three results, as in "
                "GRPOTrainer(model, args=settings, **live_grpo(course, callbacks=[your_own]))."
            )
        rollouts = self._gathered(own)
        if self._model.training:
            ids = [rollout.id for rollout in rollouts]
            _check_groups(ids, self._settings.num_generations)
            self.dealer.mark_trained(ids)
            if self._leads:
                self._course.advance_to(self.dealer.mirror.state_dict()["position"])
                self._course.update(ids, [rollout.correct for rollout in rollouts])
            self.dealer.mirror.load_state_dict(self._shared_state())
        return rollouts

    @property
    def _leads(self) -> bool:
        return bool(self._settings.process_index == 0)

    def _shared_state(self) -> Mapping[str, Any]:
        """The state of the first process's curriculum, which this process's is brought up to."""
        (state,) = self._gathered([self._course.state_dict()] if self._leads else [])
        # A folder that has changed by itself is one that the first process, or another, writes to.
        if not self._leads and (self._course.folder is None or self._course.state_dict() == self._course_as_left):
            self._course.load_state_dict(state)
            self._course_as_left = state
        return state

    def _gathered(self, own: Sequence[T]) -> list[T]:
        """What all processes give, in the order of their ranks."""
        if self._settings.world_size == 1:
            return list(own)
        return list(import_module("accelerate.utils").gather_object(list(own)))


def _check_settings(settings: Any) -> None:
    if settings.remove_unused_columns:
        raise OptionError("remove_unused_columns=True drops the columns that the reward reads; set it to False.")
    if settings.dataloader_num_workers:
        raise OptionError(
            "A loader's workers would deal rows that the reward never hears of; set dataloader_num_workers=0."
        )
    if settings.world_size > 1 and settings.accelerator_config.split_batches:
        raise OptionError(
            "split_batches=True cuts GRPO's rounds apart, so that rows are repeated or lost; "
            "set it to False in accelerator_config."
        )


def _saved(state: Any) -> Mapping[str, Any]:
    if _SAVED_AS not in state.stateful_callbacks:
        raise OptionError(
            f"The checkpoint of step {state.global_step:,} holds no curriculum: live_grpo had no part in that run. To "
            "start from its weights, give its folder as the model, and call trainer.train() without resuming."
        )
    saved: Mapping[str, Any] = state.stateful_callbacks[_SAVED_AS]
    return saved


def _check_groups(ids: Sequence[str], size: int) -> None:
    for start in range(0, len(ids), size):
        first, *others = dict.fromkeys(ids[start : start + size])
        if others:
            raise OptionError(
                f"GRPO would rank replies to {first} and to {others[0]} as one group. Every process must read the same "
                "rows, so train on live_grpo's train_dataset without sharding or splitting it."
            )
