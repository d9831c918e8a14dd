"""Follows a recipe: each round renders fresh scenes, mines them, trains the networks and exports them."""

import logging
import pickle
import shutil
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch

from pipsight_models.networks import NAMES, Name, Network
from pipsight_vision.reading import Frame
from training import finder_samples, reader_samples
from training.backgrounds import load_backgrounds
from training.dataset import NO_LABELS, Dataset, empty
from training.export import average, export, quantise
from training.mining import Mined, mine
from training.networks import Finder, Reader
from training.parallel import side_by_side
from training.photos import Photo, drawing_order, load_photos, locate
from training.reader_loss import reader_loss
from training.recipe import Recipe
from training.render.picture import Picture
from training.render.scene import Rng
from training.shards import SHARES, load_shard, render_shard
from training.trainer import Trainer

Result = TypeVar("Result")

log = logging.getLogger(__name__)


def train(recipe: Recipe, run: Path, photo_folder: Path, seed: int, start: Path | None = None, cores: int = 1) -> None:
    """Leave each round's networks in `run/round-N`, and the mean of the last ones in `run/weights`.

    `start` is a folder of weights to go on from. Neither the number of cores nor a stop changes the result.
    """
    backgrounds = [empty(picture) for picture in load_backgrounds(run / "backgrounds")]
    photos = load_photos(photo_folder, recipe.most_photos)
    folders = [run / f"round-{number}" for number in range(recipe.rounds)]
    newest = [start, *folders]
    # The last round is always gone through, since its scenes are needed for the mean.
    done = sum(all((folder / f"{name}.onnx").exists() for name in NAMES) for folder in folders[:-1])
    recent: deque[list[tuple[Picture, Mined]]] = deque(maxlen=recipe.remembered)
    for number in range(max(0, done + 1 - recipe.remembered), recipe.rounds):
        log.info("round %d of %d", number + 1, recipe.rounds)
        folder = folders[number]
        fresh = _scenes(folder, recipe.scenes, backgrounds, np.random.default_rng([seed, number]), cores)
        recent.append(_mined(fresh, newest[number], folder / "mined.pickle", cores))
        if number < done:
            continue
        if number >= recipe.remembered:
            shutil.rmtree(folders[number - recipe.remembered] / "scenes", ignore_errors=True)
        mining = number - number % recipe.real_every
        real = _located(photos, newest[mining], folders[mining] / "located.pickle", cores)
        known = [pair for pairs in recent for pair in pairs]
        dataset = Dataset([picture for picture, _ in known], backgrounds, drawing_order(photos, real) if real else [])
        # Each mining finds other false dice in the same pictures, so the one before is kept as well.
        for earlier in range(0, mining + 1, recipe.real_every)[-2:]:
            known += _mined(backgrounds + real, newest[earlier], folders[earlier] / "real.pickle", cores)
        dataset.hard_negatives = [(picture, place) for picture, (places, _) in known for place in places]
        dataset.hard_dice = [(picture, die, place) for picture, (_, dice) in known for die, place in dice]
        log.info("%d false dice, %d hard dice", len(dataset.hard_negatives), len(dataset.hard_dice))
        missing = [name for name in recipe.steps if not (folder / f"{name}.onnx").exists()]
        jobs = [partial(_train_one, name, recipe, number, folder, newest[number], dataset, seed) for name in missing]
        side_by_side(jobs, cores)
    for name in NAMES:
        file, batches = f"{name}.onnx", _batches(name, dataset, recipe.calibration_batches)
        average([folder / "float" / file for folder in folders[-recipe.averaged :]], run / "mean" / file)
        quantise(run / "mean" / file, iter(batches), run / "weights" / file)


def _scenes(folder: Path, count: int, backgrounds: list[Picture], rng: Rng, cores: int) -> list[Picture]:
    tables, cutouts = [picture.pixels for picture in backgrounds], folder.parent / "cutouts"
    shards = [
        (folder / "scenes" / f"{index}-{kind}.npy", kind, size, own)
        for index, ((kind, share), own) in enumerate(zip(SHARES, rng.spawn(len(SHARES)), strict=True))
        if (size := round(share * count))
    ]
    side_by_side([partial(render_shard, *shard, tables, cutouts) for shard in shards if not shard[0].exists()], cores)
    return [picture for path, *_ in shards for picture in load_shard(path)]


def _mined(pictures: list[Picture], networks: Path | None, saved: Path, cores: int) -> list[tuple[Picture, Mined]]:
    """The pictures with their false and hard dice, as the networks in that folder see them."""
    if not networks:
        return [(picture, ([], [])) for picture in pictures]
    finder, reader = Network("finder", networks, threads=1), Network("reader", networks, threads=1)
    found = _once([partial(mine, picture, finder, reader) for picture in pictures], saved, cores)
    return list(zip(pictures, found, strict=True))


def _located(photos: list[Photo], networks: Path | None, saved: Path, cores: int) -> list[Picture]:
    """The real photos, with their dice placed by the networks in that folder."""
    if not networks:
        return []
    finder, reader = Network("finder", networks, threads=1), Network("reader", networks, threads=1)
    located = _once([partial(locate, photo, finder, reader) for photo in photos], saved, cores)
    return [Picture(photo.pixels, NO_LABELS, dice) for photo, dice in zip(photos, located, strict=True)]


def _once(jobs: list[Callable[[], Result]], saved: Path, cores: int) -> list[Result]:
    if not saved.exists():
        saved.with_suffix(".part").write_bytes(pickle.dumps(side_by_side(jobs, cores)))
        saved.with_suffix(".part").replace(saved)
    results: list[Result] = pickle.loads(saved.read_bytes())
    return results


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
        trainer = Trainer(Reader(), partial(reader_loss, judge=judge), checkpoint, seed)
    batches = _batches(name, dataset, recipe.calibration_batches)
    if newest and not trainer.step:
        trainer.start_from(newest / file, np.vstack(batches[:4] if name == "finder" else batches))
    steps = recipe.steps[name]
    trainer.train(dataset, number * steps, (number + 1) * steps, recipe.rates(number), bfloat16=recipe.bfloat16)
    _export(trainer.average, batches, folder / file)


def _export(network: Finder | Reader, batches: list[Frame], path: Path) -> None:
    exact, small = path.parent / "float" / path.name, path.parent / "int8" / path.name
    export(network, batches[0], exact)
    quantise(exact, iter(batches), small)
    small.replace(path)  # only a whole file may say that the round is done


def _batches(name: Name, dataset: Dataset, count: int) -> list[Frame]:
    """Samples of what a network sees, on which to measure the ranges of its layers."""

    def batch(rng: Rng) -> Frame:
        if name == "finder":
            return finder_samples.samples(rng, dataset)[0]
        return reader_samples.samples(rng, dataset, 32)["pixels"].copy()

    return [batch(rng) for rng in np.random.default_rng(0).spawn(count)]
