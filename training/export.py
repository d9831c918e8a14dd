"""Writes a trained network as ONNX."""

import copy
import warnings
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from torch import nn

from pipsight_vision.reading import Frame


def export(network: nn.Module, example: Frame, path: Path) -> None:
    """In float32. `example` is a batch; the finder's height and width, like the batch's length, are left free."""
    free = {0: "batch", 1: "height", 2: "width"} if path.stem == "finder" else {0: "batch"}
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the older exporter is deprecated, but needs no further packages
        torch.onnx.export(
            copy.deepcopy(network).eval(),
            (torch.from_numpy(example),),
            path,
            input_names=["pictures"],
            output_names=["answer"],
            dynamic_axes={"pictures": free},
            opset_version=17,
            dynamo=False,
        )


def quantise(source: Path, batches: Iterator[Frame], path: Path) -> None:
    """Turn an exported network's convolutions to int8, with ranges measured on `batches`."""
    from onnxruntime import quantization

    class Batches(quantization.CalibrationDataReader):  # type: ignore[misc]
        def get_next(self) -> dict[str, Frame] | None:
            return next(({"pictures": batch} for batch in batches), None)

    nodes = onnx.load(source).graph.node
    layers = ("/stem/", "/fine/", "/coarse/", "/whole/whole.0/", "/merge/")
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        prepared = Path(scratch, path.name)
        quantization.quant_pre_process(source, prepared, skip_symbolic_shape=True)
        quantization.quantize_static(
            prepared,
            path,
            Batches(),
            nodes_to_quantize=[node.name for node in nodes if node.name.startswith(layers)],
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # processors without VNNI overflow on full 8-bit weights
            extra_options={"CalibMovingAverage": True},
        )
