"""Anonymous accounts. A token is its own signed record, so nothing is stored for a user."""

import hmac
import math
import secrets
import time
from dataclasses import dataclass

from client.lan.database.clock import Clock
from client.lan.database.errors import denied, malformed
from client.lan.database.limits import HOUR, Limits, Throttle


@dataclass(frozen=True)
class Caller:
    address: str
    """Empty if it is not known."""
    uid: str | None = None
    expires: float = math.inf
    """When the token ends, by `time.monotonic`."""
    admin: bool = False


@dataclass(frozen=True, repr=False)
class Grant:
    uid: str
    token: str
    refresh_token: str
    expires_in: str
    """Seconds, in a string, as Google sends them."""


class Accounts:
    def __init__(self, secret: bytes, clock: Clock, limits: Limits) -> None:
        self._secret, self._clock = secret, clock
        self._lifetime = limits.token_lifetime
        hourly = limits.sign_ups_per_hour
        self._sign_ups = Throttle(hourly / HOUR, hourly, "TOO_MANY_ATTEMPTS_TRY_LATER")

    def sign_up(self, address: str) -> Grant:
        self._sign_ups.admit(address)
        return self._grant(secrets.token_hex(14))

    def refresh(self, refresh_token: str) -> Grant:
        match self._verify(refresh_token):
            case ["refresh", uid]:
                return self._grant(uid)
        raise malformed("INVALID_REFRESH_TOKEN")

    def identify(self, token: str, address: str) -> Caller:
        match self._verify(token):
            case ["id", uid, milliseconds]:
                if (left := int(milliseconds) - self._clock.now()) <= 0:
                    raise denied("Auth token is expired")
                return Caller(address, uid, time.monotonic() + left / 1000)
        raise denied("Could not parse auth token.")

    def _grant(self, uid: str) -> Grant:
        expires = self._clock.now() + round(self._lifetime * 1000)
        token, refresh_token = self._sign(f"id.{uid}.{expires}"), self._sign(f"refresh.{uid}")
        return Grant(uid, token, refresh_token, str(math.ceil(self._lifetime)))

    def _sign(self, claim: str) -> str:
        return f"{claim}.{hmac.digest(self._secret, claim.encode(), 'sha256').hex()}"

    def _verify(self, token: str) -> list[str]:
        """The parts of a token's claim, or none unless this database signed it."""
        claim = token.rpartition(".")[0]
        genuine = token.isascii() and hmac.compare_digest(token, self._sign(claim))
        return claim.split(".") if genuine else []
