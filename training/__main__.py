"""Rebuilds the weights: `python -m training`. Stop it at any time; run again, it carries on."""

import argparse
import logging
import os
import pickle
from pathlib import Path

import cv2
import numpy as np
import torch

from pipsight_models.networks import Network
from training import crops, patches
from training.backgrounds import fetch_backgrounds, load_backgrounds
from training.export import export, quantise
from training.learner import Learner
from training.mining import false_dice, hard_dice
from training.networks import Finder, Reader
from training.photos import Photo, load_photos, locate
from training.recipe import FULL, SMOKE, Recipe, Round
from training.render.picture import Picture
from training.revive import revive
from training.shards import render_shard
from training.stock import NO_LABELS, Stock, empty

log = logging.getLogger(__name__)

_LURE_RENDERS, _HARD_RENDERS = 4000, 6000  # the newest are mined, which the networks have hardly seen


def train(recipe: Recipe, run: Path, photo_folder: Path, seed: int, start: Path | None = None) -> None:
    """Leave each round's networks in `run/round-N`, and the newest, as int8, in `run/weights`.

    The weights in the folder `start` take the place of the first round.
    """
    backgrounds = load_backgrounds(run / "backgrounds")
    photos = load_photos(photo_folder, recipe.most_photos)
    stock = Stock([], [empty(picture) for picture in backgrounds])
    torch.manual_seed(seed)
    finder = Learner(Finder(), patches.finder_loss, run / "finder.pt", seed)
    reader = Learner(Reader(), crops.reader_loss, run / "reader.pt", seed)

    last = Round(0, 0, 0, (0, 0))
    for number, this in enumerate(recipe.rounds):
        for shard in range(last.shards, this.shards):
            log.info("round %d: shard %d", number, shard)
            stock.renders += render_shard(run / "scenes", shard, recipe.scenes_in_a_shard, seed, backgrounds)
        if number:
            _restock(stock, photos, run / f"round-{number - 1}")
        elif start and not reader.step:
            rng = np.random.default_rng(seed)
            revive(finder.network, start / "finder.onnx", np.vstack([patches.samples(rng, stock)[0] for _ in range(4)]))
            revive(reader.network, start / "reader.onnx", crops.samples(rng, stock, 512)["pixels"].copy())
            finder.skip_to(this.finder_steps)
            reader.skip_to(this.reader_steps)
        finder.train(stock, last.finder_steps, this.finder_steps, this.rates)
        reader.train(stock, last.reader_steps, this.reader_steps, this.rates)
        if not (run / f"round-{number}" / "reader.onnx").exists():
            publish(finder.average, reader.average, stock, recipe, run / f"round-{number}", run / "weights")
        last = this


def publish(finder: Finder, reader: Reader, stock: Stock, recipe: Recipe, floats: Path, weights: Path) -> None:
    rng, count = np.random.default_rng(0), range(recipe.calibration_batches)
    for name, network, batches in (
        ("finder.onnx", finder, [patches.samples(rng, stock)[0] for _ in count]),
        ("reader.onnx", reader, [np.ascontiguousarray(crops.samples(rng, stock, 32)["pixels"]) for _ in count]),
    ):
        export(network, batches[0], floats / name)
        quantise(floats / name, iter(batches), weights / name)


def _restock(stock: Stock, photos: list[Photo], networks: Path) -> None:
    """Place the real dice, and find lures and hard dice, as the networks in that folder see them."""
    saved = networks / "mined.pickle"
    finder, reader = Network("finder", networks, threads=1), Network("reader", networks, threads=1)
    located, lures, hard = pickle.loads(saved.read_bytes()) if saved.exists() else ([], [], [])
    located = located or [locate(photo, finder, reader) for photo in photos]
    stock.photos = [Picture(photo.pixels, NO_LABELS, dice) for photo, dice in zip(photos, located, strict=True)]
    pictures = stock.empties + stock.photos + stock.renders[-_LURE_RENDERS:]
    newest = stock.renders[-_HARD_RENDERS:]
    if not saved.exists():
        lures, hard = false_dice(pictures, finder, reader), hard_dice(newest, finder, reader)
        saved.with_suffix(".part").write_bytes(pickle.dumps((located, lures, hard)))
        saved.with_suffix(".part").replace(saved)
    stock.hard = [(newest[index], die) for index, die in hard]
    # Old lures are mostly easy by now, so they are thinned to about the number of new ones.
    stock.lures = stock.lures[:: 1 + len(stock.lures) // (len(lures) + 1)]
    stock.lures += [(pictures[index], place) for index, place in lures]
    log.info("%d new lures, %d hard dice", len(lures), len(hard))


def main() -> None:
    shared = Path(os.environ.get("PIPSIGHT_SHARED", "../shared"))
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--run", type=Path, default=Path("runs/main"), help="where scenes and checkpoints are kept")
    parser.add_argument("--photos", type=Path, default=shared / "photos" / "train", help="labelled real photos")
    parser.add_argument("--start-from", type=Path, metavar="FOLDER", help="go on from these exported weights")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--smoke", action="store_true", help="take only a few steps, to see that it all runs")
    options = parser.parse_args()
    if not (options.photos / "labels.jsonl").is_file():
        parser.error(f"{options.photos} has no labels.jsonl; point --photos at the training photos")

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S", level=logging.INFO)
    torch.set_num_threads(options.threads)
    cv2.setNumThreads(1)
    if not any((options.run / "backgrounds").glob("*.jpg")):
        fetch_backgrounds(options.run / "backgrounds")
    train(SMOKE if options.smoke else FULL, options.run, options.photos, options.seed, options.start_from)
    log.info("Done. To ship them, copy %s/*.onnx into models/pipsight_models.", options.run / "weights")


if __name__ == "__main__":
    main()
