import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

from pipsight_models.networks import SHIPPED, Network
from pipsight_vision.neural.reader import NeuralReader
from pipsight_vision.reading import Survey


def new_run(folder):
    (folder / "backgrounds").mkdir(parents=True)
    cv2.imwrite(str(folder / "backgrounds/0.jpg"), np.random.default_rng(0).integers(0, 256, (128, 128, 3), np.uint8))
    return folder


def test_a_resumed_run_exports_the_same_working_networks(tmp_path, shared):
    from training.__main__ import train
    from training.recipe import SMOKE

    photos, whole, resumed = shared / "photos/train", new_run(tmp_path / "whole"), new_run(tmp_path / "resumed")
    train(SMOKE, whole, photos, seed=0)
    train(replace(SMOKE, rounds=SMOKE.rounds[:1]), resumed, photos, seed=0)
    after_one_round = shutil.copytree(resumed / "weights", tmp_path / "first")
    train(SMOKE, resumed, photos, seed=0)

    for name in ("finder.onnx", "reader.onnx"):
        weights = (whole / "weights" / name).read_bytes()
        assert weights == (resumed / "weights" / name).read_bytes()
        assert weights != (after_one_round / name).read_bytes()
    assert isinstance(NeuralReader(whole / "weights").survey(np.zeros((90, 130, 3), np.uint8)), Survey)


def test_the_held_out_source_is_not_trained_on(shared, tmp_path):
    from training.photos import load_photos
    from training.recipe import HELD_OUT

    folder = shared / "photos/train"
    rows = [row for row in (folder / "labels.jsonl").read_text("utf-8").splitlines() if HELD_OUT in row]
    (tmp_path / "labels.jsonl").write_text("\n".join(rows), "utf-8")
    shutil.copy(folder / "sources.jsonl", tmp_path)
    assert rows
    assert load_photos(tmp_path) == []


@pytest.mark.parametrize(("name", "side"), [("finder", 96), ("reader", 56)])
def test_revived_weights_answer_as_the_shipped_ones_do_even_while_training(name, side):
    import torch

    from training import networks
    from training.revive import revive

    photo = cv2.resize(cv2.imread(str(SHIPPED.parents[1] / "sample_images/roll.jpg")), (320, 180))
    batch = np.stack([photo[y : y + side, x : x + side] for y in range(0, 80, 20) for x in range(0, 220, 20)])
    network, shipped = getattr(networks, name.title())(), Network(name)(batch)
    revive(network, SHIPPED / f"{name}.onnx", batch)
    revived = network.train()(torch.from_numpy(batch)).detach().numpy()
    assert np.abs(revived - shipped).mean() < 0.05 * np.abs(shipped).mean()
