"""Where a database is."""

from msgspec import Struct


class Address(Struct, frozen=True, forbid_unknown_fields=True):
    url: str
    api_key: str = ""
    """Empty for an embedded database, which signs players in by itself."""
