import shutil

import cv2
import numpy as np
import pytest

from pipsight_models.networks import NAMES, SHIPPED, Network
from pipsight_vision.neural.reader import NeuralReader
from pipsight_vision.reading import Survey


def new_run(folder):
    (folder / "backgrounds").mkdir(parents=True)
    cv2.imwrite(str(folder / "backgrounds/0.jpg"), np.random.default_rng(0).integers(0, 256, (128, 128, 3), np.uint8))
    return folder


class Stopped(Exception):
    pass


@pytest.mark.parametrize("start", [None, SHIPPED], ids=["from nothing", "from weights"])
def test_a_run_resumed_on_more_cores_exports_the_same_working_networks(start, tmp_path, shared, monkeypatch):
    import torch

    from training import rounds
    from training.recipe import SMOKE

    def stop_late(source, batches, path):
        if path.parts[-3:] == ("round-2", "int8", "finder.onnx"):
            raise Stopped
        quantise(source, batches, path)

    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    photos, whole, resumed = shared / "photos/train", new_run(tmp_path / "whole"), new_run(tmp_path / "resumed")
    rounds.train(SMOKE, whole, photos, 0, start)
    quantise = rounds.quantise
    with monkeypatch.context() as patch, pytest.raises(Stopped):
        patch.setattr(rounds, "quantise", stop_late)
        rounds.train(SMOKE, resumed, photos, 0, start)
    rounds.train(SMOKE, resumed, photos, 0, start, cores=2)

    for name in (f"{network}.onnx" for network in NAMES):
        weights = (whole / "weights" / name).read_bytes()
        assert weights == (resumed / "weights" / name).read_bytes()
        assert weights != (whole / "round-0" / name).read_bytes()
    assert [path.parent.name for path in sorted(whole.glob("*/scenes"))] == ["round-1", "round-2"]
    assert isinstance(NeuralReader(whole / "weights").survey(np.zeros((90, 130, 3), np.uint8)), Survey)


def test_the_held_out_photos_are_not_trained_on(shared, tmp_path):
    from training.photos import load_photos
    from training.recipe import HELD_OUT_TRAYS, HELD_OUT_WEBCAM

    def is_held_out(row):
        return any(name in row for name in HELD_OUT_WEBCAM + HELD_OUT_TRAYS)

    folder = shared / "photos/train"
    rows = [row for row in (folder / "labels.jsonl").read_text("utf-8").splitlines() if is_held_out(row)]
    (tmp_path / "labels.jsonl").write_text("\n".join(rows), "utf-8")
    shutil.copy(folder / "sources.jsonl", tmp_path)
    assert rows
    assert load_photos(tmp_path) == []


def test_the_chosen_samples_are_mostly_hard_and_yet_their_weighted_mean_is_that_of_all():
    from training.reader_loss import choose

    rng, hard = np.random.default_rng(0), np.arange(100) < 20
    batches = [choose(rng, np.where(hard, 1.0, 0.1), 30) for _ in range(500)]
    assert np.mean([hard[chosen].mean() for chosen, _ in batches]) > 0.6
    assert np.mean([(hard[chosen] * weights).mean() for chosen, weights in batches]) == pytest.approx(0.2, abs=0.01)
    assert np.mean([weights.mean() for _, weights in batches]) == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize(("name", "design", "side"), [("finder", "Finder", 96), ("reader", "Reader", 56)])
def test_loaded_weights_answer_as_the_shipped_ones_do_even_while_training(name, design, side):
    import torch

    from training import networks
    from training.from_onnx import load_onnx

    photo = cv2.resize(cv2.imread(str(SHIPPED.parents[1] / "sample_images/roll.jpg")), (320, 180))
    batch = np.stack([photo[y : y + side, x : x + side] for y in range(0, 80, 20) for x in range(0, 220, 20)])
    network, shipped = getattr(networks, design)(), Network(name)(batch)
    load_onnx(network, SHIPPED / f"{name}.onnx", batch)
    loaded = network.train()(torch.from_numpy(batch)).detach().numpy()
    assert np.abs(loaded - shipped).mean() < 0.05 * np.abs(shipped).mean()
