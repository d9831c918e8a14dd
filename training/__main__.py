"""Rebuilds the weights: `python -m training`. Stop it at any time; run again, it carries on."""

import argparse
import logging
import os
from dataclasses import replace
from pathlib import Path

import cv2
import torch

from training.backgrounds import fetch_backgrounds
from training.recipe import RATE_FROM_NOTHING, RATE_FROM_WEIGHTS, SMOKE, Recipe
from training.rounds import train

log = logging.getLogger(__name__)


def main() -> None:
    shared = Path(os.environ.get("PIPSIGHT_SHARED", "../shared"))
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--run", type=Path, default=Path("runs/main"), help="where scenes and checkpoints are kept")
    parser.add_argument("--photos", type=Path, default=shared / "photos" / "train", help="labelled real photos")
    parser.add_argument("--start-from", type=Path, metavar="FOLDER", help="go on from these weights, not from nothing")
    parser.add_argument("--rounds", type=int, default=Recipe().rounds, help="each takes a core about five minutes")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1, help="the cores to use; the result is the same")
    parser.add_argument("--bfloat16", action="store_true", help="faster on some processors, far slower on others")
    parser.add_argument("--smoke", action="store_true", help="take only a few steps, to see that it all runs")
    options = parser.parse_args()
    if not (options.photos / "labels.jsonl").is_file():
        parser.error(f"{options.photos} has no labels.jsonl; point --photos at the training photos")

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S", level=logging.INFO)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    if not any((options.run / "backgrounds").glob("*.jpg")):
        fetch_backgrounds(options.run / "backgrounds")
    recipe = replace(
        SMOKE if options.smoke else Recipe(options.rounds),
        rate=RATE_FROM_WEIGHTS if options.start_from else RATE_FROM_NOTHING,
        bfloat16=options.bfloat16,
    )
    train(recipe, options.run, options.photos, options.seed, options.start_from, options.threads)
    log.info("Done. To ship them, copy %s/*.onnx into models/pipsight_models.", options.run / "weights")


if __name__ == "__main__":
    main()
