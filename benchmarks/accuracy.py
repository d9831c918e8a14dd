"""The default reader on real photos: as they are, degraded, and those that training leaves out."""

from collections import Counter, defaultdict

import numpy as np

from benchmarks.degradations import DEGRADATIONS
from benchmarks.grading import PHOTOS, Tally, grade_die, labelled, read, with_rows
from pipsight_vision.readers import open_reader
from training.recipe import HELD_OUT_TRAYS, HELD_OUT_WEBCAM


def main() -> None:
    reader, tallies = open_reader(), defaultdict[str, Tally](Tally)
    for frame, faces in labelled(PHOTOS / "check"):
        tallies["check"].add(reader, frame, faces)
        sizes = [die.size for die in read(reader, frame, len(faces)).dice[: len(faces)]]
        edge = float(np.median(sizes)) if sizes else max(frame.shape) / 20
        for name, degrade in DEGRADATIONS.items():
            tallies[f"check, {name}"].add(reader, degrade(frame, edge), faces)
    for name, photos in (
        ("hard", labelled(PHOTOS / "hard")),
        ("held out", labelled(PHOTOS / "train", HELD_OUT_WEBCAM)),
    ):
        for frame, faces in photos:
            tallies[name].add(reader, frame, faces)
    for name, tally in tallies.items():
        print(f"{name:36}{tally}")

    dice = Counter[str]()
    for frame, row in with_rows(PHOTOS / "train", HELD_OUT_TRAYS):
        reading = read(reader, frame, None)
        dice.update(grade_die(reading, die["value"], die["box"]) for die in row["dice"])
    print(f"{'dice in held-out trays':36}of {dice.total()}: {dict(dice.most_common())}")


if __name__ == "__main__":
    main()
