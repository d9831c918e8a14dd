"""`pipsight read` of a folder of 1,000 photos against one of 100: time must grow in step, and memory not at all."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.commands import PIPSIGHT, SAMPLE, Cost, cost_of

TIME_LIMIT, MEMORY_LIMIT = 11.0, 1.1


def cost_of_folder(photos: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(photos):
            shutil.copy(SAMPLE, Path(folder) / f"{number}.jpg")
        cost = cost_of((*PIPSIGHT, "read", "--json", "--dice", "5", folder))
    print(f"{photos:5} photos: {cost.seconds:6.2f} s, {cost.cpu_seconds:6.2f} CPU s, {cost.megabytes:.0f} MB")
    return cost


def main() -> None:
    few, many = cost_of_folder(100), cost_of_folder(1000)
    time, memory = many.seconds / few.seconds, many.megabytes / few.megabytes
    print(f"time ratio {time:.1f} (at most {TIME_LIMIT:g}), memory ratio {memory:.2f} (at most {MEMORY_LIMIT:g})")
    sys.exit(time > TIME_LIMIT or memory > MEMORY_LIMIT)


if __name__ == "__main__":
    main()
