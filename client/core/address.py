"""Where a database is, and who a player is to it."""

import re
from urllib.parse import urlsplit

from msgspec import Struct

from client.errors import Failure
from client.i18n import _

FIREBASE_DOMAINS = (".firebaseio.com", ".firebasedatabase.app")
CONSOLE = "console.firebase.google.com"
PUBLIC_URL_HEADER = "Cheat-Public-URL"
"""In which a database behind a proxy says where the world finds it."""
DATA_FOLDERS = ("/rooms", "/doors", "/hosts", "/closing")
"""A database in one of these could not tell its folder from the start of a path."""

FOLDER = r"(?a:/~?[\w-]+)"
URL = rf"""(?aix)
    (?: (?P<scheme> https? ) :// )?
    (?P<host> (?: [\w-]{{1,63}} \. ){{0,8}} [\w-]{{1,63}} | \[ [0-9a-f:.]{{2,45}} \] )
    (?: : (?P<port> \d{{1,5}} ) )?
    (?P<folder> (?(scheme) {FOLDER}{{0,8}} ) )
    /* (?: (?<=/) \.json )?
"""
API_KEY = r"(?a)[\w-]{0,128}"


class Address(Struct, frozen=True, forbid_unknown_fields=True):
    url: str
    """With no slash at its end. Only an embedded database can be in a folder."""
    api_key: str = ""
    """Empty for an embedded database, which signs players in by itself."""

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def folder(self) -> str:
        return urlsplit(self.url).path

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
    url, api_key = _unwrapped(url), _unwrapped(api_key)
    if CONSOLE in url.lower():
        message = _("That is a page of the Firebase console. Copy the URL on its Data tab instead.")
        raise Failure(message)
    parts = re.fullmatch(URL, url)
    if not parts or not _can_be_dialled(parts["host"], parts["port"]):
        raise _not_an_address()
    if not re.fullmatch(API_KEY, api_key):
        raise Failure(_("An API key is made of letters, digits, '-' and '_' only."))
    scheme, host = parts["scheme"] or ("https" if api_key else "http"), parts["host"].lower()
    if on_firebase := host.endswith(FIREBASE_DOMAINS):
        scheme = "https"
    if parts["folder"] and (on_firebase or api_key):
        raise _not_an_address()
    port = f":{int(parts['port'])}" if parts["port"] else ""
    return Address(f"{scheme.lower()}://{host}{port}{parts['folder']}", api_key)


def public_address(url: str) -> Address:
    """Read the URL that a proxy gives a database, and spell it as a browser will."""
    url = _unwrapped(url)
    try:
        address = parse_address(url if "://" in url else f"https://{url}")
    except Failure:
        message = _(
            "A public URL looks like https://example.org/ or https://example.org/cards/."
            " It has no query, and its folder has only Latin letters, digits, '-' and '_'."
        )
        raise Failure(message) from None
    if address.on_firebase:
        raise Failure(_("That is Firebase's address. A public URL is that of your own server."))
    if address.folder in DATA_FOLDERS:
        message = _("The database itself uses the folder {folder}. Choose another.")
        raise Failure(message.format(folder=address.folder))
    usual_port = ":443" if address.url.startswith("https:") else ":80"
    site = address.url.removesuffix(address.folder).removesuffix(usual_port)
    return Address(site + address.folder)


def _not_an_address() -> Failure:
    message = _(
        "A database address looks like 192.168.1.5:8765, https://example.org/cards/"
        " or NAME.firebaseio.com."
    )
    return Failure(message)


def _can_be_dialled(host: str, port: str | None) -> bool:
    try:
        return urlsplit(f"//{host}:{port or 80}").port != 0
    except ValueError:
        return False


def _unwrapped(text: str) -> str:
    """Leave out what a selection with the mouse tends to take along."""
    return text.strip(" \t\r\n\ufeff\u00a0\"'“”‘’«»<>()`*,.")
