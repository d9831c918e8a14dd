"""Turns exported weights back into a network that can be trained further."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from pipsight_vision.reading import Frame
from training.export import unpack_stem
from training.networks import Finder, Reader, fed

_KERNEL_NORM = 2.0  # about where training holds it; a kernel's norm decides how far a step turns it


def load_onnx(network: Finder | Reader, path: Path, batch: Frame) -> None:
    """Give `network` the answers of the one in the file.

    Export folds each batch norm into its convolution and drops the mask heads. The norms are rebuilt from
    `batch`, and the mask heads start blank.
    """
    weighted = [part for part in network.modules() if isinstance(part, nn.Conv2d | nn.Linear)]
    norms = iter(part for part in network.modules() if isinstance(part, nn.BatchNorm2d))
    hooks = []
    with torch.no_grad():
        stored = list(_layers(path))
        for layer, (kernel, bias) in zip(weighted, stored, strict=False):
            if layer.bias is not None:
                layer.weight.copy_(kernel)
                layer.bias.copy_(bias)
                continue
            gain = kernel.flatten(1).norm(dim=1).clamp(min=1e-8) / _KERNEL_NORM
            layer.weight.copy_(kernel / gain[:, None, None, None])
            hooks.append(next(norms).register_forward_pre_hook(_Refit(gain.to(layer.weight), bias.to(layer.weight))))
        for layer in weighted[len(stored) :]:
            layer.weight.zero_()
        network.eval()(fed(network, batch))
    for hook in hooks:
        hook.remove()


class _Refit:
    """Sets a batch norm to give `gain * x + bias`, in training as well, on input like that which it is shown."""

    def __init__(self, gain: Tensor, bias: Tensor) -> None:
        self.gain, self.bias = gain, bias

    def __call__(self, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.running_mean, norm.running_var = mean, variance
        norm.weight.copy_(self.gain * (variance + norm.eps).sqrt())
        norm.bias.copy_(self.gain * mean + self.bias)


def _layers(path: Path) -> Iterator[tuple[Tensor, Tensor]]:
    """Each layer's kernel and bias, in order, as floats."""
    graph = onnx.load(path).graph
    values = {tensor.name: to_array(tensor) for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in values:
            whole, scale = (values[name] for name in node.input[:2])  # weights are stored with no offset
            values[node.output[0]] = (whole.T * scale).T.astype(np.float32)
        elif node.op_type in ("Conv", "Gemm"):
            kernel, bias = (values[name] for name in node.input[1:])
            yield torch.tensor(unpack_stem(kernel) if node.input[0] == "normalised" else kernel), torch.tensor(bias)
