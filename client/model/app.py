"""The model's one door: `draw` gives what is shown, and `press` uses a control."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from client.core.plans import PACES, Joining, Plan
from client.core.stored import FromPosition
from client.core.tasks import Job
from client.errors import Failure
from client.i18n import _
from client.model.controls import Controls
from client.model.device import Ended
from client.model.screen import Screen, WaitingBody
from client.model.session import draw_visit
from client.model.shell import Shell
from client.model.visit import Sequel, Visit

if TYPE_CHECKING:
    from client.core.review import Review
    from client.model.menu import Menu
    from client.model.replay import Replayer
    from client.model.review import Reviewer
    from engine.record import Record

AUTOPLAY_RESULT = 10.0
"""Seconds for which the result of a game that a bot played waits for a key, at the normal pace."""


class App:
    """The player is in a session, a replay or a review, before a report, or at the menu."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.visit: Visit | None = None
        self._replayer: Replayer | Reviewer | None = None
        self._report: Callable[[Controls], WaitingBody] | None = None

    @cached_property
    def menu(self) -> "Menu":
        """It is imported when first needed, so that a game from the command line starts sooner."""
        from client.model.menu import Menu

        return Menu(self.shell, self.sit, self.replay, self.review)

    def sit(self, plan: Plan, then: Ended | None = None, *, name: str = "") -> Visit:
        """Begin a session. If the player leaves it for nothing else, `then` is called.

        `name` is one that was typed just now, which a seat that they come back to takes on.
        """

        def ended(failure: Failure | None, sequel: Sequel | FromPosition | None) -> None:
            self.visit, self.shell.message = None, None
            if isinstance(sequel, FromPosition):
                self._play_from(sequel)
            elif sequel:
                self.menu.follow(sequel)
            elif visit.verdict and visit.last_record and not failure:
                self._offer_review(visit, then)
            elif then:
                then(failure)
            else:
                retry = partial(self.sit, plan) if isinstance(plan, Joining) else None
                self.report(str(failure or "") or visit.verdict, retry)
            self.shell.device.changed()

        self._report, self.shell.message = None, None
        self.visit = visit = Visit(self.shell, plan, ended, name)
        return visit

    def report(self, text: str, retry: Job | None) -> None:
        """Go back to the menu, by way of this text if there is one."""

        def body(controls: Controls) -> WaitingBody:
            # A page's guest came by a link, and may never have seen the menu.
            guest = retry and self.shell.device.medium == "page"
            label = _("Play against bots") if guest else _("Back")
            back = controls.button("back", label, partial(setattr, self, "_report", None))
            if not retry:
                return WaitingBody(text, [back])
            again = controls.button("try again", _("Try again"), retry, "main")
            return WaitingBody(text, [again, back])

        self._report = body if text else None
        self.menu.reopen(keep_form=bool(text))

    def replay(self, record: "Record", then: Job | None = None) -> None:
        from client.model.replay import Replayer

        leave = then or partial(setattr, self, "_replayer", None)
        self._replayer = Replayer(self.shell, record, leave)

    def review(self, review: "Review", then: Job | None = None) -> None:
        from client.model.review import Reviewer

        leave = then or partial(setattr, self, "_replayer", None)
        self._replayer = Reviewer(self.shell, review, leave, self._play_from)

    def _play_from(self, plan: FromPosition) -> None:
        """The player wants to play it themselves, even if a bot played for them before."""
        self._replayer = self.shell.autoplay = None
        self.sit(plan)

    def _offer_review(self, visit: Visit, then: Ended | None) -> None:
        """A bot has played the player's game, so its session has ended without waiting."""
        from client.core.review import Review

        def leave() -> None:
            if then:
                then(None)
            else:
                self._replayer = None
                self.report("", retry=None)

        def begin(record: "Record") -> None:
            self.review(Review(record), leave)
            self._report = None

        def body(controls: Controls) -> WaitingBody:
            def read() -> None:
                self.shell.read(self.shell.device.storage.record(visit.last_record), begin)

            review = controls.button("review", _("Review"), read, "main")
            return WaitingBody(visit.verdict, [review, controls.button("back", _("Leave"), leave)])

        self._report = body
        if then:  # A script may have started it, and be waiting for it to end.
            seconds = AUTOPLAY_RESULT * PACES[self.shell.settings.pace]
            self.shell.later(seconds, lambda: leave() if self._report is body else None)

    def draw(self) -> Screen:
        return self._draw(Controls())

    def press(self, id: str, value: str = "") -> bool:
        """False if the screen has no such control, as when the press comes too late."""
        self._draw(controls := Controls())
        if use := controls.uses.get(id):
            self.shell.message = None
            try:
                use(value)
            except Failure as failure:
                self.shell.say(str(failure), "error")
            self.shell.device.changed()
        return bool(use)

    def dismiss(self) -> None:
        """The player has done something that is no press, and so has read the message."""
        self.shell.message = None

    def _draw(self, controls: Controls) -> Screen:
        if self.visit:
            screen = draw_visit(self.visit, controls)
        elif self._replayer:
            screen = self._replayer.draw(controls)
        elif self._report:
            screen = Screen("", [], None, None, self._report(controls), None, [])
        else:
            screen = self.menu.draw(controls)
        message = self.shell.message
        return replace(screen, message=message and message.line(self.shell.settings.language))
