import io
import json
import sys
from dataclasses import dataclass

import pytest
from PIL import Image, ImageDraw

from pipsight.cli import main

PIP_PLACES = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder. Words are split at spaces; `more` are not."""
    monkeypatch.chdir(tmp_path)

    def run(words="", *more, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as leaving:
            main([*words.split(), *map(str, more)])
        return Outcome(leaving.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def photo(tmp_path):
    """Draws white dice in a row on green felt, 100 px apart and 60 px wide, and returns the file's name."""

    def photo(name, faces, zoom=1):
        image = Image.new("RGB", (800 * zoom, 300 * zoom), (20, 90, 50))
        draw = ImageDraw.Draw(image)
        for place, face in enumerate(faces):
            x, y = (100 + 100 * place) * zoom, 150 * zoom
            draw.rounded_rectangle((x - 30 * zoom, y - 30 * zoom, x + 30 * zoom, y + 30 * zoom), 6, "white")
            for row, column in (divmod(int(pip), 3) for pip in PIP_PLACES[int(face)]):
                draw.circle((x + (column - 1) * 16 * zoom, y + (row - 1) * 16 * zoom), 5 * zoom, "black")
        (tmp_path / name).parent.mkdir(exist_ok=True)
        image.save(tmp_path / name)
        return name

    return photo
