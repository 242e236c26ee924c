"""A lesson: a game in which every move is set, and the player is led through theirs."""

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace
from random import Random

from client.core.actions import Action, Leave, React, Rematch, Resign
from client.core.game import CheatGame
from client.core.plans import FrontEndOptions, Learning, Setup
from client.core.ports import Ports
from client.core.session import Session, Show, line_up, not_now
from client.core.solo import LocalChannel
from client.core.tasks import Scheduler
from client.core.updates import Begun, Coaching, Over, Remark
from client.errors import Failure
from client.i18n import Phrase, _, phrase
from client.present.lesson import LEARNER, Lesson
from client.present.presenter import find_presenter
from client.present.reactions import REACTIONS
from engine.moves import CardMove, Move
from engine.record import Replay
from engine.steps import Question
from models.player import Seat

READING = 1.2
"""Seconds, at the normal pace, before a move of the learner's that makes itself."""


class LessonGame(CheatGame):
    def __init__(
        self,
        plan: Learning,
        lesson: Lesson,
        options: FrontEndOptions,
        scheduler: Scheduler,
        show: Show,
        on_end: Callable[[], None],
    ) -> None:
        players = line_up(plan.name, lesson.seats - 1, "easy")
        record = lesson.record(plan.game, [player.name for player in players])
        engine = Replay(record, [player.bot for player in players]).engine
        begun = Begun(Setup(plan.game, {**lesson.options}), engine.players, LEARNER, lesson=True)
        super().__init__(LocalChannel(engine), begun, options, Random(0), scheduler, show, on_end)
        self._lesson = lesson
        self._steps = [
            deque(step for step in lesson.steps if step.seat == seat)
            for seat in range(lesson.seats)
        ]

    def close_lesson(self) -> None:
        self._coach(self._lesson.closing, None)

    def _coach(self, note: str, move: Move | None) -> None:
        steps = sum(bool(step.note) for step in self._lesson.steps)
        left = sum(bool(step.note) for step in self._steps[LEARNER])
        text = phrase(note, names=self.look.names)
        self._show(Coaching(text, move, min(steps, steps - left + 1), steps))

    def _choose(self, seat: Seat) -> Move:
        return self.engine.read(seat, self._steps[seat][0].move)

    def _consult(self, seat: Seat, then: Callable[[Move], object]) -> None:
        then(self._choose(seat))

    def _begin_answer(self, seat: Seat, question: Question) -> None:
        if seat == LEARNER:
            note, move = self._steps[seat][0].note, self._choose(seat)
            if not note:
                self._after(READING * self._pace, seat, lambda: self._submit(seat, move))
                return
            self._coach(note, move)
        super()._begin_answer(seat, question)

    def _reason(self, move: Move) -> str:
        return ""  # The step's sentence has given it.

    def _needs_no_asking(self, move: Move) -> bool:
        return False

    def _decide(self, seat: Seat, move: Move) -> None:
        wanted = self._choose(seat)
        if _gist(move) == _gist(wanted):
            self._submit(seat, move)
        else:
            words = str(wanted) if self.look.typed else self.presenter.describe(wanted, self.look)
            line = _("That is allowed, but this lesson goes on with: {move}")
            self._decline(line.format(move=words))

    def _submit(self, seat: Seat, move: Move) -> None:
        self._steps[seat].popleft()
        super()._submit(seat, move)


def _gist(move: Move) -> tuple[str, Counter[object]]:
    """What is the same however a move was put: its verb, and its cards or numbers in any order."""
    return move.verb, Counter(move.cards if isinstance(move, CardMove) else move.words())


class LessonSession(Session):
    """Nothing is timed, saved or counted. A rematch is the same lesson again."""

    def __init__(self, plan: Learning, options: FrontEndOptions, ports: Ports, show: Show) -> None:
        super().__init__(replace(options, window=0, call_bar=0, autoplay=None), ports, show)
        self._plan = plan
        self._game: LessonGame | None = None

    @property
    def game(self) -> CheatGame | None:
        return self._game

    def open(self) -> None:
        if not (lesson := find_presenter(self._plan.game).lesson):
            raise Failure(_("This game has no lesson."))
        self._game = LessonGame(self._plan, lesson, self.options, self.tasks, self.show, self._end)
        self._game.start()
        self._game.refresh()

    def act(self, action: Action) -> None:
        match action:
            case Leave() | Resign():
                self.stop(None)
            case Rematch() if self._game and self._game.finished:
                self.open()
            case React(reaction):
                self.show(Remark(self._plan.name, phrase(REACTIONS[reaction])))
            case _:
                raise not_now()

    def stop(self, failure: Failure | None) -> None:
        self.tasks.cancel()
        self.ended.finish(failure)

    def _end(self) -> None:
        assert self._game
        game, engine = self._game, self._game.engine
        game.close_lesson()
        self.show(
            Over(
                engine.outcome,
                engine.view(LEARNER),
                Phrase(game.verdict),
                engine.digest(),
                None,
            )
        )
        if not self.options.attended:
            self.stop(None)
