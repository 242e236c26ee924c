"""Sharing out what there is only so much of: in all, to each address and to each user."""

from collections import Counter
from collections.abc import Callable

from client.lan.database.accounts import Caller
from client.lan.database.errors import HttpError

ALL = "all", "callers"


class Quota:
    """An amount of up to `free` is always granted, and is not counted.

    Callers whose address or user is not known are many people, and share only the whole.
    """

    def __init__(
        self,
        in_all: int,
        per_address: int,
        per_user: int,
        refusal: Callable[[], HttpError],
        free: int = 0,
    ) -> None:
        self._caps = in_all, per_address, per_user
        self._refusal, self._free = refusal, free
        self._used: Counter[tuple[str, str | None]] = Counter()

    @property
    def total(self) -> int:
        return self._used[ALL]

    def is_used_by(self, caller: Caller) -> bool:
        return ("user", caller.uid) in self._used

    def share(self, caller: Caller, amount: int = 0) -> "Share":
        share = Share(self, caller)
        share.resize(amount)
        return share

    def exchange(self, caller: Caller, old: int, new: int) -> None:
        change = sum(sign * size for sign, size in ((-1, old), (1, new)) if size > self._free)
        holders = ALL, ("address", caller.address), ("user", caller.uid)
        most = {key: cap for key, cap in zip(holders, self._caps, strict=True) if key[1]}
        if change > 0 and any(self._used[key] + change > most[key] for key in most):
            raise self._refusal()
        for key in most:
            self._used[key] += change
            if not self._used[key]:
                del self._used[key]


class Share:
    """What one caller holds of a quota, until it is closed."""

    def __init__(self, quota: Quota, caller: Caller) -> None:
        self.caller = caller
        self.amount = 0
        self._quota = quota

    def resize(self, amount: int) -> None:
        """Raises the quota's refusal, and changes nothing, if there is not that much."""
        self._quota.exchange(self.caller, self.amount, amount)
        self.amount = amount

    def close(self) -> None:
        self.resize(0)
