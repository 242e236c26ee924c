"""What a host says about its room, on this machine and on the LAN alike."""

from typing import Literal

from msgspec import Struct

from models.player import tidy

MAX_TEXT = 60
"""Characters. At four bytes each they still fit one string of a DNS TXT record."""


class Nearby(Struct, frozen=True, order=True):
    """A room within reach. Every field is short and printable, whoever sent it."""

    name: str
    url: str
    game: str
    host: str
    """The name of the player who opened it."""


class Advert(Struct, frozen=True):
    id: str
    """Random. It tells one room heard twice from two rooms of one name."""
    key: str
    room: Nearby
    format: Literal[1] = 1


def nearby(name: str, url: str, game: str, host: str) -> Nearby:
    name, game, host = (tidy(text)[:MAX_TEXT] for text in (name, game, host))
    return Nearby(name, url, game, host)
