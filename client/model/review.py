"""A review: the decisions in a record that the best bot would have made otherwise."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from client.core.plans import Setup
from client.core.positions import Positions
from client.core.review import Review, worth_showing
from client.core.stored import FromPosition
from client.core.tasks import Job
from client.core.updates import Begun
from client.i18n import _
from client.model.controls import Controls
from client.model.replay import table_after
from client.model.screen import Button, Critique, ReviewBody, Screen, WaitingBody
from client.model.shell import Shell
from client.present.look import Look
from engine.bots.bot import Thinking
from engine.review import Judgement
from models.player import Player

PROGRESS_STEP = 5
"""In percent. Each step costs a drawing, and a screen reader says it."""
MISTAKE = 0.02
"""The least chance of winning that a move loses, if it is more than a close decision."""


class Reviewer:
    """It works a little at a time, so that presses and a room's updates are seen to meanwhile."""

    def __init__(
        self,
        shell: Shell,
        review: Review,
        leave: Job,
        play: Callable[[FromPosition], object],
        level: str = "normal",
    ) -> None:
        """`play` is given the plan of a game from a position, against bots of that `level`."""
        self._shell, self._review, self._level = shell, review, level
        self._leave, self._play = leave, play
        self._positions = Positions(review.record, review.seat)
        self._mistakes: list[Judgement] | None = None
        self._percent = self._step = 0
        self._work = self._think()
        self._timer = shell.device.scheduler.later(0, self._go_on)

    def stop(self) -> None:
        """A timer that has gone off already finds no work left."""
        self._work.close()
        self._timer.cancel()

    def _go_on(self) -> None:
        before = self._percent, self._mistakes
        for _pause in self._work:
            self._timer = self._shell.device.scheduler.later(0, self._go_on)
            break
        if before != (self._percent, self._mistakes):
            self._shell.device.changed()

    def _think(self) -> Thinking[None]:
        judged, moves = [], len(self._review.record.moves)
        for judgement in self._review.judgements():
            if judgement:
                judged.append(judgement)
                self._percent = 100 * judgement.before // (moves + 1)
                self._percent -= self._percent % PROGRESS_STEP
            yield
        if mistakes := worth_showing(judged):
            yield from self._positions.gather()
        self._mistakes = mistakes
        self._go(self._step)

    def _go(self, step: int) -> None:
        """Until the work is done, the step is only kept."""
        self._step = step
        if not self._mistakes:
            return
        self._step = max(0, min(step, len(self._mistakes) - 1))
        review, judgement = self._review, self._mistakes[self._step]
        setup = Setup(review.game, review.options.changed())
        begun = Begun(setup, tuple(map(Player, review.names)), review.seat)
        self._table = table_after(self._shell, begun, self._positions.scenes(judgement))
        self._table.picking.suggest(judgement.advice.move)

    def draw(self, controls: Controls) -> Screen:
        go = controls.on("step", lambda step: self._go(int(step)))
        leave = controls.button("leave", _("Back"), self._back)
        body: WaitingBody | ReviewBody
        if self._mistakes:
            body = self._draw_mistake(controls, self._mistakes, go)
        elif self._mistakes is not None:
            body = WaitingBody(no_fault(), [replace(leave, weight="main")])
        elif self._shell.typed:  # Each change would be a line of its own.
            body = WaitingBody(_("Going through your moves..."))
        else:
            text = _("Going through your moves...") + f" {self._percent}%"
            body = WaitingBody(text, done=self._percent / 100)
        return Screen(self._title(), [leave], None, None, body, None, [])

    def _title(self) -> str:
        """Only a move that is known to have cost something is called a mistake."""
        if not self._mistakes:
            return _("Review")
        costed = (self._mistakes[self._step].advice.cost or 0) >= MISTAKE
        title = _("Mistake {number} of {count}") if costed else _("Decision {number} of {count}")
        return title.format(number=self._step + 1, count=len(self._mistakes))

    def _draw_mistake(self, controls: Controls, mistakes: list[Judgement], go: str) -> ReviewBody:
        step, steps, table = self._step, len(mistakes), self._table.draw(Controls())
        judgement, buttons = mistakes[step], list[Button]()
        if plan := self._positions.plan(judgement, self._level):
            job = partial(self._play, plan)
            buttons.append(controls.button("play from here", _("Play from here"), job))
        return ReviewBody(
            replace(table, buttons=[], extras=[], shortcuts=[], mishap="", warning=""),
            critique(self._review, judgement, self._table.look),
            step,
            steps,
            go,
            buttons,
        )

    def _back(self) -> None:
        self.stop()
        self._leave()


def critique(review: Review, judgement: Judgement, look: Look) -> Critique:
    presenter, truth = review.presenter, look.cards(judgement.truth)
    played, better = (
        presenter.describe(presenter.in_full(move, judgement.view), look)
        for move in (judgement.played, judgement.advice.move)
    )
    seen = ", ".join(f"{at}: {look.card(card)}" for at, card in judgement.remembered.items())
    return Critique(
        seen and _("You had seen: {cards}").format(cards=seen),
        _("Your move: {move}").format(move=played),
        _("Better: {move}").format(move=better),
        review.reason(judgement, look),
        truth and _("The cards were: {cards}").format(cards=truth),
    )


def no_fault() -> str:
    return _("The best bot finds no fault with your moves.")
