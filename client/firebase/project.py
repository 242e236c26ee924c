"""A Firebase project and its parts, as Google's CLI shows and makes them."""

import json
import re
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import Struct

from client.core.address import Address
from client.core.room.host_link import KEY_DIGITS
from client.files import home
from client.firebase.setup import read_project
from client.firebase.tool import Tool, ToolFailure
from client.i18n import _

T = TypeVar("T")

NAME = "Cheat"
"""A project, a web app or a release of the page is known as ours by this name."""
REGIONS = ("us-central1", "europe-west1", "asia-southeast1")
"""In the order of the CLI's menu."""
DOWN, ENTER = "\x1b[B", "\r"
PUBLIC, RULES = "public", "rules.json"


class WebApp(Struct, rename="camel"):
    app_id: str
    platform: str = "WEB"
    display_name: str = ""


class HostingSite(Struct, rename="camel"):
    name: str
    default_url: str
    type: str = ""

    @property
    def id(self) -> str:
        return self.name.rpartition("/")[2]


class LiveRules(Struct):
    """The access rules that a database has now."""

    text: str

    @property
    def places(self) -> set[str] | None:
        """The top-level paths that they name. None if they are not plain JSON, as ours are."""
        with suppress(ValueError, LookupError, TypeError):
            return {key for key in json.loads(self.text)["rules"] if not key.startswith(".")}
        return None

    @property
    def are_ours(self) -> bool:
        return (self.places or set()) - {"hosts", "closing"} == {"doors", "rooms"}

    @property
    def host_keys(self) -> list[str]:
        """The first is that of the machine that wrote the rules."""
        return list(dict.fromkeys(re.findall(f"'([0-9a-f]{{{KEY_DIGITS}}})'", self.text)))


def nearest_region(hours_from_utc: float) -> str:
    america, europe, asia = REGIONS
    if hours_from_utc < -1:
        return america
    return europe if hours_from_utc < 5 else asia


class Project:
    def __init__(self, tool: Tool, id: str) -> None:
        self._tool, self.id = tool, id

    def apps(self) -> list[WebApp]:
        """Those for phones are listed too."""
        return self._ask(list[WebApp], "apps:list")

    def rules(self) -> LiveRules | None:
        """None if the project has no database."""
        try:
            return LiveRules(self._read("/.settings/rules"))
        except ToolFailure as failure:
            if "haven't created a Realtime Database" in str(failure):
                return None
            raise

    def has_data(self) -> bool:
        return self._read("/", "--shallow").strip() != "null"

    def site(self) -> HostingSite | None:
        listed = self._ask(dict[str, list[HostingSite]], "hosting:sites:list")["sites"]
        return next((site for site in listed if site.type == "DEFAULT_SITE"), None)

    def shows_another_page(self, site: HostingSite) -> bool:
        listed = self._ask(dict[str, Any], "hosting:channel:list", "--site", site.id)["channels"]
        live = (each.get("release") for each in listed if each["name"].endswith("/live"))
        return any(release and release.get("message") != NAME for release in live)

    def make_database(self, region: str) -> None:
        """Only `init` makes a project's first database, and it takes no flags for its questions."""
        answers = {
            "What file should be used": ENTER,
            "It seems like you": "y" + ENTER,
            "Please choose the location": DOWN * REGIONS.index(region) + ENTER,
            "Would you like to install": "n" + ENTER,  # These are skills for coding agents.
        }
        self._tool.run("init", "database", "--project", self.id, answers=answers)

    def make_app(self) -> WebApp:
        """This also makes the Hosting site, if there is none."""
        return self._ask(WebApp, "apps:create", "WEB", NAME)

    def make_site(self) -> HostingSite:
        return self._ask(HostingSite, "hosting:sites:create", self.id)

    def address(self, app: WebApp) -> Address:
        config = self._ask(dict[str, Any], "apps:sdkconfig", "WEB", app.app_id)["sdkConfig"]
        if "databaseURL" not in config:
            raise ToolFailure(_("Google does not list the new database yet."))
        return read_project(config["databaseURL"], config["apiKey"])

    def allow_anonymous_sign_in(self) -> None:
        self._tool.configure({"auth": {"providers": {"anonymous": True}}})
        self._ask(dict, "deploy", "--only", "auth")

    def publish(self, rules: str, site: HostingSite, hosting: dict[str, object]) -> None:
        """The page is in PUBLIC. Neither it nor the rules go live until both have been accepted."""
        home.save(self._tool.scratch / RULES, rules.encode())
        hosting = {"site": site.id, "public": PUBLIC, **hosting}
        self._tool.configure({"database": {"rules": RULES}, "hosting": hosting})
        self._ask(dict, "deploy", "--only", "database,hosting", "--message", NAME)

    def _read(self, path: str, *flags: str) -> str:
        return self._tool.run("database:get", path, *flags, "--project", self.id)

    def _ask(self, kind: type[T], *arguments: str) -> T:
        return self._tool.ask(kind, *arguments, "--project", self.id)
