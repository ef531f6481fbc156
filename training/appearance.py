"""Trains the appearance network. Only this needs PyTorch; gazectl runs the result by itself."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from gazectl.vision.eye import patch
from gazectl.vision.eye.appearance import APERTURE_UNIT, IRIS_UNIT_PX, AppearanceNet, Layer, input_of
from gazectl.vision.eye.examples import LabelledEye, varied
from gazectl.vision.face import Array
from training.hardships import filmed, not_an_eye, webcam_example

SHAPES = [(1, 16, (4, 4)), (16, 32, (3, 3)), (32, 48, (3, 3)), (48, 64, (3, 5))]
"""Inputs, outputs and kernel of each hidden layer."""
EXAMPLES, EPOCHS, BATCH = 160_000, 8, 128


def train(
    portraits: Sequence[LabelledEye], drawn: Sequence[LabelledEye], covered: Sequence[LabelledEye]
) -> AppearanceNet:
    random = np.random.default_rng(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    inputs, truths = torch.empty(EXAMPLES, 32, 48, 1), torch.empty(EXAMPLES, 4)
    for index in range(EXAMPLES):
        picture, truth = _example(portraits, drawn, covered, random)
        inputs[index], truths[index] = torch.from_numpy(input_of(patch.Patch.of(picture).detail)), torch.tensor(truth)
    hidden = [(nn.Conv2d(a, b, kernel, 2, bias=False), nn.BatchNorm2d(b), nn.ReLU()) for a, b, kernel in SHAPES]
    last = nn.Conv2d(SHAPES[-1][1], 4, 1)
    network = nn.Sequential(*(part for layer in hidden for part in layer), last, nn.Flatten())
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=EPOCHS * (EXAMPLES // BATCH))
    for epoch in range(EPOCHS):
        losses = []
        for batch in torch.randperm(EXAMPLES).split(BATCH)[: EXAMPLES // BATCH]:
            loss = _loss(network(inputs[batch].permute(0, 3, 1, 2)), truths[batch])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"appearance network, pass {epoch + 1} of {EPOCHS}: loss {np.mean(losses):.3f}", flush=True)
    network.eval()
    fused = [nn.utils.fuse_conv_bn_eval(convolution, norm) for convolution, norm, _ in hidden]
    return AppearanceNet(
        tuple(
            Layer(layer.weight.detach().permute(0, 2, 3, 1).contiguous().numpy(), layer.bias.detach().numpy())
            for layer in (*fused, last)
        )
    )


def _example(
    portraits: Sequence[LabelledEye],
    drawn: Sequence[LabelledEye],
    covered: Sequence[LabelledEye],
    random: np.random.Generator,
) -> tuple[Array, list[float]]:
    kind, portrait = random.random(), portraits[random.integers(len(portraits))]
    if kind < 0.02:
        return filmed(varied(covered[random.integers(len(covered))], random, 2).patch.colour, random), [0, 0, 0, 0]
    if kind < 0.14:
        return not_an_eye(portrait, random), [0, 0, 0, 0]
    if kind < 0.2:
        example = varied(drawn[random.integers(len(drawn))], random, 1.4)
        picture = filmed(example.patch.colour, random) if random.random() < 0.5 else example.patch.colour
    else:
        closing = [0.0, random.uniform(0.1, 1), 1.0][random.choice(3, p=(0.45, 0.25, 0.3))]
        # The networks place a shut eye less well than an open one.
        example = webcam_example(portrait, random, closing, jitter=1.4 + closing)
        picture = example.patch.colour
    iris = (example.iris - patch.CENTRE) / IRIS_UNIT_PX
    return picture, [1, patch.aperture_of(example.contour) / APERTURE_UNIT, *iris]


def _loss(outputs: torch.Tensor, truths: torch.Tensor) -> torch.Tensor:
    is_eye, shows_iris = truths[:, 0], (truths[:, 1] / 1.5).clamp(0, 1) ** 2
    errors = functional.smooth_l1_loss(outputs[:, 1:], truths[:, 1:], reduction="none", beta=0.2)
    visibility = functional.binary_cross_entropy_with_logits(outputs[:, 0], is_eye)
    return visibility + (is_eye * errors[:, 0]).mean() + (shows_iris * errors[:, 1:].sum(1)).mean()
