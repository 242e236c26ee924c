"""The page's one Python object. Presses come in, and each change goes out as a whole screen."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import msgspec

from client.core.actions import SetCallBar, SetPace
from client.core.plans import Joining, Plan, good_name
from client.core.ports import Ports
from client.core.room.invite import read_invite
from client.errors import Failure
from client.i18n import _
from client.present.look import Look
from client.web.worker.bridge import Bridge, Call
from client.web.worker.menu import PageMenu
from client.web.worker.screen import Body, Button, CardFace, Controls, WaitingBody, Whole
from client.web.worker.sheets import settings_sheet, speak
from client.web.worker.shell import PagePreferences, Shell
from client.web.worker.storage import BrowserStorage
from client.web.worker.store import BrowserNetwork
from client.web.worker.visit import Visit
from models.card import Card

MOST_PIPS = 10


class PageApp:
    """`url` is the page's own, with the invite in its fragment."""

    def __init__(self, call: Call, url: str, stored: str) -> None:
        self.bridge = bridge = Bridge(call)
        self._url, self._controls = url, Controls()
        self._shell = Shell(bridge, _read_preferences(stored), self._draw)
        network = BrowserNetwork(bridge, url.partition("#")[0])
        self._ports = Ports(bridge, BrowserStorage(bridge), network)
        self._menu = PageMenu(self._shell, self._ports.storage, self._sit)
        self._visit: Visit | None = None
        self._failed: tuple[Failure, Plan] | None = None
        speak(self._shell.prefs.language)
        bridge.follow(self._hear, "presses")
        self._menu.refresh()
        self._shell.redraw()

    def _hear(self, press: list[str]) -> None:
        id, value = press
        try:
            if id in ("join", "watch"):
                self._join(value, watch=id == "watch")
            else:
                self._controls.use(id, value)
        except Failure as failure:
            self._shell.say(str(failure), complaint=True)
        self._shell.redraw()

    def _join(self, name: str, *, watch: bool) -> None:
        # With "settings", a seat that this browser has in the room comes before any new one.
        plan = Joining(name, self._url, watch=watch, name_from="settings")
        try:
            plan = replace(plan, name=good_name(name))
            self._shell.remember(name=plan.name)
            self._check_link()
        except Failure as failure:
            self._ended(plan, failure)
        else:
            self._sit(plan)

    def _check_link(self) -> None:
        address = None
        with suppress(Failure):
            address = read_invite(self._url).address
        if not address:
            raise Failure(_("This link is not a whole invite. Ask your host for it again."))
        if (urlsplit(self._url).scheme, urlsplit(address.url).scheme) == ("https", "http"):
            line = _("This page cannot reach a room on a LAN. Open {url} instead.")
            raise Failure(line.format(url=read_invite(self._url).link("/")))

    def _sit(self, plan: Plan) -> None:
        self._failed = None
        self._visit = visit = Visit(self._shell, plan, self._ports, partial(self._ended, plan))
        visit.session.open()

    def _ended(self, plan: Plan, failure: Failure | None) -> None:
        self._visit, self._failed = None, (failure, plan) if failure else None
        self._shell.close()
        self._menu.refresh()
        self._shell.redraw()
        if isinstance(plan, Joining) and not failure:
            self.bridge.tell("left")

    def _draw(self) -> None:
        self._controls = controls = Controls()
        shell, visit = self._shell, self._visit
        settings = partial(settings_sheet, shell, changed=self._apply_settings)
        tools = visit.tools(controls) if visit else dict[str, Button]()
        tools["settings"] = controls.button(_("Settings"), partial(shell.open, settings))
        body, asked = self._body(controls), visit and visit.sheet(controls)
        whole = Whole(
            title=visit.title if visit else "",
            tools=tools,
            alert=visit.alert if visit else "",
            toast=shell.toast,
            body=body,
            talk=visit.talk(controls) if visit else None,
            sheet=asked or (shell.sheet(controls) if shell.sheet else None),
        )
        look = visit.table.look if visit and visit.table else Look()
        face = partial(_face, replace(look, four_colour=shell.prefs.four_colour == "on"))
        self.bridge.tell("show", msgspec.to_builtins(whole, enc_hook=face))

    def _body(self, controls: Controls) -> Body:
        if self._visit:
            return self._visit.body(controls)
        if not self._failed:
            return self._menu.draw(controls)
        failure, plan = self._failed
        again = controls.button(_("Try again"), partial(self.bridge.tell, "left"), "main")
        bots = controls.button(_("Play against bots"), partial(setattr, self, "_failed", None))
        return WaitingBody(str(failure), [again, bots] if isinstance(plan, Joining) else [bots])

    def _apply_settings(self) -> None:
        if self._visit:
            self._visit.send(SetPace(self._shell.options.pace))
            self._visit.send(SetCallBar(self._shell.options.call_bar))


def _read_preferences(stored: str) -> PagePreferences:
    """A value that this version does not know gives way to its default, and the others stay."""
    known: dict[str, Any] = {}
    for key, value in json.loads(stored).items():
        with suppress(msgspec.ValidationError):
            msgspec.convert({key: value}, PagePreferences)
            known[key] = value
    return msgspec.convert(known, PagePreferences)


def _face(look: Look, card: Card) -> CardFace:
    if not card.suit:
        return CardFace("", "★", look.ink(""), 0, look.card(card))
    number = int(card.index) if card.index.isdecimal() else int(card.index == "A")
    name = f"{card.index} {_(look.suits[card.suit].name)}"
    pips = number if number <= MOST_PIPS else 0
    return CardFace(card.index, look.suit(card.suit), look.ink(card.suit), pips, name)
