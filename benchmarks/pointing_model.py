"""The model that teaching.py trains: a pretrained ResNet-18 that points at what a question is about, then reads it.

The finder sees the whole picture, shrunk, and the question's words; it learns to point at the annotation's middle.
The reader sees a close-up of the finder's point; it learns the answer. To answer, they need only picture and prompt.
"""

import copy
import math
import re
import zlib
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

import numpy as np
from PIL import Image

# By name, so that the types can be checked where these are not installed.
timm = import_module("timm")
torch = import_module("torch")
nn = torch.nn

BACKBONE = "hf_hub:timm/resnet18.a1_in1k"
_OVERVIEW_SIDE = 224
_CELLS = _OVERVIEW_SIDE // 8  # along a side of the map that the ResNet's second stage gives
_STAGE_2_CHANNELS = 128
_STAGE_3_CHANNELS = 256
_FINDER_CHANNELS = 64
_FINDER_DILATIONS = (1, 2, 1)
_WORD_BUCKETS = 4096
_CLOSE_UP_REACH = 80  # pixels of the picture on each side of the point
_CLOSE_UP_SIDE = 80
_CLOSE_UP_CELLS = 3
_JITTER = 8.0  # pixels
_NEAR = 60  # pixels from the annotation's middle
_FINDER_RATE = 4e-3
_WORD_RATE = 1e-2
_READER_RATE = 1e-3
_WARM_UP_SHARE = 0.1

Point = tuple[float, float]


class PointingModel:
    def __init__(self, answers: Sequence[str], steps: int, seed: int) -> None:
        # One thread adds floats in one order, so the figures do not depend on the number of cores.
        torch.set_num_threads(1)
        torch.manual_seed(seed)
        self._random = np.random.default_rng(seed)
        self._answers = list(answers)

        resnet = timm.create_model(BACKBONE, pretrained=True)
        self._mean = torch.tensor(resnet.pretrained_cfg["mean"]).view(3, 1, 1)
        self._std = torch.tensor(resnet.pretrained_cfg["std"]).view(3, 1, 1)
        early = nn.Sequential(resnet.conv1, resnet.bn1, resnet.act1, resnet.maxpool, resnet.layer1, resnet.layer2)
        early.to(memory_format=torch.channels_last)
        self._frozen = copy.deepcopy(early).eval().requires_grad_(False)
        self._reader = nn.Sequential(early, resnet.layer3.to(memory_format=torch.channels_last))

        self._entry = _convolution(_STAGE_2_CHANNELS, size=1)
        self._blocks = nn.ModuleList(_convolution(_FINDER_CHANNELS, size=3, dilation=gap) for gap in _FINDER_DILATIONS)
        self._words = nn.EmbeddingBag(_WORD_BUCKETS, len(self._blocks) * 2 * _FINDER_CHANNELS, mode="sum")
        nn.init.zeros_(self._words.weight)
        self._heat = nn.Conv2d(_FINDER_CHANNELS, 1, 1)
        self._choice = nn.Sequential(
            nn.AdaptiveAvgPool2d(_CLOSE_UP_CELLS),
            nn.Flatten(),
            nn.Linear(_STAGE_3_CHANNELS * _CLOSE_UP_CELLS**2, len(answers)),
        )

        finder = nn.ModuleList([self._entry, self._blocks, self._heat])
        reader = nn.ModuleList([self._reader, self._choice])
        self._trained = nn.ModuleList([finder, self._words, reader])
        rates = (_FINDER_RATE, _WORD_RATE, _READER_RATE)
        groups = [{"params": part.parameters(), "lr": rate} for part, rate in zip(self._trained, rates, strict=True)]
        self._optimizer = torch.optim.AdamW(groups, fused=True)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(self._optimizer, lambda step: _rate_share(step, steps))

    def learn(self, rows: Sequence[Mapping[str, Any]]) -> None:
        """One step of gradient descent on the rows' annotations and answers."""
        self._trained.train()
        pictures = [row["image"].convert("RGB") for row in rows]
        points = [_middle(row["annotation_gt"]) for row in rows]

        heat = self._find(pictures, [row["prompt"] for row in rows])
        wanted = torch.stack([_heat_around(point, picture) for point, picture in zip(points, pictures, strict=True)])
        finding_loss = nn.functional.cross_entropy(heat.flatten(1), wanted.flatten(1))

        nearby = list(map(self._practice_point, heat.detach(), pictures, points))
        answers = torch.tensor([self._answers.index(row["answer_gt"]["value"]) for row in rows])
        reading_loss = nn.functional.cross_entropy(self._read(pictures, nearby), answers)

        self._optimizer.zero_grad()
        (finding_loss + reading_loss).backward()
        self._optimizer.step()
        self._schedule.step()

    def answer(self, picture: Image.Image, prompt: str) -> str:
        self._trained.eval()
        picture = picture.convert("RGB")
        with torch.no_grad():
            (heat,) = self._find([picture], [prompt])
            (scores,) = self._read([picture], [_peak(heat, picture)])
        return self._answers[int(scores.argmax())]

    def _practice_point(self, heat: Any, picture: Image.Image, middle: Point) -> Point:
        """Where the reader looks in training: the finder's point, unless that is on the wrong thing."""
        found = _peak(heat, picture)
        x, y = self._random.normal(found if math.dist(found, middle) < _NEAR else middle, _JITTER)
        return x, y

    def _find(self, pictures: Sequence[Image.Image], prompts: Sequence[str]) -> Any:
        """A logit for each cell of each picture. The words scale and shift every block's channels (FiLM)."""
        overviews = [picture.resize((_OVERVIEW_SIDE, _OVERVIEW_SIDE), Image.Resampling.BOX) for picture in pictures]
        features = self._entry(self._frozen(self._tensor(overviews))).relu()
        questions = torch.cat([self._words(_word_buckets(prompt)) for prompt in prompts])
        questions = questions.view(len(prompts), len(self._blocks), 2, _FINDER_CHANNELS, 1, 1)
        for block, question in zip(self._blocks, questions.unbind(1), strict=True):
            scale, shift = question.unbind(1)
            features = features + (block(features) * (1 + scale) + shift).relu()
        return self._heat(features).squeeze(1)

    def _read(self, pictures: Sequence[Image.Image], points: Sequence[Point]) -> Any:
        """A logit for each answer."""
        close_ups = [_close_up(picture, point) for picture, point in zip(pictures, points, strict=True)]
        return self._choice(self._reader(self._tensor(close_ups)))

    def _tensor(self, pictures: Sequence[Image.Image]) -> Any:
        pixels = torch.from_numpy(np.stack([np.asarray(picture) for picture in pictures])).permute(0, 3, 1, 2)
        return (pixels / 255 - self._mean) / self._std


def _rate_share(step: int, steps: int) -> float:
    """A straight rise to 1, and a straight fall to 0."""
    rising = (step + 1) / (steps * _WARM_UP_SHARE)
    falling = 1 - step / steps
    return min(rising, falling)


def _convolution(channels_in: int, size: int, dilation: int = 1) -> Any:
    layer = nn.Conv2d(channels_in, _FINDER_CHANNELS, size, padding="same", dilation=dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(_FINDER_CHANNELS))


def _word_buckets(prompt: str) -> Any:
    question = prompt.split("\n\n")[0]  # the rest is about the reply's format
    words = sorted(set(re.findall(r"\w+", question.lower())))
    return torch.tensor([[zlib.crc32(word.encode()) % _WORD_BUCKETS for word in words]])


def _middle(annotation: Mapping[str, Any]) -> Point:
    corners = np.reshape([item["coords"] for item in annotation["items"]], (-1, 2))
    x, y = corners.mean(axis=0)
    return x, y


def _heat_around(point: Point, picture: Image.Image) -> Any:
    """Probabilities on the four cells around a point, whose mean is that point."""
    middles = torch.arange(_CELLS) + 0.5
    across = (1 - (middles - point[0] / picture.width * _CELLS).abs()).relu()
    down = (1 - (middles - point[1] / picture.height * _CELLS).abs()).relu()
    return torch.outer(down, across)


def _peak(heat: Any, picture: Image.Image) -> Point:
    """The mean position of the hottest cell and its neighbours."""
    middles = torch.arange(_CELLS) + 0.5
    row, column = divmod(int(heat.argmax()), _CELLS)
    rows, columns = slice(max(row - 1, 0), row + 2), slice(max(column - 1, 0), column + 2)
    weights = (heat[rows, columns] - heat.max()).exp()
    weights /= weights.sum()
    across = float(weights.sum(0) @ middles[columns])
    down = float(weights.sum(1) @ middles[rows])
    return across / _CELLS * picture.width, down / _CELLS * picture.height


def _close_up(picture: Image.Image, point: Point) -> Image.Image:
    x, y = round(point[0]), round(point[1])
    box = (x - _CLOSE_UP_REACH, y - _CLOSE_UP_REACH, x + _CLOSE_UP_REACH, y + _CLOSE_UP_REACH)
    return picture.crop(box).resize((_CLOSE_UP_SIDE, _CLOSE_UP_SIDE), Image.Resampling.BOX)
