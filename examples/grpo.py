"""Trains a vision-language model with GRPO on an adaptive curriculum, and prints its accuracy before and after.

On one GPU:  python examples/grpo.py MODEL
On several:  accelerate launch --multi_gpu examples/grpo.py MODEL
"""

import argparse
from typing import Any

from accelerate.utils import gather_object
from trl import GRPOConfig, GRPOTrainer

import trace_tasks_dataset as tt
from trace_tasks_tools.adapters.trl import live_grpo
from trace_tasks_tools.adapters.trl_endings import Endings
from trace_tasks_tools.evaluate import Reply

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("model", help="a name on the Hub, or a folder")
parser.add_argument("--config", default="all", help="the tasks to train on")
parser.add_argument("--held-out", nargs="+", default=["charts__pie", "games__chess"], help="scenes never trained on")
parser.add_argument("--steps", type=int, default=500)
parser.add_argument("--questions", type=int, default=8, help="for each step and process, with 8 replies to each")
parser.add_argument("--rows", type=int, default=500, help="in each of the two tests")
parser.add_argument("--max-tokens", type=int, default=1024, help="of a reply")
parser.add_argument("--max-pixels", type=int, help="scale larger pictures down, which may leave small text illegible")
parser.add_argument("--reply-format", default="json")
parser.add_argument("--strict", action="store_true", help="pay only for that format, which the model must know")
parser.add_argument("--out", default="grpo", help="the folder for checkpoints and the trained model")
parser.add_argument("--resume", action="store_true", help="from the newest checkpoint there")
parser.add_argument("--cpu", action="store_true")
flags = parser.parse_args()

# Coordinates from 0 to 1000 stay true when the model's processor resizes a picture.
shown = {"coords": "norm1000", "reply_format": flags.reply_format, "max_pixels": flags.max_pixels}
course = tt.Curriculum(flags.config, exclude=flags.held_out, **shown)
tests: dict[str, dict[str, Any]] = {
    "held-out questions": {"name": flags.config, "exclude": flags.held_out, "num_examples": flags.rows, **shown},
    "held-out scenes": {"name": "all", "tasks": flags.held_out, "num_examples": flags.rows, **shown},
}
settings = GRPOConfig(
    flags.out,
    max_steps=flags.steps,
    num_generations=8,
    per_device_train_batch_size=2,
    gradient_accumulation_steps=4 * flags.questions,
    max_completion_length=flags.max_tokens,
    save_steps=50,
    save_total_limit=2,
    use_cpu=flags.cpu,
    bf16=not flags.cpu,
)
trainer = GRPOTrainer(flags.model, args=settings, **live_grpo(course, strict=flags.strict, format_weight=0.1))


def replies_to(rows: list[Any]) -> list[tuple[str, Reply]]:
    """Each row's id, with the model's greedy reply."""
    processor, model, endings = trainer.processing_class, trainer.model.eval(), Endings.of(trainer)
    parts = ([{"type": "image", "image": row["image"]}, {"type": "text", "text": row["prompt"]}] for row in rows)
    chats = [[{"role": "user", "content": content}] for content in parts]
    as_tensors = {"tokenize": True, "return_dict": True, "return_tensors": "pt", "processor_kwargs": {"padding": True}}
    inputs = processor.apply_chat_template(chats, add_generation_prompt=True, **as_tensors)
    tokens = model.generate(**inputs.to(model.device), do_sample=False, max_new_tokens=flags.max_tokens, use_cache=True)
    return [
        (row["id"], Reply(processor.decode(new, skip_special_tokens=True), bool(endings and endings.is_cut(new))))
        for row, new in zip(rows, tokens[:, inputs["input_ids"].shape[1] :], strict=True)
    ]


def accuracy(test: dict[str, Any], batch: int = 16) -> str:
    """An answer counts in any format, so that learning the format alone gains little."""
    own = tt.rows(split="test", **test)[settings.process_index :: settings.world_size]
    pairs = [pair for start in range(0, len(own), batch) for pair in replies_to(list(own[start : start + batch]))]
    replies = dict(gather_object(pairs))
    share = tt.evaluate(lambda row: replies[row["id"]], **test, progress=False)["overall"]["accuracy"]
    return f"{share['mean']:.1%} ({share['low']:.1%} to {share['high']:.1%})"


before = {name: accuracy(test) for name, test in tests.items()}
trainer.train(resume_from_checkpoint=flags.resume)
trainer.save_model()
after = {name: accuracy(test) for name, test in tests.items()}

trainer.accelerator.print(f"\n{'accuracy (95% interval)':26}{'rows':>6}  {'before':27}after")
for name in tests:
    trainer.accelerator.print(f"{name:26}{flags.rows:6}  {before[name]:27}{after[name]}")
