"""Invites: `friday@192.168.1.5:8765`, `friday+SECRET@NAME.firebaseio.com/APIKEY`, or
`friday+SECRET@https://example.org/cards/`.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from urllib.parse import quote, unquote, urlsplit

from client.core.address import FOLDER, Address, parse_address
from client.core.plans import good_name
from client.core.room import pasted
from client.errors import Failure
from client.i18n import _
from models.player import name_key

DEFAULT_PORT = 8765
EVERY_INTERFACE = "0.0.0.0"
LONGEST_PASTE = 2000
SECRET_BYTES = 12
OWN_PAGE = "/"
"""Stands for the page that a database serves itself, at whichever address it is reached."""
HOST_KEY = re.compile(r"(?i)(?:(?<=#)host=|host(?:=|%(?:25)*3d)(?=[0-9a-f]{16}))(?P<key>[0-9a-f]*)")
"""What a host link has in place of a room. With 16 digits it is too long to be a room's name."""

_SECRET = re.compile(rf"(.+)\+([0-9a-f]{{{2 * SECRET_BYTES}}})", re.IGNORECASE)
_LINK = re.compile(r"(?i)[^@/?]*?(https?://.*)|\W*+([^@/?]*[/?].*(?:[@#]|%23).*)")
"""A word that has a scheme, or whose # or @ comes after a path or a query has begun."""
_ROOM = re.compile(r"""[\w%.][^\s@()\[\]"“«`*|:：，]*(?=@)""")
_ADDRESS = re.compile(
    r"""(?aix)
    (?P<url> (?: https?:// )? (?: \[ [\w:.]* \] | (?: \.? [\w-] )* ) (?P<port> : \w+ )? )
    (?P<path> (?: / (?: ~? [\w-]+ )? )* ) (?P<rest> [^?&]* )
    """
)
_PAGE_FOLDER = re.compile(rf"(?:{FOLDER}(?=/|$))*")


@dataclass(frozen=True)
class Invite:
    room: str
    secret: str = ""
    """Only a private room has one. Without it, the room's door cannot be found."""
    address: Address | None = None
    """None when there is only a name to go by."""

    @classmethod
    def parse(cls, text: str) -> "Invite":
        """An invite exactly as `str` wrote it. What a player gives goes to `read_invite`."""
        name, _at, place = text.partition("@")
        room, _plus, secret = name.partition("+")
        in_folder = place.endswith("/")
        url, key = (place, "") if in_folder else re.split(r"(?<![:/])/|$", place, maxsplit=1)
        return cls(good_name(unquote(room)), secret, parse_address(url, key) if place else None)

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
        if self.address and self.address.folder:  # Its slashes tell a folder from an API key.
            text += f"@{self.address.url}/"
        elif self.address:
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
        fragment = quote(str(invite), safe="%+@:/[]")
        # A full stop at the end of a link is taken for the sentence's.
        return page + "#" + re.sub(r"\.$", "%2E", fragment)


def invite_to(room: str, url: str) -> str:
    """For a room that has been heard of nearby."""
    return str(Invite(room, address=Address(url)))


def room_name(text: str) -> str:
    if "@" in text or _SECRET.fullmatch(text):
        raise Failure(_("That looks like an invite. A room's name has no @ in it."))
    if unquote(name := good_name(text)) != name:
        raise Failure(_("A link cannot carry a name that has a code such as %20 in it."))
    return name


def read_invite(text: str) -> Invite:
    """A bare name, or an invite or a link with whatever was pasted round it.

    Whatever could be read as either of two hosts is refused, so that neither is contacted.
    """
    if len(text) > LONGEST_PASTE:
        raise Failure(_("An invite has at most {most} characters.").format(most=LONGEST_PASTE))
    message, readings, joined = pasted.restored(text), list[Invite](), ""
    for each in pasted.unwrapped(message):
        if HOST_KEY.search(each):
            raise Failure(_("That is a host link, and no invite. Open it in a browser."))
        with suppress(Failure):
            if invite := _only_invite(each):
                readings, joined = [*readings, invite], each
    if not readings:
        return _only_invite(message) or Invite(room_name(text))
    if len(readings) > 1 and not _is_cut_from(readings[-2], readings[-1], joined):
        raise Failure(_("The invite may go on in the next line. Paste it alone, on one line."))
    return readings[-1]


def _is_cut_from(part: Invite, whole: Invite, text: str) -> bool:
    """A secret, a key, a port or a slash shows where an invite ends. A name could end anywhere."""
    if whole.address and whole.address.api_key:
        return True
    closed = bool(whole.secret and whole.address and f"{whole.address.url}/" in text)
    place_is_sure = whole.address == part.address or _has_port_or_key(whole) or closed
    return place_is_sure and (whole.room == part.room or bool(whole.secret))


def _has_port_or_key(invite: Invite) -> bool:
    return bool(invite.address and (invite.address.api_key or urlsplit(invite.address.url).port))


def _only_invite(message: str) -> Invite | None:
    """A word with no port, key or secret may be an email address, so it counts only if alone."""
    sure, unsure, failures = set[Invite](), set[Invite](), list[Failure]()
    for word in pasted.words(message):
        try:
            if link := _LINK.match(word):
                sure.add(_from_link(link[1] or link[2]))
            elif room := _ROOM.search(word):
                invite = _invite(room[0], _address(word[room.end() + 1 :]))
                (sure if invite.secret or _has_port_or_key(invite) else unsure).add(invite)
            elif _SECRET.fullmatch(word):
                unsure.add(_invite(word, None))
        except Failure as failure:
            failures.append(failure)
    if failures and not sure:
        raise failures[0]
    if len(found := sure or unsure) > 1:
        raise Failure(_("That has more than one invite or link in it. Paste only one."))
    return found.pop() if found else None


def _from_link(link: str) -> Invite:
    """Only the fragment names a room. With no address of its own, the room is at the page's."""
    if "#" not in link:
        link = re.sub(r"^([^?]*?)%(?:25)*23", r"\1#", link)
    if not re.match("(?i)https?://", link):  # A room on a LAN always has a port.
        link = ("http://" if re.match(r"[^/?#]*:\d+(?![^/?#])", link) else "https://") + link
    try:
        url = urlsplit(link)
    except ValueError:
        raise _not_whole() from None
    if "@" in url.netloc:
        raise Failure(_("That link has an @ before its host, which hides where it leads."))
    room = re.match(r"([\w%+.~-]*[\w~-])\.*(@?)", url.fragment)
    if room and room[2]:
        return _invite(room[0][:-1], _address(url.fragment[room.end() :]))
    if re.search("(?i)https?:/", pasted.decoded(url.path + url.query)):
        message = _("That link goes by way of {host}. Use the link that it leads to.")
        raise Failure(message.format(host=parse_address(url.netloc).host))
    if not room:
        raise _not_whole()
    folder = _PAGE_FOLDER.match(url.path)
    assert folder
    return _invite(room[1], parse_address(f"{url.scheme}://{url.netloc}{folder[0]}"))


def _invite(name: str, address: Address | None) -> Invite:
    private = _SECRET.fullmatch(name := pasted.decoded(name))
    room, secret = private.groups() if private else (name, "")
    return Invite(good_name(room), secret.lower(), address)


def _address(text: str) -> Address:
    """What follows an invite's @. Only Firebase has API keys, and only the others have folders."""
    parts = _ADDRESS.match(pasted.decoded(text))
    assert parts
    key, rest = parts["path"].strip("/"), parts["rest"]
    if "@" in rest or (rest[:1].isalnum() and not (parts["port"] or key)):
        raise _not_whole()
    if not key or parse_address(parts["url"]).on_firebase:
        return parse_address(parts["url"], key)
    if "://" not in parts["url"]:
        raise Failure(_("That invite has a folder, but no https:// before its address."))
    return parse_address(parts["url"] + parts["path"])


def _not_whole() -> Failure:
    return Failure(_("This link is not a whole invite. Ask your host for it again."))
