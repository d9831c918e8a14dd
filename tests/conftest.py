"""Keeps every test away from the user's own games, tables and language."""

import os
import random
from pathlib import Path

import pytest
from hypothesis import settings

from pipsight_scoring.game import seeded_dice

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")
    if "training_extra" in item.fixturenames:
        item.add_marker("training")


@pytest.fixture(scope="session")
def missing():
    """Call with a reason when something a test needs is absent: it skips, but fails in CI."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def shared(missing):
    """The folder of other people's photos, clips and reference values."""
    folder = Path(os.environ.get("PIPSIGHT_SHARED", ROOT.parent / "shared"))
    if not (folder / "photos").is_dir():
        missing(f"no shared test data at {folder}; set PIPSIGHT_SHARED")
    return folder


@pytest.fixture(scope="session", autouse=True)
def table_cache(tmp_path_factory):
    """One cache for the whole run, so that each game is solved once. PIPSIGHT_TEST_CACHE keeps it between runs."""
    base = tmp_path_factory.getbasetemp()
    of_run = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = os.environ.get("PIPSIGHT_TEST_CACHE") or str(of_run / "cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PIPSIGHT_CACHE", folder)
        yield Path(folder)


@pytest.fixture(autouse=True)
def same_luck(request, monkeypatch):
    """A test gets the same lots, and the same dice from the program, in every run."""
    random.seed(request.node.nodeid)
    monkeypatch.setattr(seeded_dice, "new_seed", lambda: random.randbytes(16).hex())


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty folder for saved games, in an English locale."""
    monkeypatch.setenv("PIPSIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    return tmp_path / "home"
