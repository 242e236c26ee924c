"""Where a database is, and who a player is to it."""

import re
from urllib.parse import urlsplit

from msgspec import Struct

from client.errors import Failure
from client.i18n import _

FIREBASE_DOMAINS = (".firebaseio.com", ".firebasedatabase.app")
CONSOLE = "console.firebase.google.com"

URL = r"""(?ax)
    (?: (?P<scheme> https? ) :// )?
    (?P<host> (?: [\w-]{1,63} \. ){0,8} [\w-]{1,63} | \[ [0-9a-f:.]{2,45} \] )
    (?: : (?P<port> \d{1,5} ) )?
    /* (?: (?<=/) \.json )?
"""
API_KEY = r"(?a)[\w-]{0,128}"


class Address(Struct, frozen=True, forbid_unknown_fields=True):
    url: str
    api_key: str = ""
    """Empty for an embedded database, which signs players in by itself."""

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def on_firebase(self) -> bool:
        return self.host.endswith(FIREBASE_DOMAINS)


class Identity(Struct, frozen=True):
    """Who a player is to the database. Signing up afresh would make them someone else."""

    uid: str
    refresh_token: str

    def __repr__(self) -> str:
        return f"Identity(uid={self.uid!r})"


def parse_address(url: str, api_key: str = "") -> Address:
    """Read an address as it was typed or pasted. All spellings of one address come out equal."""
    url, api_key = _unwrapped(url).lower(), _unwrapped(api_key)
    if CONSOLE in url:
        message = _("That is a page of the Firebase console. Copy the URL on its Data tab instead.")
        raise Failure(message)
    parts = re.fullmatch(URL, url)
    if not parts or not _can_be_dialled(parts["host"], parts["port"]):
        message = _("A database address looks like 192.168.1.5:8765 or NAME.firebaseio.com.")
        raise Failure(message)
    if not re.fullmatch(API_KEY, api_key):
        raise Failure(_("An API key is made of letters, digits, '-' and '_' only."))
    scheme = parts["scheme"] or ("https" if api_key else "http")
    if parts["host"].endswith(FIREBASE_DOMAINS):
        scheme = "https"
    port = f":{int(parts['port'])}" if parts["port"] else ""
    return Address(f"{scheme}://{parts['host']}{port}", api_key)


def _can_be_dialled(host: str, port: str | None) -> bool:
    try:
        return urlsplit(f"//{host}:{port or 80}").port != 0
    except ValueError:
        return False


def _unwrapped(text: str) -> str:
    """Leave out what a selection with the mouse tends to take along."""
    return text.strip(" \t\r\n\ufeff\u00a0\"'“”‘’«»<>()`*,.")
