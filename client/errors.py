"""The errors that reach a player. Only `Unreachable` and `DiskFull` are worth another try."""

from client.i18n import _


class Failure(Exception):
    """Something was refused or went wrong. The text is one translated line, fit to print."""


class Denied(Failure):
    """The database's rules forbid this, even with a new token."""


class Unreachable(Failure):
    """No answer, or "not now". A write that ends this way may have landed all the same."""


class Busy(Unreachable):
    """The link is good, but the database wants fewer requests."""


class Untrusted(Unreachable):
    """The server's certificate was not accepted. A hotel's sign-in page does this for a while."""


class NoDatabase(Failure):
    """Something answers at the address, but it is not the database."""


class SignInOff(Failure):
    """The Firebase project does not allow anonymous sign-in."""


class BadKey(Failure):
    """The API key is missing or was not accepted."""


class Forgotten(Failure):
    """The database no longer knows this identity, so its seat cannot be taken up again."""


class DiskFull(Failure):
    """This machine's disk, or the database's, had no space for a write. Nothing was changed."""


class PortBusy(Failure):
    """Another program is listening on that port."""


def as_failure(error: Exception) -> Failure:
    """For a thread that must not die unheard. Another error's text might hold a token."""
    if isinstance(error, Failure):
        return error
    return Failure(_("A request went wrong: {error}.").format(error=type(error).__name__))
