"""How a request is turned down."""

from http import HTTPStatus


class HttpError(Exception):
    """An HTTP status and its reason. The reason is protocol, as Firebase's is: not translated."""

    def __init__(self, status: HTTPStatus, reason: str, retry_after: int | None = None) -> None:
        super().__init__(reason)
        self.status = status
        self.reason = reason
        self.retry_after = retry_after


def malformed(reason: str) -> HttpError:
    return HttpError(HTTPStatus.BAD_REQUEST, reason)


def too_large(reason: str) -> HttpError:
    return HttpError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)


def too_many(reason: str, retry_after: int = 5) -> HttpError:
    return HttpError(HTTPStatus.TOO_MANY_REQUESTS, reason, retry_after)


def disk_full() -> HttpError:
    return HttpError(HTTPStatus.INSUFFICIENT_STORAGE, "The database's disk is full")


def denied(reason: str = "Permission denied") -> HttpError:
    """Firebase answers 401 to a bad token and to a rule that says no alike."""
    return HttpError(HTTPStatus.UNAUTHORIZED, reason)
