"""Follows a recipe: each round renders more scenes, mines them, trains the networks and exports them."""

import itertools
import logging
import pickle
from functools import partial
from pathlib import Path

import numpy as np
import torch

from pipsight_models.networks import NAMES, Name, Network
from pipsight_vision.reading import Frame
from training import finder_samples, reader_samples
from training.backgrounds import load_backgrounds
from training.dataset import NO_LABELS, Dataset, empty
from training.export import average, export, quantise
from training.from_onnx import load_onnx
from training.mining import mine
from training.networks import Finder, Reader
from training.parallel import side_by_side
from training.photos import Photo, drawing_order, load_photos, locate
from training.reader_loss import reader_loss
from training.recipe import Kind, Recipe
from training.render.picture import Picture
from training.render.scene import Rng
from training.shards import load_shard, render_shard
from training.trainer import Trainer

log = logging.getLogger(__name__)


def train(recipe: Recipe, run: Path, photo_folder: Path, seed: int, start: Path | None = None, cores: int = 1) -> None:
    """Leave each round's networks in `run/round-N`, and those to ship in `run/weights`.

    `start` is a folder of weights to go on from. They are part of the mean that is shipped, since training alone
    gains on renders and loses on real photos. The number of cores does not change the result.
    """
    backgrounds = load_backgrounds(run / "backgrounds")
    photos = load_photos(photo_folder, recipe.most_photos)
    dataset = Dataset([], [empty(picture) for picture in backgrounds])
    folders, shards = [run / f"round-{number}" for number in range(len(recipe.rounds))], itertools.count()
    for number, (this, folder, newest) in enumerate(zip(recipe.rounds, folders, [start, *folders], strict=False)):
        log.info("round %d", number)
        folder.mkdir(parents=True, exist_ok=True)
        kinds = {next(shards): kind for kind in this.shards}
        fresh = _scenes(run, kinds, recipe.scenes_in_a_shard, backgrounds, seed, cores)
        dataset.renders += fresh
        if newest:
            _add_mined(dataset, photos, fresh, newest, folder / "mined.pickle", cores)
        missing = [name for name in this.steps if not (folder / f"{name}.onnx").exists()]
        side_by_side(
            [partial(_train_one, name, recipe, number, folder, newest, dataset, seed) for name in missing], cores
        )

    for name in NAMES:
        file, batches = f"{name}.onnx", _batches(name, dataset, recipe.calibration_batches)
        stages = [folder / "float" / file for folder in folders[-recipe.averaged :]]
        if start:
            network = Finder() if name == "finder" else Reader()
            load_onnx(network, start / file, batches[0])
            stages.append(run / "start-float" / file)
            export(network, batches[0], stages[-1])
        average(stages, run / "mean" / file)
        quantise(run / "mean" / file, iter(batches), run / "weights" / file)


def _scenes(run: Path, kinds: dict[int, Kind], size: int, tables: list[Frame], seed: int, cores: int) -> list[Picture]:
    paths = {number: run / "scenes" / f"{number:03}.npy" for number in kinds}
    jobs = [
        partial(render_shard, path, kinds[number], size, np.random.default_rng([seed, number]), tables, run / "cutouts")
        for number, path in paths.items()
        if not path.exists()
    ]
    side_by_side(jobs, cores)
    return [picture for path in paths.values() for picture in load_shard(path)]


def _train_one(
    name: Name, recipe: Recipe, number: int, folder: Path, newest: Path | None, dataset: Dataset, seed: int
) -> None:
    """Take one network through the round of that number, and export it into `folder`."""
    torch.manual_seed(seed)
    checkpoint, file = folder.parent / f"{name}.pt", f"{name}.onnx"
    trainer: Trainer[Finder] | Trainer[Reader]
    if name == "finder":
        trainer = Trainer(Finder(), finder_samples.finder_loss, checkpoint, seed)
    else:
        judge = Network(name, newest, threads=1) if newest else None
        loss = partial(reader_loss, close=name == "close_reader", judge=judge)
        trainer = Trainer(Reader(), loss, checkpoint, seed)
    batches = _batches(name, dataset, recipe.calibration_batches)
    if newest and not trainer.step:
        trainer.start_from(newest / file, np.vstack(batches[:4] if name == "finder" else batches))
    done, this = sum(earlier.steps[name] for earlier in recipe.rounds[:number]), recipe.rounds[number]
    trainer.train(dataset, done, done + this.steps[name], this.rates, bfloat16=recipe.bfloat16)
    export(trainer.average, batches[0], folder / "float" / file)
    quantise(folder / "float" / file, iter(batches), folder / file)


def _batches(name: Name, dataset: Dataset, count: int) -> list[Frame]:
    """Samples of what a network sees, on which to measure the ranges of its layers."""

    def batch(rng: Rng) -> Frame:
        if name == "finder":
            return finder_samples.samples(rng, dataset)[0]
        return reader_samples.samples(rng, dataset, 32, close=name == "close_reader")["pixels"].copy()

    return [batch(rng) for rng in np.random.default_rng(0).spawn(count)]


def _add_mined(
    dataset: Dataset, photos: list[Photo], fresh: list[Picture], networks: Path, saved: Path, cores: int
) -> None:
    """Place the real dice, and find false and hard dice, as the networks in that folder see them."""
    finder, reader = Network("finder", networks, threads=1), Network("reader", networks, threads=1)
    located, mined = pickle.loads(saved.read_bytes()) if saved.exists() else ([], [])
    located = located or side_by_side([partial(locate, photo, finder, reader) for photo in photos], cores)
    real = [Picture(photo.pixels, NO_LABELS, dice) for photo, dice in zip(photos, located, strict=True)]
    dataset.photos = drawing_order(photos, real)
    pictures = dataset.backgrounds + real + fresh
    if not saved.exists():
        mined = side_by_side([partial(mine, picture, finder, reader) for picture in pictures], cores)
        saved.with_suffix(".part").write_bytes(pickle.dumps((located, mined)))
        saved.with_suffix(".part").replace(saved)
    negatives = [(picture, place) for picture, found in zip(pictures, mined, strict=True) for place in found[0]]
    hard = [(picture, die, at) for picture, found in zip(pictures, mined, strict=True) for die, at in found[1]]
    # The older ones are mostly easy by now, so they are thinned.
    dataset.hard_negatives = dataset.hard_negatives[::2] + negatives
    dataset.hard_dice = dataset.hard_dice[::2] + hard
    log.info("%d new false dice, %d hard dice", len(negatives), len(hard))
