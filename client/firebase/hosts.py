"""Keeping a project for its owner and the hosts whom they list.

Players are anonymous, and each room signs its host up afresh, so the rules cannot list users. They
list host keys instead, which no player can read. A user becomes a host by writing one of those keys
at `hosts/<uid>`.
"""

import hmac
import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec

from client.core.address import Address, Identity
from client.core.stored import ROOM_LIFETIME, Key
from client.errors import Denied, Failure
from client.files import home
from client.i18n import _

if TYPE_CHECKING:
    from client.firebase.database import Database

KEY_DIGITS = 32


class HostSecret(msgspec.Struct, frozen=True):
    format: Literal[1]
    secret: Key


def host_key(address: Address) -> str:
    """This machine's key. Each project gets another, so one owner cannot use it at the next."""
    if not _secret_path().exists():
        home.save(_secret_path(), msgspec.json.encode(HostSecret(1, secrets.token_hex(32))))
    secret = bytes.fromhex(home.load(_secret_path(), HostSecret).secret)
    return hmac.digest(secret, address.url.encode(), "sha256").hex()[:KEY_DIGITS]


def read_keys(words: Sequence[str]) -> list[str]:
    keys = " ".join(words).lower().replace(",", " ").split()
    if not all(re.fullmatch(f"[0-9a-f]{{{KEY_DIGITS}}}", key) for key in keys):
        message = _("A host key has {count} digits and letters. firebase setup prints it.")
        raise Failure(message.format(count=KEY_DIGITS))
    return keys


def sign_in(database: "Database") -> Identity:
    """Sign in, as a host if the project's rules list this machine."""
    identity = database.sign_in()
    if database.address.api_key and _secret_path().exists():
        with suppress(Denied):
            database.put(("hosts", identity.uid), host_key(database.address))
    return identity


def only_for(keys: Sequence[str], rules: str) -> str:
    """These rules, changed so that only the holders of `keys` can open rooms."""

    def listed(place: str) -> str:
        return " || ".join(f"{place}.val() === '{key}'" for key in dict.fromkeys(keys))

    def require(node: dict[str, str], condition: str) -> None:
        node[".validate"] = f"({node['.validate']}) && ({condition})"

    top = json.loads(rules)["rules"]
    room, is_host = top["rooms"]["$room"], listed("root.child('hosts/' + auth.uid)")
    require(room["meta"], is_host)
    # A guest who has taken a room over may renew its listing, but not make another.
    same_room = "newData.child('room').val() === data.child('room').val()"
    require(top["doors"]["$door"], f"{same_room} || {is_host}")
    # Firebase keeps a room until its host next sweeps, and an old invite must not fill it up.
    require(room, f"newData.child('meta/created').val() > now - {ROOM_LIFETIME * 1000}")
    own = "auth != null && $uid === auth.uid"
    top["hosts"] = {"$uid": {".write": own, ".validate": listed("newData")}}
    return json.dumps({"rules": top}, indent=2) + "\n"


def _secret_path() -> Path:
    return home.config_folder() / "host-secret.json"
