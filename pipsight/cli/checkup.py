"""Tries each thing that Pipsight needs of this computer. Each check imports its own libraries, which may be broken."""

import platform
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from importlib import import_module, metadata
from pathlib import Path

from pipsight.library.missing_libraries import missing_libraries
from pipsight.text.translator import Translator
from pipsight_texts.errors import PipsightError

LEAST_ROOM = 50_000_000  # bytes; years of games, or the tables of every five-dice game
OPENCV_BUILDS = ("opencv-python", "opencv-python-headless", "opencv-contrib-python", "opencv-contrib-python-headless")


class Health(IntEnum):
    FINE = 0
    LACKING = 1  # one way of playing is shut, but others are open
    BROKEN = 2


@dataclass(frozen=True, slots=True)
class Finding:
    text: str  # with the remedy, if one is needed
    health: Health = Health.FINE


Findings = Iterator[Finding]


def checkup(t: Translator, port: int) -> Iterator[tuple[str, Findings]]:
    """Each heading with its findings. A check runs as its findings are read, so a crash shows where it was."""
    checks = {
        "versions": (_versions(t), Health.BROKEN),
        "reader": (_reader(t), Health.BROKEN),
        "cameras": (_cameras(t), Health.LACKING),
        "display": (_display(t), Health.LACKING),
        "games": (_saved_games(t), Health.BROKEN),
        "tables": (_tables(t), Health.BROKEN),
        "network": (_network(t, port), Health.LACKING),
    }
    for name, (findings, if_refused) in checks.items():
        yield t(f"doctor.heading.{name}"), _survived(t, findings, if_refused)


def _survived(t: Translator, findings: Findings, if_refused: Health) -> Findings:
    try:
        with missing_libraries():
            yield from findings
    except PipsightError as refusal:
        yield Finding(t.error(refusal), if_refused)
    except Exception as error:  # a damaged install fails in any way, and the other checks must still run
        yield Finding(t("doctor.failed", cause=f"{type(error).__name__}: {error}"), Health.BROKEN)


def _versions(t: Translator) -> Findings:
    yield Finding(f"pipsight {metadata.version('pipsight')}, {platform.platform()}")
    yield Finding(f"Python {platform.python_version()}, {sys.executable}")
    needed = [re.split(r"[^\w-]", line)[0] for line in metadata.requires("pipsight") or () if "extra ==" not in line]
    versions = {name: _version(name) for name in needed}
    yield Finding(", ".join(f"{name} {version}" for name, version in versions.items() if version))
    builds = list(filter(_version, OPENCV_BUILDS))
    if absent := [name for name, version in versions.items() if not version and not (name in OPENCV_BUILDS and builds)]:
        yield Finding(t("doctor.absent", names=t.listing(absent)), Health.BROKEN)
    if len(builds) > 1:
        yield Finding(t("doctor.opencv_twice", names=" ".join(builds)), Health.LACKING)


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _reader(t: Translator) -> Findings:
    import numpy as np

    from pipsight.library.reading import read

    read(np.zeros((240, 320, 3), np.uint8))
    yield Finding(t("doctor.reader_runs"))


def _cameras(t: Translator) -> Findings:
    from pipsight_texts.errors import PipsightError
    from pipsight_vision.sources.captures import has_ffmpeg, tried_cameras

    if not has_ffmpeg():
        yield Finding(t("doctor.no_ffmpeg"), Health.LACKING)
    for number, outcome in tried_cameras():
        if isinstance(outcome, PipsightError):
            yield Finding(t.error(outcome), Health.LACKING)
        else:
            yield Finding(t("doctor.camera", number=number, width=outcome[0], height=outcome[1]))


def _display(t: Translator) -> Findings:
    from pipsight.live.window import check_display

    check_display()
    yield Finding(t("doctor.display"))


def _saved_games(t: Translator) -> Findings:
    from pipsight_scoring.storage.store import Store, listing

    store = Store()
    yield from _folder(t, store.path.parent, "PIPSIGHT_HOME")
    found = listing(store, store.ids())
    yield Finding(t("doctor.games", count=len(found.games)))
    for game_id in found.damaged:
        yield Finding(t("doctor.damaged", id=game_id), Health.BROKEN)


def _tables(t: Translator) -> Findings:
    from pipsight_scoring.solver.cache import cache_folder

    yield from _folder(t, cache_folder(), "PIPSIGHT_CACHE")


def _folder(t: Translator, folder: Path, variable: str) -> Findings:
    """One that is not there yet is judged by the folder that it would be made in."""
    try:
        nearest = next((place for place in (folder, *folder.parents) if place.exists()), folder)
        with tempfile.TemporaryFile(dir=nearest):
            free = shutil.disk_usage(nearest).free
    except OSError as error:
        yield Finding(t("doctor.unwritable", folder=folder, cause=error.strerror, variable=variable), Health.BROKEN)
        return
    if free < LEAST_ROOM:
        yield Finding(t("doctor.disk_full", folder=folder, free=free // 10**6, variable=variable), Health.BROKEN)
    else:
        yield Finding(t("doctor.folder", folder=folder, free=t.number(free / 1e9)))


def _network(t: Translator, port: int) -> Findings:
    from pipsight.web.lan import network

    import_module("pipsight.web.server")
    if addresses := network.lan_addresses():
        yield Finding(t("doctor.addresses", addresses=", ".join(addresses)))
        yield Finding(t("web.connect.firewall"))
    else:
        yield Finding(t("doctor.no_network"), Health.LACKING)
    with network.listen(port) as listener:
        free = listener.getsockname()[1]
    yield Finding(t("doctor.port_free", port=free))
