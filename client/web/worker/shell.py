"""What every part of the page shares: the player's preferences, a dialog and a passing message."""

from collections.abc import Callable
from typing import Literal

import msgspec

from client.core.plans import PACES, FrontEndOptions
from client.core.tasks import Job
from client.present.sorting import Order
from client.web.worker.bridge import Bridge
from client.web.worker.screen import Controls, Sheet

RACE_WINDOW = 1.0
"""A thumb is slower than a key."""
GLIMPSE = 6.0

SheetMaker = Callable[[Controls], Sheet]


class PagePreferences(msgspec.Struct, frozen=True):
    """The page keeps them in localStorage."""

    format: Literal[1] = 1
    name: str = ""
    language: str = ""
    theme: Literal["auto", "dark", "light"] = "auto"
    alert: Literal["off", "buzz", "sound"] = "buzz"
    pace: Literal["slow", "normal", "fast", "instant"] = "normal"
    call_bar: Literal["0", "2", "4", "6", "10"] = "4"
    sort: Order = "auto"
    four_colour: Literal["off", "on"] = "off"
    games: int = 0
    """How many were begun against bots, so that who starts goes round."""


class Shell:
    def __init__(self, bridge: Bridge, prefs: PagePreferences, draw: Job) -> None:
        self.bridge, self.prefs, self._draw = bridge, prefs, draw
        self._drawing_due = False
        self.sheet: SheetMaker | None = None
        self.toast = (0, "", False)

    @property
    def options(self) -> FrontEndOptions:
        pace, bar = PACES[self.prefs.pace], int(self.prefs.call_bar)
        return FrontEndOptions(pace, RACE_WINDOW, GLIMPSE, None, bar, attended=True, browser=True)

    def redraw(self, *, at_once: bool = False) -> None:
        """Many changes in a row cost one drawing."""

        def draw() -> None:
            self._drawing_due = False
            self._draw()

        if at_once:
            self._draw()
        elif not self._drawing_due:
            self._drawing_due = True
            self.bridge.later(0, draw)

    def later(self, seconds: float, job: Job) -> None:
        def run() -> None:
            job()
            self.redraw()

        self.bridge.later(seconds, run)

    def remember(self, **changes: object) -> None:
        self.prefs = msgspec.convert(msgspec.structs.asdict(self.prefs) | changes, PagePreferences)
        self.bridge.tell("remember", msgspec.structs.asdict(self.prefs))

    def say(self, text: str, *, complaint: bool = False) -> None:
        self.toast = self.toast[0] + 1, text, complaint

    def open(self, sheet: SheetMaker) -> None:
        self.sheet = sheet

    def close(self) -> None:
        self.sheet = None

    def closing(self, job: Callable[[], object]) -> Callable[[], None]:
        """For a button that closes the dialog which it is in."""

        def run() -> None:
            self.close()
            job()

        return run

    def closer(self, controls: Controls) -> str:
        return controls.on("close", lambda _value: self.close())
