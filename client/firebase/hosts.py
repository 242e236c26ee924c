"""Keeping a project for its owner and the hosts whom they list.

Players are anonymous, and each room signs its host up afresh, so the rules cannot list users. They
list host keys instead, which no player can read. A user becomes a host by writing one of those keys
at `hosts/<uid>`.
"""

import hmac
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec

from client.core.address import Address, Identity
from client.core.room.host_link import KEY_DIGITS
from client.core.stored import Key
from client.errors import Denied, Failure
from client.files import home
from client.i18n import _

if TYPE_CHECKING:
    from client.firebase.database import Database


class HostSecret(msgspec.Struct, frozen=True):
    format: Literal[1]
    secret: Key


class Friends(msgspec.Struct, frozen=True):
    format: Literal[1]
    keys: dict[str, list[str]]
    """The host keys that the rules list beside this machine's, by the project's URL."""


class LinkKeys(msgspec.Struct, frozen=True):
    format: Literal[1]
    keys: dict[str, str]
    """The key in each database's host link, by the database's URL."""


def link_key(address: Address, *, new: bool = False) -> str:
    """The key in the owner's host link. A `new` one withdraws the old, once the rules list it."""
    path = home.config_folder() / "host-links.json"
    keys = home.load(path, LinkKeys).keys if path.exists() else {}
    if new or address.url not in keys:
        keys[address.url] = secrets.token_hex(KEY_DIGITS // 2)
        home.save_json(path, LinkKeys(1, keys))
    return keys[address.url]


def keys_to_list(
    address: Address, friends: list[str] | None, listed: list[str], *, new_link: bool = False
) -> list[str]:
    """For a project's rules: this machine's key, the host link's, and then the friends'."""
    own = host_key(address), link_key(address)
    friends = friends_at(address, friends, [key for key in listed if key not in own])
    return [host_key(address), link_key(address, new=new_link), *friends]


def friends_at(
    address: Address, instead: list[str] | None, at_first: list[str] | None = None
) -> list[str]:
    """They are remembered, so that printing the rules again shuts none of them out.

    `at_first` are those whom the rules list already, for a project with no friends on record.
    """
    path = home.config_folder() / "host-friends.json"
    keys = home.load(path, Friends).keys if path.exists() else {}
    if instead is None and address.url not in keys:
        instead = at_first
    if instead is not None:
        keys[address.url] = instead
        home.save_json(path, Friends(1, keys))
    return keys.get(address.url, [])


def host_key(address: Address) -> str:
    """This machine's key. Each project gets another, so one owner cannot use it at the next."""
    if not _secret_path().exists():
        home.save_json(_secret_path(), HostSecret(1, secrets.token_hex(32)))
    secret = bytes.fromhex(home.load(_secret_path(), HostSecret).secret)
    return hmac.digest(secret, address.url.encode(), "sha256").hex()[:KEY_DIGITS]


def read_keys(words: Sequence[str]) -> list[str]:
    keys = " ".join(words).lower().replace(",", " ").split()
    if not all(re.fullmatch(f"[0-9a-f]{{{KEY_DIGITS}}}", key) for key in keys):
        message = _(
            "A host key has {count} digits and letters. It is printed for whoever tries to host."
        )
        raise Failure(message.format(count=KEY_DIGITS))
    return list(dict.fromkeys(keys))


def sign_in(database: "Database") -> Identity:
    """Sign in, as a host if the project's rules list this machine."""
    identity = database.sign_in()
    if database.address.api_key and _secret_path().exists():
        with suppress(Denied):
            database.put(("hosts", identity.uid), host_key(database.address))
    return identity


def _secret_path() -> Path:
    return home.config_folder() / "host-secret.json"
