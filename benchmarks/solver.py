"""A cold solve of Yatzy against PyPI's yatzy-solver: `pip install yatzy-solver`, then `python -m benchmarks.solver`."""

import importlib.util
import os
import sys
import tempfile

from benchmarks.commands import PIPSIGHT, cost_of

MOST_SHARE = 1 / 3
MOST_MEGABYTES = 500
PEER = "import yatzy_solver as peer; peer.Solver.build(peer.Variant('yatzy-scandinavian'))"


def main() -> int:
    if importlib.util.find_spec("yatzy_solver") is None:
        sys.exit("This benchmark needs its peer: pip install yatzy-solver")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["PIPSIGHT_CACHE"] = cache
        ours, peer = cost_of([*PIPSIGHT, "solve", "yatzy"]), cost_of([sys.executable, "-c", PEER])
    share = ours.cpu_seconds / peer.cpu_seconds
    print(f"pipsight solve {ours.cpu_seconds:5.1f} CPU s {ours.megabytes:4.0f} MB (limit {MOST_MEGABYTES})")
    print(f"yatzy-solver   {peer.cpu_seconds:5.1f} CPU s {peer.megabytes:4.0f} MB")
    print(f"ratio          {share:5.2f} (limit {MOST_SHARE:.2f})")
    return int(share > MOST_SHARE or ours.megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
