"""The model's Device in a browser. Presses come in, and each change goes out as a whole screen."""

import gc
import gettext
import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from client.core.opening import session_for
from client.core.plans import FrontEndOptions, Joining, Plan, Solo, good_name
from client.core.ports import Network, Ports
from client.core.room.host_link import HostLink, read_host_link
from client.core.room.invite import HOST_KEY, read_invite
from client.core.session import Show
from client.core.tasks import Pending
from client.errors import Failure
from client.i18n import _, use_catalogue
from client.model.app import App
from client.model.device import Device, Ended, Send
from client.model.screen import TableBody
from client.model.shell import Shell
from client.present.look import Look
from client.web.worker.bookmark import Bookmark, Press
from client.web.worker.bridge import Bridge, Call
from client.web.worker.links import AddressBar, StoredHostLink, stored_host_link
from client.web.worker.storage import BrowserStorage
from client.web.worker.store import BrowserNetwork
from models.card import Card

LOCALES = Path(__file__).parents[2] / "locales"
MOST_PIPS = 10
SENT_LINES = 40
"""Of the log. Every drawing carries them all, and 200 would double its cost."""


class CardFace(msgspec.Struct):
    """A card as the page draws it."""

    index: str
    suit: str
    ink: str
    pips: int
    """0 on a court card or a joker."""
    name: str


class Arrival(msgspec.Struct):
    """What the page tells its worker at the start."""

    url: str
    """The page's own, with the invite in its fragment."""
    settings: dict[str, object]
    language: str = "en"
    """The browser's."""
    minutes_east: int = 0
    """Its time zone."""
    host: object = None
    """The host link that the browser has kept."""


class PageApp(Device):
    medium = "page"
    storage: BrowserStorage

    def __init__(self, call: Call, arrival: str) -> None:
        self.scheduler = self.bridge = bridge = Bridge(call)
        self._arrival = msgspec.convert(json.loads(arrival), Arrival)
        self.storage = storage = BrowserStorage(bridge)
        self.languages = ["en", *sorted(folder.name for folder in LOCALES.glob("*/"))]
        page = urlsplit(self._arrival.url)._replace(query="", fragment="")
        kept = stored_host_link(self._arrival.host)
        self._network = network = BrowserNetwork(bridge, page.geturl(), kept)
        self._address_bar = AddressBar(bridge, network, self._arrival.url)
        self._past_door = Pending[Network]()
        self._ports = Ports(bridge, storage, network)
        self._drawing_due, self._table, self._slow = False, 0, False
        self._bookmark, self._going_back = Bookmark(), False
        self.model = App(Shell(self, storage.open_settings(self._arrival.settings)))
        self.speak(self.model.shell.settings.language)
        self._read_link()
        bridge.follow(self._hear, "presses")
        self.changed()

    def _read_link(self) -> None:
        """An invite waits at the door for a name. The menu lies hidden behind that, and is idle."""
        url = self._arrival.url
        if HOST_KEY.search(url) or not urlsplit(url).fragment:
            self._past_door.finish(self._network)
        try:
            if link := read_host_link(url):
                self.model.menu.doors.take_host_link(link)
        except Failure as failure:
            self.model.report(str(failure), retry=None)

    def open_network(self) -> Pending[Network]:
        return self._past_door

    def host_link(self) -> HostLink | None:
        return self._network.host_link

    def keep_host_link(self, link: HostLink) -> None:
        self._network.host_link = link
        self.bridge.tell("host", msgspec.to_builtins(StoredHostLink(1, link)))

    def start(self, plan: Plan, options: FrontEndOptions, show: Show, ended: Ended) -> Send:
        self.storage.saved_game = plan.resume if isinstance(plan, Solo) else ""
        self._address_bar.enter(plan)
        session = session_for(plan, options, self._ports, show)
        session.ended.then(ended)
        self.bridge.later(0, session.open)
        return session.take

    def speak(self, language: str) -> None:
        catalogue = gettext.NullTranslations()
        for path in sorted((LOCALES / (language or self._arrival.language)).glob("*.mo")):
            with path.open("rb") as file:
                catalogue.add_fallback(gettext.GNUTranslations(file))
        use_catalogue(catalogue)

    def local_time(self, date: float) -> str:
        local = datetime.fromtimestamp(date, UTC) + timedelta(minutes=self._arrival.minutes_east)
        return f"{local:%Y-%m-%d %H:%M}"

    def download(self, name: str, text: str) -> None:
        self.bridge.tell("download", {"name": name, "text": text})

    def changed(self) -> None:
        """Many changes in a row cost one drawing. Word of slow work has to go out before it."""
        was_slow, self._slow = self._slow, bool(self.model.visit and self.model.visit.progress)
        if self._slow and not was_slow:
            self._draw()
        elif not self._drawing_due:
            self._drawing_due = True
            self.bridge.later(0, self._draw)

    def _draw(self) -> None:
        self._drawing_due, screen, visit = False, self.model.draw(), self.model.visit
        if self._going_back:
            return
        if self._past_door.done:
            self._address_bar.follow(screen, visit)
        if self._bookmark.move(screen, visit, self.storage.saved_game):
            self.bridge.tell("bookmark", self._bookmark.presses)
        if isinstance(body := screen.body, TableBody):
            del body.log[:-SENT_LINES]
            if body.number != self._table:
                self._table = body.number
                gc.collect()  # Python would keep old games, and WebAssembly gives no memory back.
        face = partial(_face, visit.table.look if visit and visit.table else Look())
        self.bridge.tell("show", msgspec.to_builtins(screen, enc_hook=face))

    def _hear(self, press: list[str]) -> None:
        """The door and the browser have presses of their own, besides the model's controls."""
        id, value = press
        self._bookmark.note(id, value)
        if id == "bookmark":
            self._going_back = True
            self.bridge.start(self._go_back(json.loads(value)))
        elif id in ("door join", "door watch", "door return"):
            self._enter(value, watch=id == "door watch", typed=id == "door join")
        elif id == "online" and self.model.visit:
            self.model.visit.offline = self.model.visit.in_room and value == "false"
        else:
            self.model.press(id, value)
        self.changed()

    async def _go_back(self, presses: list[Press]) -> None:
        """The screens on the way are not shown."""
        self.model.draw()
        for id, value in presses:
            # The Storage answers in order, so after this the menu has all that it asked for.
            with suppress(Failure):
                await self.storage.seats(None)
            self._hear([id, value])
        self._going_back = False

    def _enter(self, text: str, *, watch: bool, typed: bool) -> None:
        def ended(failure: Failure | None) -> None:
            self.bridge.tell("visit", None)
            self.model.report(str(failure or ""), retry=join)

        def join() -> None:
            self.bridge.tell("visit", "watch" if watch else "join")
            # With "settings", a seat that this browser has in the room comes before any new one.
            plan = Joining(name, self._arrival.url, watch=watch, name_from="settings")
            self.model.sit(plan, ended, name=name if typed else "")

        self._past_door.finish(self._network)
        try:
            self.model.shell.remember(name=(name := good_name(text)))
            self._check_link()
        except Failure as failure:
            self.bridge.tell("visit", None)
            self.model.report(str(failure), retry=partial(self.bridge.tell, "door"))
        else:
            join()

    def _check_link(self) -> None:
        url, address = self._arrival.url, None
        with suppress(Failure):
            address = read_invite(url).address
        if not address:
            raise Failure(_("This link is not a whole invite. Ask your host for it again."))
        if (urlsplit(url).scheme, urlsplit(address.url).scheme) == ("https", "http"):
            line = _("This page cannot reach a room on a LAN. Open {url} instead.")
            raise Failure(line.format(url=read_invite(url).link("/")))


def _face(look: Look, card: Card) -> CardFace:
    if not card.suit:
        return CardFace("", "★", look.ink(""), 0, look.card(card))
    number = int(card.index) if card.index.isdecimal() else int(card.index == "A")
    name = f"{card.index} {_(look.suits[card.suit].name)}"
    pips = number if number <= MOST_PIPS else 0
    return CardFace(card.index, look.suit(card.suit), look.ink(card.suit), pips, name)
