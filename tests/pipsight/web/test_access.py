import os
import re
import signal
import socket
import ssl
import subprocess
import sys
from datetime import timedelta

import httpx2
import pytest

from pipsight.web import limits
from pipsight.web.app import create_app
from pipsight.web.lan import credentials, network
from pipsight.web.lan.credentials import open_lan
from pipsight.web.lan.guests import COMPUTERS_TABLE
from pipsight.web.pages import play, records, start

PHONES_SEE = "192.168.1.20"


@pytest.fixture(autouse=True)
def pretended_network(monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: [PHONES_SEE])


@pytest.fixture
def lan(home):
    return open_lan(home / "lan", 8356)


@pytest.fixture
def phone(store, lan, serve):
    """A client that trusts the certificate, and has no key yet."""
    trust = ssl.create_default_context(cafile=lan.certificate)
    with serve(store, lan=True) as address, httpx2.Client(base_url=address, verify=trust, trust_env=False) as client:
        yield client


def test_only_loopback_is_listened_on_by_default():
    with network.listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_without_the_key_no_route_answers(phone, store, saved):
    saved()
    routes = [
        (method, route.path)
        for page in (start, play, records)
        for route in page.router.routes
        for method in route.methods
    ]
    routes += [(method, path) for path, methods in create_app(store).openapi()["paths"].items() for method in methods]
    routes += [("GET", "/openapi.json"), ("GET", "/static/icon.svg"), ("GET", "/font/LICENSE"), ("GET", "/nothing")]
    assert len(routes) > 30
    assert {phone.request(method, path.format(id=1)).status_code for method, path in routes} == {401}
    assert store.ids() == [1]


@pytest.mark.parametrize("wrong", ["", "guess", "ä"])
def test_a_wrong_key_is_refused(phone, wrong):
    assert phone.get("/", params={"key": wrong}).status_code == 401
    assert phone.get("/", headers={"Authorization": f"Bearer {wrong}x".encode()}).status_code == 401
    assert phone.get("/", headers={"Cookie": f"__Host-pipsight={wrong}".encode()}).status_code == 401


def test_the_links_key_is_swapped_for_a_cookie(phone, lan, saved):
    swap = phone.get(saved(), params={"key": lan.key, "lang": "fi"})
    assert (swap.status_code, swap.headers["location"]) == (303, "/games/1?lang=fi")
    assert {"httponly", "secure", "samesite=lax"} <= set(swap.headers["set-cookie"].lower().split("; "))
    assert phone.get("/games/1").status_code == 200


def test_the_swap_never_leads_to_another_site(phone, lan):
    swap = phone.get(f"https://127.0.0.1:{phone.base_url.port}//elsewhere.example/?key={lan.key}")
    assert swap.headers["location"] == "/elsewhere.example/"


def test_a_program_may_send_the_key_in_a_header(phone, lan):
    assert phone.get("/api/v1/games", headers={"Authorization": f"Bearer {lan.key}"}).json() == []


def test_the_page_invites_phones_with_a_code_and_explains_the_warning(phone, lan):
    page = phone.get("/", params={"key": lan.key}, follow_redirects=True).text
    assert f"https://{PHONES_SEE}:{phone.base_url.port}/live?key={lan.guests.key(COMPUTERS_TABLE)}" in page
    assert lan.key not in page and lan.key in phone.get("/invite/host").text
    assert all(part in page for part in ('src="data:image/svg+xml', "certificate", "firewall", "hotspot"))


def test_the_network_address_is_a_known_host_only_with_lan(phone, lan, client):
    headers = {"Host": f"{PHONES_SEE}:8356", "Authorization": f"Bearer {lan.key}"}
    assert phone.get("/", headers=headers).status_code == 200
    assert phone.get("/", headers=headers | {"Host": "elsewhere.example"}).status_code == 403
    assert client.get("/", headers=headers).status_code == 403


def test_key_and_certificate_survive_a_restart_until_renewed(home, lan):
    certificate = lan.certificate.read_bytes()
    assert (open_lan(home / "lan", 8356), lan.certificate.read_bytes()) == (lan, certificate)
    assert open_lan(home / "lan", 8356, renew=True).key != lan.key
    assert lan.certificate.read_bytes() != certificate


@pytest.mark.parametrize("change", ["new network", "expiring", "damaged"])
def test_a_certificate_that_no_longer_serves_is_made_again_and_the_key_stays(home, lan, monkeypatch, change):
    if change == "new network":
        monkeypatch.setattr(network, "lan_addresses", lambda: ["172.20.10.2"])
    elif change == "expiring":
        monkeypatch.setattr(credentials, "LAST_DAYS", credentials.LIFETIME + timedelta(days=1))
    else:
        lan.certificate.write_bytes(lan.certificate.read_bytes()[:-90])
    before = lan.certificate.read_bytes()
    assert open_lan(home / "lan", 8356).key == lan.key
    assert lan.certificate.read_bytes() != before
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(lan.certificate, lan.private_key)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_other_users_cannot_read_the_secrets(lan):
    assert [file.stat().st_mode & 0o077 for file in lan.certificate.parent.iterdir()] == [0, 0, 0]


def test_foreign_hosts_are_refused(client):
    for host in ("elsewhere.example", "localhost.elsewhere.example", "127.0.0.1:80@elsewhere.example", ""):
        assert client.get("/api/v1/games", headers={"Host": host}).json()["code"] == "host_foreign"
    assert client.get("/api/v1/games", headers={"Host": "LocalHost:8356"}).status_code == 200


def test_other_sites_pages_can_neither_read_nor_play(client, address, store):
    for headers in (
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ):
        assert client.get("/api/v1/games", headers=headers).status_code == 403
        assert client.post("/api/v1/games", json={"players": ["Aino"]}, headers=headers).status_code == 403
    assert store.ids() == []
    assert client.post("/api/v1/games", json={"players": ["Aino"]}, headers={"Origin": address}).status_code == 201
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status_code == 200


def test_every_answer_has_a_strict_content_policy(client):
    for path in ("/", "/nothing", "/static/js/page.js", "/api/v1/rules", "/sheet?game=smart"):
        policy = client.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_no_route_opens_a_file_by_name(client, tmp_path):
    ours = tmp_path / "ours.toml"
    ours.write_text('format = 1\nbased_on = "yatzy"\n')
    answers = [
        client.post("/api/v1/advise", json={"faces": [1, 2, 3, 4, 5], "game": str(ours)}),
        client.post("/api/v1/games", json={"players": ["Aino"], "game": str(ours)}),
        client.post("/games", json={"players": ["Aino"], "game": str(ours)}),
        client.get("/sheet", params={"game": str(ours)}),
    ]
    assert {answer.json()["code"] for answer in answers} == {"game_unknown"}
    assert client.get("/static/%2e%2e/app.py").status_code == 404


def test_a_body_over_the_limit_is_refused_whether_or_not_it_states_its_size(client):
    body, json = b" " * (limits.JSON_BYTES + 1), {"Content-Type": "application/json"}
    assert client.post("/api/v1/advise", content=body, headers=json).status_code == 413
    assert client.post("/api/v1/advise", content=iter([body]), headers=json).status_code == 413


def test_a_huge_upload_is_refused_before_it_is_sent(client):
    with socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30) as connection:
        connection.sendall(b"POST /api/v1/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999000000\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_flood_is_told_to_wait(client, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0.001)
    monkeypatch.setattr(limits, "BURST", 5.5)
    answers = [client.get("/api/v1/games") for _ in range(7)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429] * 2
    assert "retry-after" in answers[-1].headers


def test_one_port_serves_this_computer_over_http_and_phones_over_https(phone):
    assert (phone.get(phone.base_url.copy_with(scheme="http")).status_code, phone.get("/").status_code) == (200, 401)


def test_another_devices_plain_http_is_sent_on_to_https_and_shown_nothing(phone, lan, monkeypatch):
    monkeypatch.setattr(network, "at_computer", lambda scope: False)
    plain = phone.base_url.copy_with(scheme="http")
    answer = phone.get(plain.join("/api/v1/games?before=2"), headers={"Authorization": f"Bearer {lan.key}"})
    assert (answer.status_code, answer.content) == (307, b"")
    assert answer.headers["location"] == str(phone.base_url.join("/api/v1/games?before=2"))
    assert phone.get(plain.join(f"/?key={lan.key}"), follow_redirects=True).status_code == 200
    assert phone.get(plain, headers={"Host": "elsewhere.example"}).status_code == 403


def test_the_page_for_a_missing_key_is_styled(phone, visit):
    page = visit(str(phone.base_url), phone=True, ignore_https_errors=True)
    assert "QR code" in page.inner_text("body")
    assert "sans-serif" in page.evaluate("getComputedStyle(document.body).fontFamily")


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
def test_serve_lan_prints_a_code_logs_no_key_and_stops_on_ctrl_c_with_a_page_open(home, saved):
    on_loopback = (
        "from pipsight.web.lan import network; from pipsight.cli import main; "
        f"network.listen_at = lambda *_: []; network.lan_addresses = lambda: ['{PHONES_SEE}']; main()"
    )
    # A test run in the background ignores Ctrl-C, and so would its child.
    listening = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    command = [sys.executable, "-c", listening + on_loopback, "serve", "--lan", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address, key = re.search(r"(https://\S+)/\?key=(\S+)", server.stdout.readline()).groups()
            trust = ssl.create_default_context(cafile=home / "lan" / "certificate.pem")
            with (
                httpx2.Client(verify=trust, trust_env=False, follow_redirects=True, timeout=30) as page,
                page.stream("GET", f"{address}{saved()}/events?key={key}") as events,
            ):
                lines = events.iter_lines()
                assert "Aino" in next(lines)
                server.send_signal(signal.SIGINT)
                assert server.wait(10) == 0
        finally:
            server.kill()
        printed, told = server.stdout.read(), server.stderr.read()
    assert f"https://{PHONES_SEE}:" in printed and "█▄" in printed
    assert key not in printed + told
    assert "certificate" in told and "Traceback" not in told
