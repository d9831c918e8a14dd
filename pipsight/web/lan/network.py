"""This computer's addresses, and the sockets that the server listens on."""

import errno
import re
import socket
from collections.abc import Mapping
from ipaddress import IPv4Address, IPv4Network
from typing import Any

import ifaddr

from pipsight_texts.errors import PipsightError

LOOPBACK = "127.0.0.1"
KNOCK_SECONDS = 0.2  # Windows takes two seconds to say that nobody listens

# Linux and macOS give adapters short names, and Windows describes them.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|feth|ipsec|lx[cd]br|podman|ppp|tap|u?tun|vbox|veth|virbr|vmnet|vnic|wg|zt)"
    r"|anyconnect|cscotun|hamachi|hyper-v|nordlynx|tailscale|tunnel|virtual|vmware|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_PHONE_HOTSPOTS = IPv4Network("172.20.10.0/28"), IPv4Network("192.168.43.0/24")  # iPhones, and older Androids
_HOMES = IPv4Network("192.168.0.0/16")


def at_computer(scope: Mapping[str, Any]) -> bool:
    """Whether a request is from this computer's own browser. All others come over HTTPS."""
    ends = scope.get("client"), scope.get("server")
    return scope["scheme"] == "http" and all(end and end[0] == LOOPBACK for end in ends)


def lan_addresses() -> list[str]:
    """The addresses that a phone might reach, the likeliest first."""
    found = [
        (adapter.nice_name, IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda each: _unlikeliness(*each))
    return list(dict.fromkeys(str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)))


def _unlikeliness(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    return (
        _VIRTUAL.search(adapter) is not None,
        address.packed[-1] == 1,  # a router's place, so this computer made the network, as for a virtual machine
        not any(address in hotspot for hotspot in _PHONE_HOTSPOTS),
        not address.is_private,
        address not in _HOMES,
    )


def listen(port: int) -> socket.socket:
    """For this computer alone. Port 0 takes any free one."""
    try:
        if port and is_taken(port):
            raise OSError(errno.EADDRINUSE, "Address already in use")
        return socket.create_server((LOOPBACK, port), backlog=socket.SOMAXCONN)
    except OSError as error:
        raise _unusable(port, error) from error


def listen_at(addresses: list[str], port: int) -> list[socket.socket]:
    """For phones. An adapter that is down keeps its address on some systems, so one that works is enough."""
    sockets, trouble = [], None
    for address in set(addresses) - {LOOPBACK}:
        try:
            sockets.append(socket.create_server((address, port), backlog=socket.SOMAXCONN))
        except OSError as error:
            trouble = error
    if trouble and not sockets:
        raise _unusable(port, trouble) from trouble
    return sockets


def _unusable(port: int, error: OSError) -> PipsightError:
    return PipsightError("port_unusable", port=port, cause=(error.strerror or "").partition(" (")[0])


def is_taken(port: int) -> bool:
    """Asked by knocking, since macOS and Windows let one server have a port on loopback and another everywhere."""
    with socket.socket() as visitor:
        visitor.settimeout(KNOCK_SECONDS)
        return visitor.connect_ex((LOOPBACK, port)) == 0
