"""What every part of the model shares: the device, the settings and a passing message."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from client.core.plans import PACES, FrontEndOptions
from client.core.settings import Settings
from client.core.tasks import Job, Pending
from client.errors import Failure
from client.i18n import _
from client.model.controls import Controls
from client.model.device import Device
from client.model.log import LogEntry
from client.model.screen import LineKind, Sheet
from client.present.look import Look

CALL_BAR = 3
RACE_WINDOW, TYPED_RACE_WINDOW = 1.0, 2.0
GLIMPSE, TYPED_GLIMPSE = 6.0, 15.0
MESSAGE_SECONDS = 6.0

T = TypeVar("T")
SheetMaker = Callable[[Controls], Sheet]


class Shell:
    def __init__(self, device: Device, settings: Settings, autoplay: str | None = None) -> None:
        self.device, self.settings, self.autoplay = device, settings, autoplay
        self.message: LogEntry | None = None

    @property
    def typed(self) -> bool:
        """Whether the player types whole lines, rather than press keys or buttons."""
        return self.device.medium in ("prompts", "pipe")

    @property
    def name(self) -> str:
        return self.settings.name or self.device.usual_name or _("Player")

    @property
    def look(self) -> Look:
        return Look(
            ascii=self.settings.ascii, four_colour=self.settings.four_colour, typed=self.typed
        )

    @property
    def options(self) -> FrontEndOptions:
        medium, pace = self.device.medium, PACES[self.settings.pace]
        if medium == "pipe" or self.autoplay:
            return FrontEndOptions(pace, autoplay=self.autoplay)
        return FrontEndOptions(
            pace,
            window=TYPED_RACE_WINDOW if self.typed else RACE_WINDOW,
            glimpse=TYPED_GLIMPSE if self.typed else GLIMPSE,
            call_bar=self.settings.bar_seconds(auto=0 if self.typed else CALL_BAR),
            attended=True,
            browser=medium == "page",
            typed=self.typed,
            ascii=self.settings.ascii,
        )

    def now(self) -> float:
        return self.device.scheduler.now()

    def later(self, seconds: float, job: Job) -> None:
        def run() -> None:
            job()
            self.device.changed()

        self.device.scheduler.later(seconds, run)

    def read(self, pending: Pending[T], use: Callable[[T], object]) -> None:
        """Use what the Storage answers. If that or its use fails, the player is told."""

        def done(outcome: T | Failure) -> None:
            try:
                if isinstance(outcome, Failure):
                    raise outcome
                use(outcome)
            except Failure as failure:
                self.say(str(failure), "error")
            self.device.changed()

        pending.then(done)

    def adjust(self, **changes: object) -> None:
        """Change some settings for this run only."""
        self.settings = self.settings.changed(**changes)

    def remember(self, **changes: object) -> None:
        """Change them for good. If that cannot be saved, the player is told and play goes on."""
        self.adjust(**changes)
        try:
            if self.device.medium != "pipe":  # A script's choices are not the player's.
                self.device.storage.remember(**changes)
        except Failure as failure:
            self.say(str(failure), "error")

    def say(self, text: str, kind: LineKind = "note") -> LogEntry:
        return self.show(LogEntry.of(kind, text))

    def show(self, entry: LogEntry) -> LogEntry:
        """Make it the passing message, until the player's next press or for a few seconds."""

        def expire() -> None:
            if self.message is entry:
                self.message = None

        self.message = entry
        if not self.typed:  # What has been printed stays.
            self.later(MESSAGE_SECONDS, expire)
        return entry

    def end_error(self) -> None:
        """An error is about one question, and ends with it."""
        if self.message and self.message.kind == "error":
            self.message = None


class Sheets:
    """The sheets that lie over one body. Each is made afresh for every drawing."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._open: list[tuple[SheetMaker, Job]] = []

    def __bool__(self) -> bool:
        return bool(self._open)

    def open(self, make: SheetMaker, on_close: Job = lambda: None) -> None:
        self._open.append((make, on_close))
        self._shell.end_error()

    def close(self) -> None:
        """Close the one on top."""
        _make, on_close = self._open.pop()
        on_close()
        self._shell.end_error()

    def clear(self) -> None:
        while self._open:
            self.close()

    def closing(self, job: Job) -> Job:
        """For a button that closes the sheet which it is in."""

        def run() -> None:
            self.close()
            job()

        return run

    def draw(self, controls: Controls) -> list[Sheet]:
        sheets = [make(controls) for make, _on_close in self._open]
        close = controls.on("close", lambda _value: self.close()) if sheets else ""
        return [replace(sheet, close=close) for sheet in sheets]
