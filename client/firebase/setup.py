"""What passes between the Firebase console and the game: a web app's config."""

import re

from client.core.address import Address, parse_address
from client.errors import Failure
from client.i18n import _

MAX_CONFIG = 20_000
"""Characters. The console's longest snippet has under a tenth as many."""

PLAIN_QUOTES = str.maketrans("“”„«»‘’`'", '"' * 9)
# Strings are matched too, so that the slashes of a URL do not start a comment.
STRING_OR_COMMENT = re.compile(r'("[^"\r\n]*")|//[^\r\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)


def read_config(text: str) -> Address:
    """Take the address from a config, as JSON or within any of the console's snippets."""
    if len(text) > MAX_CONFIG:
        raise Failure(_("That is too long to be a Firebase config."))
    code = _code(text)
    if _field(code, "private_key"):
        raise Failure(_("That is a service account's secret key. Paste the web app's config."))
    if not (api_key := _field(code, "apiKey")):
        raise Failure(_("There is no apiKey in that. Paste the web app's whole firebaseConfig."))
    if not (url := _field(code, "databaseURL")):
        message = _(
            "That config has no databaseURL. Create the Realtime Database first,"
            " then copy the config again."
        )
        raise Failure(message)
    return read_project(url, api_key)


def read_project(url: str, api_key: str) -> Address:
    if not (address := parse_address(url, api_key)).on_firebase:
        message = _("A Firebase database's address ends in firebaseio.com or firebasedatabase.app.")
        raise Failure(message)
    return address


def read_project_id(text: str) -> str:
    """It may come within the address of a page of the console."""
    project = re.sub(r".*/project/([^/?#]*).*", r"\1", text.strip().lower())
    if not re.fullmatch(r"[a-z][a-z0-9-]{4,28}[a-z0-9]", project):
        message = _("A project's ID has 6 to 30 letters, digits and hyphens, as in friday-cards.")
        raise Failure(message)
    return project


def is_whole(text: str) -> bool:
    """Has a paste reached its config's closing brace? The braces of an import hold no colon."""
    return re.search(r"\{[^{}:]*:[^{}]*\}", _code(text)) is not None


def _code(text: str) -> str:
    return STRING_OR_COMMENT.sub(r"\1", text.translate(PLAIN_QUOTES))


def _field(code: str, name: str) -> str:
    found = re.findall(rf'\b{name}"?\s*:\s*"([^"]*)"', code, re.IGNORECASE)
    values = {value.strip() for value in found}
    if len(values) > 1:
        raise Failure(_("That has more than one {field}. Paste one config.").format(field=name))
    return values.pop() if values else ""


def read_page(text: str) -> str:
    """The address of a published page. An empty text means that there is none."""
    url = text.strip().partition("#")[0]
    parts = re.fullmatch(r"(?ai)(https?://)?([\w.-]+(?::\d+)?)(/[\w./~%-]*)?", url)
    if url and not parts:
        raise Failure(_("A page's address looks like https://NAME.web.app/."))
    return (f"{parts[1] or 'https://'}{parts[2]}".lower() + (parts[3] or "/")) if parts else ""
