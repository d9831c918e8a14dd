"""What the app's `pipsight` runs: `live` if it is given no arguments, and otherwise the usual command."""

import os
import runpy
import subprocess
import sys

from pipsight.cli import main


def start() -> None:
    if sys.platform == "linux":  # or the browser would be started with the app's libraries
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    match sys.argv[1:]:
        # Pipsight starts helpers as `sys.executable`, which is this program.
        case ["-P", "-m", module]:
            runpy.run_module(module, run_name="__main__")
        case ["-P", "-c", code]:
            exec(code, {})
        case [] if sys.platform == "darwin":
            # Finder starts no second copy of an app that runs, and a second double-click must open the page again.
            subprocess.Popen([sys.executable, "live"], start_new_session=True, env=os.environ | _ON_ITS_OWN)
        case arguments:
            sys.argv[1:] = arguments or ["live"]
            _log_without_a_console()
            main()


_ON_ITS_OWN = {"PYINSTALLER_RESET_ENVIRONMENT": "1"}


def _log_without_a_console() -> None:
    """Windows gives a program with no console no output streams at all."""
    if sys.stdout is None or sys.stderr is None:
        from pipsight_scoring.storage.store import home_folder

        home_folder().mkdir(parents=True, exist_ok=True)
        sys.stdout = sys.stderr = (home_folder() / "app.log").open("w", buffering=1, encoding="utf-8")


if __name__ == "__main__":
    start()
