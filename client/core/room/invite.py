"""Invites: `friday@192.168.1.5:8765`, or `friday+SECRET@NAME.firebaseio.com/APIKEY`."""

import re
from dataclasses import dataclass, replace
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
OWN_PAGE = "/"
"""Stands for the page that a database serves itself, at whichever address it is reached."""

_SECRET = re.compile(rf"(.+)\+([0-9a-f]{{{2 * SECRET_BYTES}}})", re.IGNORECASE)
_LINK = re.compile(
    r"(?P<origin>https?://[^\s/#@]+)[^\s#@]*#(?P<invite>[\w%+@:/.~\[\]-]*[\w~-])", re.I
)
_INVITE = re.compile(
    r"""
    (?P<italics> _ )?
    (?P<room> [\w%.] [^\s@()\[\]<>"“«`*|:：，]* ) @
    (?a:
        (?P<url> (?: https?:// )? (?: \[ [\w:.]* \] | (?: \.? [\w-] )* ) (?P<port> : \w+ )? )
        (?: / (?P<key> [\w-]* ) )?
    )
    (?(italics) _ (?! [\w-] ) )
    """,
    re.IGNORECASE | re.VERBOSE,
)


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
        text = re.sub(r"^[-~_]", lambda first: f"%{ord(first[0]):X}", text)
        if self.secret:
            text += f"+{self.secret}"
        if self.address:
            usual_scheme = "https://" if self.address.api_key else "http://"
            text += "@" + self.address.url.removeprefix(usual_scheme)
            text += f"/{self.address.api_key}" if self.address.api_key else ""
        return text

    def link(self, page: str) -> str:
        """The invite goes in the fragment, which a browser sends to no server."""
        if page == OWN_PAGE and self.address:
            page, invite = f"{self.address.url}/", replace(self, address=None)
        else:
            invite = self
        return f"{page}#{quote(str(invite), safe='%+@:/[]')}"


def invite_to(room: str, url: str) -> str:
    """For a room that has been heard of nearby."""
    return str(Invite(room, address=Address(url)))


def room_name(text: str) -> str:
    if "@" in text or _SECRET.fullmatch(text):
        raise Failure(_("That looks like an invite. A room's name has no @ in it."))
    return good_name(text)


def read_invite(text: str) -> Invite:
    """A bare name, or an invite or a link with whatever was pasted round it."""
    if len(text) > LONGEST_INVITE:
        raise Failure(_("An invite has at most {most} characters.").format(most=LONGEST_INVITE))
    text = tidy(text)
    if link := _LINK.search(text):
        text = link["invite"] if "@" in link["invite"] else f"{link['invite']}@{link['origin']}"
    # A port or a key tells an invite from an email address in the same message.
    found = min(_INVITE.finditer(text), key=lambda m: not (m["port"] or m["key"]), default=None)
    room = found["room"] if found else text
    private = _SECRET.fullmatch(room)
    if private:
        room = private[1]
    room = good_name(unquote(room)) if found or private else room_name(room)
    address = parse_address(found["url"], found["key"] or "") if found else None
    return Invite(room, private[2].lower() if private else "", address)
