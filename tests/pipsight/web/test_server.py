"""The server's thread, its port and its connections, with other systems' answers played where they differ."""

import asyncio
import socket
import struct
import threading
import time
from contextlib import ExitStack, suppress

import httpx2
import ifaddr
import pytest

from pipsight.cli.app import run
from pipsight.web import limits, server
from pipsight.web.lan import network
from tests.webcam import eventually

UPLOAD = b"POST /api/v1/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50000\r\n\r\n"


def connect(client):
    return socket.create_connection(("127.0.0.1", client.base_url.port), timeout=30)


def test_the_server_leaves_no_thread_and_frees_its_port_with_a_page_open(store, saved):
    with httpx2.Client(trust_env=False) as browser:
        with server.serving(store, port=0) as site:
            events = browser.send(browser.build_request("GET", site.link(f"{saved()}/events")), stream=True)
            lines = events.iter_lines()
            assert (events.status_code, site.phone_links(), next(lines)[:5]) == (200, [], "data:")
        list(lines)  # ends cleanly, or raises
    eventually(lambda: "server" not in [thread.name for thread in threading.enumerate()])
    network.listen(site.port).close()


def test_a_server_that_cannot_start_says_why_to_its_caller(store, monkeypatch):
    monkeypatch.setattr("uvicorn.Config.load", lambda config: 1 / 0)
    with pytest.raises(ZeroDivisionError), server.serving(store, port=0):
        pytest.fail("nothing is served")


@pytest.mark.parametrize("flags", [[], ["--lan"]])
def test_a_port_in_use_is_explained_where_the_system_would_share_it(flags, capsys, monkeypatch):
    with network.listen(0) as taken:
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("macOS would allow this"))
        assert run(["serve", "--no-browser", *flags, "--port", str(taken.getsockname()[1])]) == 1
    assert "running already" in capsys.readouterr().err


def test_windows_own_event_loop_is_not_used(store, serve, monkeypatch):
    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("that is the Proactor on Windows"))
    with serve(store) as address:
        assert httpx2.get(address, trust_env=False).status_code == 200


@pytest.mark.parametrize("lan", [False, True])
def test_phones_that_drop_while_connecting_stop_nothing_and_print_nothing(
    lan, store, serve, monkeypatch, capfd, caplog
):
    accept, faults = socket.socket.accept, [ConnectionResetError(64, "The network name is no longer available")]

    def fails_once(listener):
        if faults:
            raise faults.pop()
        return accept(listener)

    with serve(store, lan=lan) as address, httpx2.Client(base_url=address, trust_env=False, verify=False) as client:
        monkeypatch.setattr(socket.socket, "accept", fails_once)
        for said in (b"", b"\x16\x03\x01", b"GET / HT"):
            with connect(client) as phone:
                phone.sendall(said)
                phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # closes with a reset
        assert client.get("/", timeout=30).status_code == (401 if lan else 200)
    assert (faults, capfd.readouterr().err, caplog.text) == ([], "", "")


def test_a_connection_past_the_limit_is_refused_at_once_and_gets_in_when_there_is_room(client, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 1)
    with connect(client) as first:
        first.sendall(b"GET /api/v1/games HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert first.recv(12) == b"HTTP/1.1 200"
        with connect(client) as second:
            assert b"too_busy" in second.makefile("rb").read()

    def gets_in():
        with suppress(httpx2.TransportError):
            return client.get("/api/v1/games").status_code == 200

    eventually(gets_in)


def answer_to(upload):
    return eventually(lambda: (said := upload.recv(4096)).endswith(b"}") and said.decode())


def test_stalled_uploads_give_up_their_places(client, monkeypatch):
    assert limits.STALL_SECONDS < 30
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.3)
    with ExitStack() as stack:
        uploads = []
        for number in range(limits.PHOTOS_AT_ONCE):
            uploads.append(stack.enter_context(connect(client)))
            uploads[-1].sendall(UPLOAD + b"x" * 4000 * number)
        assert all("upload_stalled" in answer_to(upload) for upload in uploads)
        assert client.post("/api/v1/read", content=b"hello").json()["code"] == "not_a_photo"


@pytest.mark.parametrize(("piece", "code"), [(1, "upload_stalled"), (5000, "not_a_photo")])
def test_a_slow_upload_may_go_on_but_not_a_trickle(piece, code, client, monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.6)
    with connect(client) as upload:
        upload.sendall(UPLOAD)
        for _ in range(10):
            time.sleep(0.08)
            upload.sendall(b"x" * piece)
        upload.sendall(b"x" * (50_000 - 10 * piece))
        assert code in answer_to(upload)


def test_an_event_stream_may_be_silent_for_longer_than_an_upload(client, saved, store, monkeypatch):
    game = saved()
    client.get(game)
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.1)
    with client.stream("GET", f"{game}/events") as events:
        time.sleep(0.3)
        store.save(store.load(1).rename_player("Ola", "Kari"))
        assert any("Kari" in line for line in events.iter_lines())


@pytest.mark.parametrize(
    "adapters",
    [
        {"bridge100": "192.168.64.1", "utun4": "100.101.7.9", "en0": "172.20.10.2"},
        {"tailscale0": "100.101.7.9", "cscotun0": "10.8.0.14", "docker0": "172.17.0.1", "wlp2s0": "10.93.4.117"},
        {"enp3s0": "192.168.1.20", "wlp2s0": "172.20.10.3"},
        {"an adapter that we do not know": "192.168.56.1", "eth1": "100.70.3.4", "wlan0": "10.0.0.7"},
        {
            "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter for Windows x64": "192.168.200.14",
            "Tailscale Tunnel": "100.101.7.9",
            "Hyper-V Virtual Ethernet Adapter": "172.29.16.1",
            "Intel(R) Wi-Fi 6 AX201 160MHz": "172.20.10.2",
        },
    ],
)
def test_the_phones_network_comes_first_and_the_others_are_offered_too(adapters, monkeypatch):
    known = adapters | {"lo": "127.0.0.1", "unplugged": "169.254.3.4"}
    listed = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in known.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    addresses = network.lan_addresses()
    assert addresses[0] == list(adapters.values())[-1]
    assert sorted(addresses) == sorted(adapters.values())
