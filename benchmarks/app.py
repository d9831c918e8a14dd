"""The app's way to its first screen, against the installed command's: `python -m benchmarks.app`, once it is built."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx2

ROOT = Path(__file__).parent.parent
PROGRAMS = {"app": ROOT / "dist/Pipsight/pipsight", "installed": ROOT / "build/app/venv/bin/pipsight"}
RUNS = 7
MOST = 2.0


def to_first_screen(program: Path) -> tuple[float, float]:
    """Seconds on the clock, and of CPU time, until the start page has come. Only Linux tells the second."""
    with tempfile.TemporaryDirectory() as home:
        began, command = time.perf_counter(), [str(program), "live", "--no-browser", "--port", "0"]
        with subprocess.Popen(
            command, env={"HOME": home}, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as process:
            try:
                assert process.stdout
                (link,) = re.findall(r"http://\S+", process.stdout.readline())
                httpx2.get(link, follow_redirects=True, trust_env=False, timeout=60).raise_for_status()
                ticks = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
                return time.perf_counter() - began, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
            finally:
                process.terminate()


def main() -> int:
    runs = [{name: to_first_screen(program) for name, program in PROGRAMS.items()} for _ in range(RUNS + 1)][1:]
    ratios = []
    for place, kind in enumerate(("on the clock", "of CPU time")):
        app, installed = (median(run[name][place] for run in runs) for name in PROGRAMS)
        ratios.append(app / installed)
        print(f"Seconds {kind}: the app {app:.2f}, installed {installed:.2f}, ratio {app / installed:.2f}")
    return int(max(ratios) > MOST)


if __name__ == "__main__":
    sys.exit(main())
