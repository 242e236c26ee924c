"""Invites: `friday@192.168.1.5:8765`, or `friday+SECRET@NAME.firebaseio.com/APIKEY`."""

import re
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import quote, unquote

from client.core.address import Address, parse_address
from client.core.plans import good_name
from client.errors import Failure
from client.i18n import _
from models.player import name_key, tidy

DEFAULT_PORT = 8765
EVERY_INTERFACE = "0.0.0.0"
LONGEST_INVITE = 600
SECRET_BYTES = 12

_SECRET = re.compile(rf"(.+)\+([0-9a-f]{{{2 * SECRET_BYTES}}})", re.IGNORECASE)


@dataclass(frozen=True)
class Invite:
    room: str
    secret: str = ""
    """Only a private room has one. Without it, the room's door cannot be found."""
    address: Address | None = None
    """None when there is only a name to go by."""

    @property
    def door(self) -> str:
        """The key under which a database knows the room. A name never becomes a path."""
        return "d" + sha256(f"{name_key(self.room)}\n{self.secret}".encode()).hexdigest()[:32]

    def __str__(self) -> str:
        """One word that a shell leaves alone."""
        text = "".join(char if char.isalnum() else quote(char, safe="") for char in self.room)
        text = re.sub(r"^[-~]", lambda first: f"%{ord(first[0]):X}", text)
        if self.secret:
            text += f"+{self.secret}"
        if self.address:
            usual_scheme = "https://" if self.address.api_key else "http://"
            text += "@" + self.address.url.removeprefix(usual_scheme)
            text += f"/{self.address.api_key}" if self.address.api_key else ""
        return text


def invite_to(room: str, url: str) -> str:
    """For a room that has been heard of nearby."""
    return str(Invite(room, address=Address(url)))


def room_name(text: str) -> str:
    if "@" in text or _SECRET.fullmatch(text):
        raise Failure(_("That looks like an invite. A room's name has no @ in it."))
    return good_name(text)


def read_invite(text: str) -> Invite:
    """An invite or a bare name, as it was typed, or pasted with the command round it."""
    if len(text) > LONGEST_INVITE:
        raise Failure(_("An invite has at most {most} characters.").format(most=LONGEST_INVITE))
    text = tidy(text)
    if "@" in text:
        text = text.rpartition(" join ")[2].strip("\"'“”‘’<>`").rstrip(".,")
    room, at, place = text.partition("@")
    private = _SECRET.fullmatch(room)
    if private:
        room = private[1]
    room = good_name(unquote(room) if at or private else room)
    return Invite(room, private[2].lower() if private else "", _address(place) if at else None)


def _address(place: str) -> Address:
    scheme, separator, rest = place.rpartition("://")
    host, _slash, api_key = rest.partition("/")
    return parse_address(scheme + separator + host, api_key.rstrip("/"))
