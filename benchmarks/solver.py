"""A cold solve of Yatzy against PyPI's yatzy-solver: `pip install yatzy-solver`, then `python -m benchmarks.solver`."""

import importlib.util
import os
import subprocess
import sys
import tempfile

MOST_SHARE = 1 / 3
MOST_MEGABYTES = 500
OURS = "import pipsight; pipsight.expected_score('yatzy')"
PEER = "import yatzy_solver as peer; peer.Solver.build(peer.Variant('yatzy-scandinavian'))"


def cost(program: str) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a fresh Python that runs the program with an empty cache."""
    with tempfile.TemporaryDirectory() as cache:
        process = subprocess.Popen([sys.executable, "-c", program], env=os.environ | {"PIPSIGHT_CACHE": cache})
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {program}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> int:
    if importlib.util.find_spec("yatzy_solver") is None:
        sys.exit("This benchmark needs its peer: pip install yatzy-solver")
    (ours, megabytes), (peer, peer_megabytes) = cost(OURS), cost(PEER)
    print(f"Pipsight      {ours:5.1f} CPU s  {megabytes:4.0f} MB (limit {MOST_MEGABYTES})")
    print(f"yatzy-solver  {peer:5.1f} CPU s  {peer_megabytes:4.0f} MB")
    print(f"ratio         {ours / peer:5.2f} (limit {MOST_SHARE:.2f})")
    return int(ours / peer > MOST_SHARE or megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
