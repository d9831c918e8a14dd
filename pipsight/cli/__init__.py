"""The `pipsight` command."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run one command and exit: 0 on success, 1 when an input or move is refused, 2 on wrong usage."""
    if arguments is None:
        _collect_less()
    try:
        # Imported here, so that Ctrl-C during start-up is as quiet as it is later.
        from pipsight.cli.app import run

        status = run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, which would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)


def _collect_less() -> None:
    """Searching freshly imported modules for garbage, above all on the way out, is a fifth of a short command."""
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
