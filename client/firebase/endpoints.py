"""Which servers stand behind an address: Google's, Firebase's emulators, or an embedded one."""

import os

from msgspec import Struct

from client.core.address import FIREBASE_DOMAINS, Address, parse_address
from client.errors import BadKey
from client.i18n import _


class Endpoints(Struct, frozen=True):
    database: str
    query: dict[str, str]
    """Goes with every request to the database."""
    sign_up: str
    refresh: str
    delete_user: str
    proxied: bool
    """A proxy leads to the internet, and could not reach a LAN's plain HTTP."""


def endpoints_of(address: Address) -> Endpoints:
    address = parse_address(address.url, address.api_key)  # It may come from an edited file.
    host, secure = address.host, address.url.startswith("https:")
    if address.api_key:
        database, auth = _emulator("DATABASE"), _emulator("AUTH")
    elif host.endswith(FIREBASE_DOMAINS):
        raise BadKey(_("A Firebase database needs its API key. Use the invite, or firebase setup."))
    else:
        database, auth = None, address.url
    # An emulator serves Google's hosts as folders, and so does the embedded database.
    prefix = f"{auth}/" if auth else "https://"
    key = address.api_key or "embedded"
    return Endpoints(
        database=database or address.url,
        query={"ns": host.partition(".")[0]} if database else {},
        sign_up=f"{prefix}identitytoolkit.googleapis.com/v1/accounts:signUp?key={key}",
        refresh=f"{prefix}securetoken.googleapis.com/v1/token?key={key}",
        delete_user=f"{prefix}identitytoolkit.googleapis.com/v1/accounts:delete?key={key}",
        proxied=not (database and auth) and (bool(address.api_key) or secure),
    )


def _emulator(service: str) -> str | None:
    host = os.environ.get(f"FIREBASE_{service}_EMULATOR_HOST", "").strip()
    return parse_address(host).url if host else None
