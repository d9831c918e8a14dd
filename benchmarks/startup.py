"""The whole `pipsight score` of a 12-megapixel photo, against starting Python and importing its two big libraries."""

import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image, ImageOps

from benchmarks.commands import PIPSIGHT, SAMPLE, cost_of

ROUNDS = 9
LIMIT = 3.0


def write_phone_photo(path: Path) -> None:
    """With sensor noise, since an enlarged render alone would decode faster than any real photo."""
    with Image.open(SAMPLE) as sample:
        pixels = np.asarray(ImageOps.pad(sample.convert("RGB"), (4032, 3024), color="grey"))
    noise = np.random.default_rng(0).integers(-5, 6, (3024, 4032, 1), np.int16)
    Image.fromarray((pixels + noise).clip(0, 255).astype(np.uint8)).save(path, quality=92)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        photo = Path(folder) / "roll.jpg"
        write_phone_photo(photo)
        print(f"photo: {photo.stat().st_size / 1e6:.1f} MB")
        score, imports = (*PIPSIGHT, "score", photo), (sys.executable, "-c", "import cv2, onnxruntime")
        cost_of(score)  # solves the game, if it is not cached yet
        pairs = [(cost_of(score), cost_of(imports)) for _ in range(ROUNDS)]
    for clock in ("cpu_seconds", "seconds"):
        ours, theirs = (median(getattr(cost, clock) for cost in costs) for costs in zip(*pairs, strict=True))
        print(f"{clock:12} score {ours:.3f}  imports {theirs:.3f}  ratio {ours / theirs:.2f} (at most {LIMIT:g})")
    sys.exit(ours / theirs > LIMIT)


if __name__ == "__main__":
    main()
