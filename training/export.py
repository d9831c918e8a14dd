"""Writes a trained network as ONNX."""

import copy
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx.helper import make_node
from onnx.numpy_helper import from_array, to_array
from torch import nn

from pipsight_vision.reading import Frame
from training.networks import Finder

_FINDER_INT8_LAYERS = ("/stem/", "/fine/", "/coarse/", "/Resize", "/Add", "/merge/")
_READER_INT8_LAYERS = ("/fine/", "/coarse/", "/whole/", "/head/head.1/")


def export(network: nn.Module, example: Frame, path: Path) -> None:
    """In float32. `example` is a batch; the finder's height and width, like the batch's length, are left free."""
    free = {0: "batch", 1: "height", 2: "width"} if path.stem == "finder" else {0: "batch"}
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the older exporter is deprecated, but needs no further packages
        torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            (torch.from_numpy(example),),
            path,
            input_names=["pictures"],
            output_names=["answer"],
            dynamic_axes={"pictures": free},
            opset_version=17,
            dynamo=False,
        )


def average(sources: list[Path], path: Path) -> None:
    """Write the exported network whose weights are the mean of these, which must be stages of one run."""
    models = [onnx.load(source) for source in sources]
    for tensors in zip(*(model.graph.initializer for model in models), strict=True):
        mean = np.mean([to_array(tensor) for tensor in tensors], 0, dtype=np.float32)
        tensors[0].CopyFrom(from_array(np.asarray(mean), tensors[0].name))
    path.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(models[0], path)


def quantise(source: Path, batches: Iterator[Frame], path: Path) -> None:
    """Turn an exported network's convolutions to int8, with ranges measured on `batches`."""
    from onnxruntime import quantization

    class Batches(quantization.CalibrationDataReader):  # type: ignore[misc]
        def get_next(self) -> dict[str, Frame] | None:
            return next(({"pictures": batch} for batch in batches), None)

    layers = _FINDER_INT8_LAYERS if path.stem == "finder" else _READER_INT8_LAYERS
    chosen = [node.name for node in onnx.load(source).graph.node if node.name.startswith(layers)]
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        prepared = Path(scratch, path.name)
        quantization.quant_pre_process(source, prepared, skip_symbolic_shape=True)
        quantization.quantize_static(
            prepared,
            path,
            Batches(),
            nodes_to_quantize=chosen,
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # processors without VNNI overflow on full 8-bit weights
            extra_options={"CalibMovingAverage": True},
        )
    if path.stem == "finder":
        _speed_up_stem(path)


def _speed_up_stem(path: Path) -> None:
    """Rewrite the finder's first layer, which would take half its time, to give the same sums faster.

    The picture's bytes are quantised already, so they skip the trip to floats and back. And ONNX Runtime's fast
    kernel wants channels in fours, so each run of four pixels is taken as one of twelve channels.
    """
    model = onnx.load(path)
    graph = model.graph
    stem = next(node for node in graph.node if node.op_type == "Conv")
    dequantise = next(node for node in graph.node if node.output[0] == stem.input[1])
    stored = next(tensor for tensor in graph.initializer if tensor.name == dequantise.input[0])
    kernel = np.pad(to_array(stored), ((0, 0), (0, 0), (0, 0), (3, 3)))  # three runs wide
    kernel = kernel.reshape(-1, 3, 6, 3, 4).transpose(0, 4, 1, 2, 3).reshape(-1, 12, 6, 3)
    stored.CopyFrom(from_array(kernel, stored.name))
    stem.CopyFrom(make_node("Conv", ["normalised", *stem.input[1:]], stem.output, strides=[4, 1], pads=[1] * 4))

    constants = {"in_runs": [0, 0, -1, 12], "step": np.float32(1 / Finder.SPREAD), "grey": np.uint8(Finder.GREY)}
    graph.initializer.extend(from_array(np.array(value), name) for name, value in constants.items())
    graph.node.insert(0, make_node("Reshape", ["pictures", "in_runs"], ["runs"]))
    graph.node.insert(1, make_node("Transpose", ["runs"], ["planes"], perm=[0, 3, 1, 2]))
    graph.node.insert(2, make_node("DequantizeLinear", ["planes", "step", "grey"], ["normalised"]))
    del graph.value_info[:]
    onnx.save(onnx.utils.Extractor(model).extract_model(["pictures"], ["answer"]), path)


def unpack_stem(kernel: NDArray[np.float32]) -> NDArray[np.float32]:
    """The finder's first kernel as it was before `_speed_up_stem`."""
    return kernel.reshape(-1, 4, 3, 6, 3).transpose(0, 2, 3, 4, 1).reshape(-1, 3, 6, 12)[..., 3:-3]
