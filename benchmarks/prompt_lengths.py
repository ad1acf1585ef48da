"""Prompt lengths in tokens, picture included. Run: python benchmarks/prompt_lengths.py [--rows N] [MODEL ...]

It needs transformers and torchvision. A MODEL is a Hub name or a folder with a processor. With none, it counts for
Qwen2.5-VL and Qwen3-VL with processors that it puts together itself, which also needs `pip install dashscope tiktoken`.
"""

import argparse
from collections import defaultdict
from importlib import import_module
from importlib.metadata import distribution
from statistics import median
from typing import Any

from trace_tasks_core.plan import Plan
from trace_tasks_tools.flags import parse_flag

_LIMITS = (512, 1024, 1536, 2048, 3072, 4096)
_SPECIAL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>", "<|vision_start|>", "<|vision_end|>", "<|image_pad|>"]
_TURNS = (
    "{% for turn in messages %}<|im_start|>{{ turn.role }}\n"
    "{% if turn.content is string %}{{ turn.content }}{% else %}{% for part in turn.content %}"
    "{{ part.text if part.type == 'text' else '<|vision_start|><|image_pad|><|vision_end|>' }}"
    "{% endfor %}{% endif %}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
# Each family's patch size in pixels, and the system turn that its chat template adds.
_FAMILIES = {"Qwen2.5-VL": (14, "<|im_start|>system\nYou are a helpful assistant.<|im_end|>\n"), "Qwen3-VL": (16, "")}
_MOST_PICTURE_TOKENS = 16384


def qwen_processor(family: str) -> Any:
    """The processor classes of transformers, with the Qwen vocabulary that its makers ship in `dashscope`."""
    transformers = import_module("transformers")
    patch, system_turn = _FAMILIES[family]
    vocabulary = distribution("dashscope").locate_file("dashscope/resources/qwen.tiktoken")
    converter = import_module("transformers.convert_slow_tokenizer").TikTokenConverter(str(vocabulary))
    tokens, merges = converter.extract_vocab_merges_from_model(str(vocabulary))
    tokenizer = transformers.Qwen2Tokenizer(vocab=tokens, merges=merges, eos_token="<|im_end|>")
    tokenizer.add_tokens([*_SPECIAL, "<|video_pad|>"], special_tokens=True)
    tokenizer.chat_template = system_turn + _TURNS
    pictures = transformers.Qwen2VLImageProcessor(patch_size=patch, max_pixels=_MOST_PICTURE_TOKENS * (2 * patch) ** 2)
    videos = transformers.Qwen2VLVideoProcessor()
    return transformers.Qwen2_5_VLProcessor(pictures, tokenizer, videos, chat_template=tokenizer.chat_template)


def prompt_length(processor: Any, row: Any) -> int:
    """The tokens that a model reads before it replies to a row."""
    turn = {"role": "user", "content": [{"type": "image"}, {"type": "text", "text": row["prompt"]}]}
    text = processor.apply_chat_template([turn], add_generation_prompt=True, tokenize=False)
    # This gives the count that preparing the picture would, without the work. The text holds one token in its place.
    (picture,) = processor._get_num_multimodal_tokens(image_sizes=[(row["height"], row["width"])]).num_image_tokens
    return int(len(processor.tokenizer.encode(text, add_special_tokens=False)) - 1 + picture)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL")
    parser.add_argument("--rows", type=int, default=6400, help="rows of the config `all` (default 6400)")
    parser.add_argument("--level", default="1-5", help="default 1-5")
    args = parser.parse_args()
    load = import_module("transformers").AutoProcessor.from_pretrained if args.models else qwen_processor
    processors = {name: load(name) for name in args.models or _FAMILIES}
    plan = Plan("all", num_examples={"train": args.rows}, level=parse_flag("level", args.level))
    lengths: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for index in plan.indices("train"):
        row = plan.row("train", index, encoded=False)
        for name, processor in processors.items():
            lengths[name].append((prompt_length(processor, row), row["task_id"]))
    for name, rows in lengths.items():
        longest, task_id = max(rows)
        print(
            f"{name}: shortest {min(rows)[0]}, median {median(n for n, _ in rows):.0f}, longest {longest} ({task_id})"
        )
        for limit in _LIMITS:
            over = [task_id for length, task_id in rows if length > limit]
            print(f"  over {limit}: {len(over) / len(rows):.1%} of rows, in {len(set(over))} tasks")


if __name__ == "__main__":
    main()
