"""Who a request comes from, once the doorkeeper has let it in, and the links that they may be given."""

from dataclasses import dataclass

from fastapi import Request

from pipsight.web.lan import network
from pipsight.web.lan.credentials import Lan
from pipsight.web.lan.guests import table_tag
from pipsight_scoring.game.game import Game


@dataclass(frozen=True, slots=True)
class Guest:
    key: str
    tag: str  # of the table that it opens


def guest_of(request: Request) -> Guest | None:
    """None for the host."""
    guest: Guest | None = request.scope.get("pipsight.guest")
    return guest


def lan_of(request: Request) -> Lan | None:
    """None while phones are not let in."""
    lan: Lan | None = request.app.state.listeners.lan
    return lan


def is_still_welcome(request: Request) -> bool:
    """For an answer that lasts, such as a stream of events: whether its guest has not been shut out since."""
    guest, lan = guest_of(request), lan_of(request)
    return guest is None or bool(lan and lan.guests.tag_of(guest.key))


def table_link(request: Request, game: Game) -> str | None:
    """For a guest's phone. None while phones are not let in, and for a guest who came by another key."""
    lan, guest, tag = lan_of(request), guest_of(request), table_tag(game)
    if lan is None or (guest and guest.tag != tag):
        return None
    return lan.link(next(iter(network.lan_addresses()), network.LOOPBACK), f"/games/{game.id}", table=tag)
