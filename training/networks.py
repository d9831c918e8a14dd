"""The designs of the finder and of the reader. Both take uint8 BGR pictures, batch × height × width × 3."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from pipsight_vision.neural.crops import ANSWERS, CROP

MASK = CROP // 2  # side of the body, top and pip masks, which only training asks for


def fed(network: nn.Module, array: NDArray[np.generic]) -> Tensor:
    """The array, on the processor or graphics card that the network is on."""
    return torch.from_numpy(np.ascontiguousarray(array)).to(next(network.parameters()).device)


def _layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, size, stride, (size - stride + 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int, depth: int = 2) -> None:
        super().__init__()
        self.layers = nn.Sequential(*(_layer(width, width) for _ in range(depth)))

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.layers(features)
        return features + change


class Finder(nn.Module):
    """For each 8 × 8 cell: is a cube centred here, exactly where, and how large."""

    GREY, SPREAD = 128, 64

    def __init__(self) -> None:
        super().__init__()
        self.stem = _layer(3, 32, stride=4, size=6)
        self.fine = nn.Sequential(_layer(32, 48, stride=2), _Residual(48, depth=1))
        self.coarse = nn.Sequential(_layer(48, 64, stride=2), _Residual(64), _layer(64, 48, size=1))
        self.merge = _layer(48, 32)
        self.head = nn.Conv2d(32, 4, 1)
        assert self.head.bias is not None
        nn.init.constant_(self.head.bias[:1], -4)  # most cells are empty

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(self.stem((pictures.float().permute(0, 3, 1, 2) - self.GREY) / self.SPREAD))
        answer: Tensor = self.head(self.merge(fine + functional.interpolate(self.coarse(fine), scale_factor=2)))
        return answer


class Reader(nn.Module):
    """Everything about the cube in the middle of a crop; `crops` lays the answer out."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = _layer(3, 32, stride=2, size=5)
        self.fine = nn.Sequential(_layer(32, 64, stride=2), _Residual(64))
        self.coarse = nn.Sequential(_layer(64, 96, stride=2), _Residual(96))
        self.whole = nn.Sequential(_layer(96, 128, stride=2), nn.Conv2d(128, 192, 4, bias=False))
        self.head = nn.Sequential(nn.BatchNorm2d(192), nn.ReLU(), nn.Flatten(), nn.Linear(192, ANSWERS))
        self.head_fine_masks, self.head_coarse_masks = nn.Conv2d(64, 3 * 4, 1), nn.Conv2d(96, 3 * 16, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        answer: Tensor = self.head(self.whole(self._features(pictures)[1]))
        return answer

    def with_masks(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """Having to paint the top and its pips teaches the early layers far sooner than the value alone."""
        fine, coarse = self._features(pictures)
        masks = functional.pixel_shuffle(self.head_fine_masks(fine), 2)
        masks = masks + functional.pixel_shuffle(self.head_coarse_masks(coarse), 4)
        return self.head(self.whole(coarse)), masks

    def _features(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        pixels = pictures.float().permute(0, 3, 1, 2)
        # Contrast is set by the die itself, so that a dark die on a bright table keeps its pips.
        middle = pixels[:, :, CROP // 4 : -CROP // 4, CROP // 4 : -CROP // 4]
        mean = middle.mean((2, 3), keepdim=True)
        spread = (middle - mean).abs().mean((1, 2, 3), keepdim=True) + 3
        fine = self.fine(self.stem(torch.clamp((pixels - mean) / spread, -6, 6)))
        return fine, self.coarse(fine)
