"""The loss of the reading network, on the samples that have most to teach them."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from pipsight_models.networks import Network
from pipsight_vision.neural import crops
from training.dataset import Dataset
from training.networks import Reader, fed
from training.reader_samples import samples
from training.render.scene import Floats, Rng

BATCH = 96
POOL = 224  # samples to choose a batch from: one costs a quarter as much to make and judge as to train on

_LEAST_PULL = 0.1  # or else the easy samples would never be seen
_GEOMETRY_WEIGHTS = (1, 1, 1, 2.5, 2.5)  # a lean unlike the others' gives a cocked die away


def reader_loss(network: Reader, rng: Rng, dataset: Dataset, *, judge: Network | None) -> dict[str, Tensor]:
    """The parts of the loss on a fresh batch. `judge` is an earlier export of the network, to choose the batch by."""
    batch = samples(rng, dataset, POOL if judge else BATCH)
    weights: Floats = np.ones(BATCH)
    if judge:
        chosen, weights = choose(rng, _pulls(judge, batch) + _LEAST_PULL, BATCH)
        batch = batch[chosen]
    true = {name: fed(network, batch[name]) for name in batch.dtype.names or ()}
    answer, masks = (output.float() for output in network.with_masks(true["pixels"]))
    parts = torch.stack([true["parts"] >= part for part in (1, 2, 3)], 1).float()
    misplaced = functional.smooth_l1_loss(answer[:, crops.GEOMETRY], true["geometry"], reduction="none", beta=0.05)
    return {
        **{name: (losses * fed(network, weights)).mean() for name, losses in _wrong(answer, true).items()},
        "geometry": 0.6 * (true["rendered"] * (misplaced * answer.new_tensor(_GEOMETRY_WEIGHTS)).sum(1)).mean(),
        "masks": 4 * functional.binary_cross_entropy_with_logits(masks, parts, true["rendered"][:, None, None, None]),
    }


def choose(rng: Rng, pulls: Floats, count: int) -> tuple[NDArray[np.intp], Floats]:
    """The indices of `count` samples, mostly those of great pull, and weights by which their mean stands for all.

    Unweighted, hard samples would teach a network to doubt too much. This is priority sampling (Duffield, Lund and
    Thorup, 2007).
    """
    priorities = pulls / (1 - rng.random(len(pulls)))
    order = np.argsort(-priorities)
    return order[:count], np.maximum(1, priorities[order[count]] / pulls[order[:count]]) * count / len(pulls)


def _pulls(judge: Network, batch: NDArray[np.void]) -> Floats:
    """How hard each sample's loss pulls at the judge's answer."""
    true = {name: torch.from_numpy(np.ascontiguousarray(batch[name])) for name in batch.dtype.names or ()}
    answer = torch.tensor(np.vstack([judge(part) for part in np.array_split(true["pixels"].numpy(), 14)]))
    (slopes,) = torch.autograd.grad([part.sum() for part in _wrong(answer.requires_grad_(), true).values()], answer)
    pulls: Floats = slopes.norm(dim=1).double().numpy()
    return pulls


def _wrong(answer: Tensor, true: dict[str, Tensor]) -> dict[str, Tensor]:
    """Each sample's losses for what it is taken to be."""
    view = answer[:, crops.VIEW].log_softmax(1)
    facing, upper = (
        -functional.cross_entropy(answer[:, head], true["value"], reduction="none")
        for head in (crops.FACING_VALUE, crops.UPPER_VALUE)
    )
    either = torch.logaddexp(
        view[:, : crops.SLANTED].logsumexp(1) + upper, view[:, crops.SLANTED :].logsumexp(1) + facing
    )
    # Of a real die's view, all that is known is that its top could be read.
    right_view = torch.where(
        true["rendered"] > 0, view.gather(1, true["view"][:, None])[:, 0], view[:, 1:].logsumexp(1)
    )
    bits = functional.binary_cross_entropy_with_logits
    # A die that is hidden or too low to read looks like many other things, so missing it costs less.
    cost = 1 - 0.7 * true["die"] * (1 - true["legible"])
    return {
        "die": 1.6 * bits(answer[:, crops.DIE], true["die"], cost, reduction="none"),
        "value": -true["legible"] * (0.6 * either + 0.4 * (true["facing"] * facing + true["upper"] * upper)),
        "numeral": 0.3 * true["legible"] * bits(answer[:, crops.NUMERAL], true["numeral"], reduction="none"),
        "view": -0.4 * true["die"] * right_view,
        "flaws": 2 * bits(answer[:, crops.FLAWS], true["flaws"], true["flaws_known"], reduction="none").mean(1),
    }
