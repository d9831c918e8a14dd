"""One network's training loop and checkpoint."""

import copy
import logging
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from pipsight_vision.reading import Frame
from training.dataset import Dataset
from training.from_onnx import load_onnx
from training.muon import Muon
from training.networks import Finder, Reader
from training.render.scene import Rng

Net = TypeVar("Net", bound=Finder | Reader)

RATE = 0.02  # Muon's; first layers, heads and norms take AdamW at a share of it
ADAM_SHARE = 0.15
WARM_UP = 100
SAVE_EVERY = 300

log = logging.getLogger(__name__)


class Trainer(Generic[Net]):
    """A network, its optimisers and the running average of its weights, which is what gets exported."""

    def __init__(self, network: Net, loss: Callable[[Net, Rng, Dataset], dict[str, Tensor]], path: Path, seed: int):
        self.network, self.loss, self.path, self.seed, self.step = network, loss, path, seed, 0
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        network.to(self.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.average = copy.deepcopy(network).eval()
        named = dict(network.named_parameters())
        self.inner = [named.pop(n) for n in list(named) if named[n].ndim == 4 and not n.startswith(("stem", "head"))]
        # Muon wants matrices, so it is given views of the kernels.
        self.matrices = [_as_matrix(kernel.detach()) for kernel in self.inner]
        self.optimisers: tuple[torch.optim.Optimizer, ...] = (
            Muon(self.matrices, RATE, weight_decay=0.02),
            torch.optim.AdamW(named.values(), RATE * ADAM_SHARE, weight_decay=0.01, fused=True),
        )
        if path.exists():
            self._load()

    def start_from(self, weights: Path, batch: Frame) -> None:
        """Take exported weights. `batch` is a sample of what the network will see."""
        load_onnx(self.network, weights, batch)
        self.average.load_state_dict(self.network.state_dict())

    def train(self, dataset: Dataset, start: int, stop: int, rates: tuple[float, float], *, bfloat16: bool) -> None:
        """Take the steps up to `stop` that are still missing, at a rate that runs from one share of RATE to another."""
        self.network.train()
        totals: Counter[str] = Counter()
        began = time.process_time()
        while self.step < stop:
            share = float(np.interp(self.step, (start, stop), rates)) * min(1, (self.step + 1) / WARM_UP)
            for optimiser, rate in zip(self.optimisers, (RATE, RATE * ADAM_SHARE), strict=True):
                optimiser.param_groups[0]["lr"] = rate * share
            totals.update(self._step(dataset, bfloat16))
            if self.step % SAVE_EVERY == 0 or self.step == stop:
                self._save()
                steps = totals.pop("steps")
                losses = " ".join(f"{name} {total / steps:.4f}" for name, total in totals.items())
                log.info("%s step %d: %s (%.0f s)", self.path.stem, self.step, losses, time.process_time() - began)
                totals.clear()

    def _step(self, dataset: Dataset, bfloat16: bool) -> dict[str, float]:
        # Each step has a seed of its own, so that a resumed run sees the same samples.
        rng = np.random.default_rng([self.seed, self.step])
        with torch.autocast(self.device, torch.bfloat16, enabled=bfloat16):
            losses = self.loss(self.network, rng, dataset)
        self.network.zero_grad()
        torch.autograd.backward(list(losses.values()))
        for kernel, matrix in zip(self.inner, self.matrices, strict=True):
            assert kernel.grad is not None
            matrix.grad = _as_matrix(kernel.grad)
        with torch.autocast(self.device, torch.bfloat16, enabled=bfloat16):  # for Muon's matrix products
            for optimiser in self.optimisers:
                optimiser.step()
        self.step += 1
        if self.step % 4 == 0:
            for mean, now in zip(self.average.state_dict().values(), self.network.state_dict().values(), strict=True):
                if mean.is_floating_point():
                    mean.lerp_(now, max(0.012, min(1, 40 / self.step)))
        return {"steps": 1, **{name: loss.item() for name, loss in losses.items()}}

    def _parts(self) -> tuple[nn.Module | torch.optim.Optimizer, ...]:
        return self.network, self.average, *self.optimisers

    def _save(self) -> None:
        parts = [part.state_dict() for part in self._parts()]
        torch.save({"step": self.step, "seed": self.seed, "parts": parts}, self.path.with_suffix(".part"))
        self.path.with_suffix(".part").replace(self.path)

    def _load(self) -> None:
        saved = torch.load(self.path, self.device)
        if saved["seed"] != self.seed:
            raise SystemExit(f"{self.path} was trained with --seed {saved['seed']}. Use that, or another folder.")
        self.step = saved["step"]
        for part, state in zip(self._parts(), saved["parts"], strict=True):
            part.load_state_dict(state)


def _as_matrix(kernel: Tensor) -> Tensor:
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)
