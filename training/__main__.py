"""Rebuilds the weights: `python -m training`. Stop it at any time; run again, it carries on."""

import argparse
import logging
import os
import subprocess
from dataclasses import replace
from pathlib import Path

import cv2
import torch

from training.backgrounds import fetch_backgrounds
from training.recipe import FROM_NOTHING, SHIPPED, SMOKE, START, START_FILES
from training.rounds import train

log = logging.getLogger(__name__)


def starting_weights(folder: Path) -> Path:
    """Put the weights that the recipe starts from in that folder, out of the project's history."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in START_FILES.items():
        command = ["git", "show", f"{START}:models/pipsight_models/{source}.onnx"]
        (folder / f"{name}.onnx").write_bytes(subprocess.check_output(command, cwd=Path(__file__).parent))
    return folder


def main() -> None:
    shared = Path(os.environ.get("PIPSIGHT_SHARED", "../shared"))
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--run", type=Path, default=Path("runs/main"), help="where scenes and checkpoints are kept")
    parser.add_argument("--photos", type=Path, default=shared / "photos" / "train", help="labelled real photos")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--start-from", type=Path, metavar="FOLDER", help="go on from these weights, not the recipe's")
    start.add_argument("--from-nothing", action="store_true", help="start from random weights, as a new design must")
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
    recipe = SMOKE if options.smoke else FROM_NOTHING if options.from_nothing else SHIPPED
    weights = None if options.from_nothing else options.start_from or starting_weights(options.run / "start")
    train(
        replace(recipe, bfloat16=options.bfloat16), options.run, options.photos, options.seed, weights, options.threads
    )
    log.info("Done. To ship them, copy %s/*.onnx into models/pipsight_models.", options.run / "weights")


if __name__ == "__main__":
    main()
