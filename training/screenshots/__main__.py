"""Train the screenshot reader's networks on drawn pictures: `make train`.

Only this needs PyTorch. The shipped weights saw the fonts of Debian's fonts-dejavu, fonts-liberation,
fonts-roboto-unhinted, fonts-open-sans, fonts-cantarell, fonts-freefont-ttf and fonts-urw-base35.
"""

import argparse
import time
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from mstool.vision.lattice import Bytes
from mstool.vision.networks import LAYERS, WEIGHTS, glyph_input, survey_input
from training.screenshots.examples import glyph_examples, survey_examples
from training.screenshots.glyphs import installed_fonts

Examples = tuple[Bytes, Any]


class Network(nn.Module):
    """The network that `mstool.vision.networks` runs, with batch normalisation, which `stored` folds away."""

    def __init__(self, name: str, channels: int) -> None:
        super().__init__()
        self.name, self.layers = name, LAYERS[name]
        inputs = [channels, *(layer.channels for layer in self.layers)]
        self.convolutions = nn.ModuleList(
            nn.Conv2d(given, layer.channels, layer.kernel, layer.stride, layer.padding)
            for given, layer in zip(inputs, self.layers, strict=False)
        )
        # The first layer's input is in scale already, and normalising its large output would be slow.
        norms = (nn.BatchNorm2d(layer.channels) for layer in self.layers[1:-1])
        self.norms = nn.ModuleList([nn.Identity(), *norms])

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        planes = planes.permute(0, 3, 1, 2)
        for layer, convolution, norm in zip(self.layers, self.convolutions, self.norms, strict=False):
            out = norm(convolution(planes))
            out = functional.relu(functional.max_pool2d(out, 2) if layer.pooled else out)
            planes = planes + out if layer.residual else out
        return self.convolutions[-1](planes).permute(0, 2, 3, 1)

    def stored(self) -> dict[str, Any]:
        self.eval()
        first, *middle, last = self.convolutions
        fused = [first, *map(nn.utils.fuse_conv_bn_eval, middle, self.norms[1:]), last]
        arrays = {}
        for index, convolution in enumerate(fused):
            arrays[f"{self.name}{index}.kernel"] = convolution.weight.permute(2, 3, 1, 0)
            arrays[f"{self.name}{index}.bias"] = convolution.bias
        return {name: array.detach().half().contiguous().numpy() for name, array in arrays.items()}


def drawn(draw: Callable[[Random], list[Examples]], skins: int, seed: int = 0) -> Examples:
    rng = Random(seed)
    pictures, answers = zip(*(example for _ in range(skins) for example in draw(rng)), strict=True)
    return np.stack(pictures), np.stack(answers)


def glyph_loss(network: Network, crops: Bytes, answers: Any, rng: Random) -> torch.Tensor:
    crops = crops[..., rng.sample(range(3), 3)] if rng.random() < 0.5 else crops
    planes = glyph_input(np.ascontiguousarray(crops)) * rng.choice([1, 1, 1, -1])
    scores = network(torch.from_numpy(planes))[:, 0, 0]
    glyphs, obstructed = torch.from_numpy(answers).T
    known = ~obstructed.isnan()
    misnamed = functional.cross_entropy(scores[:, :-1], glyphs.long(), label_smoothing=0.003)
    return misnamed + functional.binary_cross_entropy_with_logits(scores[known, -1], obstructed[known])


def survey_loss(network: Network, pictures: Bytes, answers: Any, rng: Random) -> torch.Tensor:
    pictures = pictures[..., [*rng.sample(range(3), 3), 3]]
    if rng.random() < 0.3:
        pictures, answers = pictures.swapaxes(1, 2), answers.swapaxes(1, 2)[..., [0, 1, 2, 3, 5, 4]]
    scores = network(torch.from_numpy(survey_input(pictures)))
    wanted = torch.from_numpy(np.ascontiguousarray(answers))
    known, wanted = ~wanted.isnan(), wanted.nan_to_num()
    verdicts = functional.binary_cross_entropy_with_logits(scores[..., :4], wanted[..., :4], reduction="none")
    errors = torch.cat([verdicts, (scores[..., 4:] - wanted[..., 4:]).abs()], dim=3) * known
    means = errors.sum((0, 1, 2)) / known.sum((0, 1, 2)).clamp(min=1)
    return means @ torch.tensor([2, 1.5, 1, 0.5, 1.5, 1.5])


def fit(network: Network, examples: Examples, steps: int, rate: float = 0.006) -> None:
    loss_of, batch = (glyph_loss, 128) if network.name == "glyph" else (survey_loss, 16)
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.1)
    rng, (pictures, answers), recent = Random(steps), examples, 0.0
    for step in range(1, steps + 1):
        chosen = rng.sample(range(len(pictures)), batch)
        loss = loss_of(network, pictures[chosen], answers[chosen], rng)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        recent += loss.item() / 500
        if step % 500 == 0:
            print(f"{network.name}, step {step}: loss {recent:.3f}, {time.process_time():.0f} s", flush=True)
            recent = 0.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", type=float, default=1, help="scales the pictures drawn and the steps")
    effort = parser.parse_args().effort
    if not installed_fonts():
        parser.error("none of the fonts is installed; see --help")
    torch.manual_seed(0)
    torch.set_num_threads(1)  # sums are then made in one order, so that a run can be repeated
    torch.set_flush_denormal(True)  # tiny numbers are many times slower
    arrays = {}
    for network, draw, skins, steps in (
        (Network("glyph", 3), glyph_examples, 8500, 11000),
        (Network("survey", 6), survey_examples, 11000, 10000),
    ):
        fit(network, drawn(draw, round(skins * effort)), round(steps * effort))
        arrays |= network.stored()
        np.savez_compressed(WEIGHTS, **arrays)


if __name__ == "__main__":
    main()
