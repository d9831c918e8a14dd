"""`pipsight live --lan`: a webcam films, and a phone chooses the boxes."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.sample_game import ROLLS, stills
from tests.webcam import eventually, serving

ON_LOOPBACK = """
import sys
from pipsight.cli.app import run
from pipsight.web.lan import network
network.lan_addresses = lambda: [network.LOOPBACK]
sys.exit(run(sys.argv[1:]))
"""
TWO_BOXES = 'throws = 1\n[boxes.chance]\npays = "sum"\n[boxes.triple]\nalike = [3]\npays = "sum"'


@pytest.mark.replay
def test_a_game_is_filmed_by_the_webcam_and_scored_from_a_phone(visit, store, tmp_path):
    rules, said = tmp_path / "short.toml", tmp_path / "said.txt"
    rules.write_text(TWO_BOXES)
    with serving(stills()["empty"]) as webcam, said.open("w") as messages:
        arguments = ["live", webcam.address, "--no-window", "--json", "--lan", "--port", "0", "--game", rules]
        command = [sys.executable, "-c", ON_LOOPBACK, *arguments, "--player", "Aino"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=messages) as live:
            try:
                link = eventually(lambda: store.ids() and re.search(r"https://\S+", said.read_text("utf-8")))[0]
                phone = visit(link, phone=True, ignore_https_errors=True)
                for still, faces, box in (("first", ROLLS[0], "triple"), ("second", ROLLS[1], "chance")):
                    webcam.show(stills()[still])
                    pays = phone.locator(f"[data-box={box}] .pays")
                    expect(pays).to_have_text(str(sum(faces)))
                    pays.click()
                    expect(phone.locator(f"[data-box={box}] .written")).to_have_text(str(sum(faces)))
                    webcam.show(stills()["empty"])
                    phone.wait_for_timeout(1500)
                events = [json.loads(live.stdout.readline())]
                while events[-1]["event"] != "finished":
                    events.append(json.loads(live.stdout.readline()))
            finally:
                live.terminate()
    assert events[-1]["totals"] == {"Aino": 23 + 24}
    assert store.load().players[0].boxes == {"triple": 23, "chance": 24}
