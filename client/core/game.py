"""CheatGame: one game of any kind, joining an Engine, this machine's bots and a front end."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from math import inf
from random import Random
from typing import Protocol

from msgspec import structs

from client.core.actions import Action, Answer, Dismiss, FastForward, TakeTime, WantHint
from client.core.banter import Banter
from client.core.local_bots import LocalBots
from client.core.pacer import Pacer
from client.core.plans import FrontEndOptions
from client.core.ports import Storage
from client.core.recording import story_of
from client.core.stored import Result
from client.core.tasks import Job, Scheduler, Timer
from client.core.updates import (
    Answered,
    Ask,
    Begun,
    Declined,
    Forwarding,
    Hint,
    Notice,
    Remark,
    Scene,
    Update,
)
from client.errors import Failure
from client.i18n import _, phrase
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.refusals import explain
from client.present.story import Story
from engine.bots.bot import Turn
from engine.engine import Engine
from engine.game import Event, View
from engine.moves import Move, Pass, Reaction
from engine.record import Record
from engine.refusal import Refusal
from engine.steps import Question
from models.player import Seat

JOIN_IN = 2.0
"""Seconds that the others have to join in a call."""
LATE_CALL = 1.0
"""For so many seconds after a bar has run out, a call is taken to be meant for that play."""
LATE_KEY = 0.15
"""Seconds allowed for a key press to reach the core, after a race can no longer be won."""
HOLD = 0.6
"""Seconds for which a letter's move waits in a room, in case the letter begins a word of chat."""
FORWARD_PACE = 0.03
RESULT_PAUSE, SHORTEST_RESULT = 4.0, 2.0
"""Seconds for a round's result where it cannot wait for the player: as a rule, and at any pace."""

_ask_ids = count(1)


class Channel(Protocol):
    """How moves reach the Engine: at once, or by way of a room's database."""

    @property
    def engine(self) -> Engine: ...

    @property
    def ended(self) -> bool: ...

    @property
    def number(self) -> int:
        """It changes whenever the seats are asked anew."""

    @property
    def paused(self) -> bool:
        """Whether the machines are busy with something that the Engine knows nothing of."""

    def owed(self) -> Sequence[Seat]:
        """The seats that this machine has yet to answer for."""

    def submit(self, seat: Seat, move: Move) -> None: ...


class CheatGame:
    """Call `start`, then `refresh` whenever the Engine may have moved."""

    def __init__(
        self,
        channel: Channel,
        begun: Begun,
        options: FrontEndOptions,
        rng: Random,
        scheduler: Scheduler,
        show: Callable[[Update], None],
        on_end: Callable[[], None],
    ) -> None:
        self.engine = engine = channel.engine
        self.seat = begun.seat
        self.options = options
        self.presenter = find_presenter(engine.game.name)
        names, ascii = [player.name for player in engine.players], options.typed or options.ascii
        self.look = Look(names, self.seat, ascii, suits=self.presenter.suits, typed=options.typed)
        self.finished = False
        self.catching_up = False
        self.decisions: list[int] = []
        """For each move that the player chose, how many had been made before its question."""
        self._channel, self._begun, self._on_end = channel, begun, on_end
        self._scheduler, self._show = scheduler, show
        self._pacer = Pacer(scheduler, self._show_event, self.refresh)
        self._scene: Scene | None = None
        self._ask: Ask | None = None
        self._asked_at = 0.0
        self._bar_ran_out_at = -inf
        self._step = -1
        self._busy: dict[Seat, list[Timer]] = {}
        self._forwarding = False
        self._tallies: Counter[str] = Counter()
        self._history: list[tuple[Event, View]] = []
        """Each public event, with the table as it left it."""
        self._shouted: set[Seat] = set()
        self._bots = LocalBots(engine, begun, options.autoplay, rng)
        self._rng = Random(rng.getrandbits(64))
        self._banter = Banter(self.presenter, begun.players, begun.fingerprint or rng.random())

    def start(self) -> None:
        self._show(self._begun)
        self.engine.start(self._hear)

    def refresh(self) -> None:
        """Show what has happened, and once the player has seen it, get the next moves made."""
        if self.finished:
            return
        if self._step != self._channel.number or self._channel.ended:
            self._close_step()
        if not self._pacer.roll():
            return
        step = self.engine.step
        asking = not (self._channel.ended or self._channel.paused)
        question = step if isinstance(step, Question) and asking else None
        awaited = self.engine.awaited if question and question.manner != "race" else ()
        scene = Scene(self.engine.view(self.seat), awaited)
        if scene != self._scene:
            self._show_scene(scene)
        if self._channel.ended:
            self.finished = True
            self._on_end()
        elif question:
            for seat in self._channel.owed():
                if seat not in self._busy:
                    self._busy[seat] = []
                    self._begin_answer(seat, question)
            self._hear_shouts()
            self._cut_race_short()

    def hand_over(self) -> None:
        """From now on the player's bot plays for them."""
        self.options = replace(self.options, autoplay="normal", pace=0, glimpse=0)
        self._restart_step()

    def act(self, action: Action) -> bool:
        """Carry out an action, if it is one of the game's own."""
        match action:
            case Answer():
                self._answer(action)
            case Dismiss():
                self._pacer.release()
            case TakeTime():
                self._stop_bar()
            case WantHint() if self._ask and self.seat is not None and not self._begun.room:
                self._stop_bar()
                move = self._choose(self.seat)
                self._show(Hint(move, self._reason(move)))
            case FastForward() if self.presenter.fast_forward and not self._begun.lesson:
                self._forwarding = not self._forwarding
                self._show(Forwarding(self._forwarding))
                self._restart_step()
            case _:
                return False
        return True

    def rename(self, names: Sequence[str]) -> None:
        """A bot that takes over a person's seat has a name of its own."""
        if names != self.look.names:
            self.look = replace(self.look, names=names)

    def verdict(self) -> str:
        assert self.engine.outcome
        return self.presenter.verdict(self.engine.outcome, self.engine.view(self.seat), self.look)

    def story(self) -> Callable[[], Story | None]:
        """In a room it is told from the cards that all have seen, so that all see the same one."""
        look = replace(self.look, ascii=False)
        return story_of(self.engine, self._history, look, public=bool(self._begun.room))

    async def keep(
        self, storage: Storage, id: str, record: Record, *, counts: bool, copy_of: str = ""
    ) -> str | None:
        """Save the record, and the player's result if it `counts`. Failing to spoils nothing."""
        result, outcome = None, self.engine.outcome
        if counts and outcome and self.seat is not None:
            won = self.seat in outcome.credited(len(record.players))
            result = Result(1, copy_of or id, record.game, won, dict(self._tallies))
        try:
            return await storage.save_game(id, record, result)
        except Failure as failure:
            self._show(Notice(str(failure)))
            return None

    def close(self) -> None:
        """The game is left before its end, so any open question is withdrawn."""
        self._close_step()

    @property
    def _pace(self) -> float:
        return self.options.pace * (FORWARD_PACE if self._forwarding else 1)

    def _hear(self, event: Event, to: Seat | None) -> None:
        self._bots.hear(event, to)
        if to not in (None, self.seat):
            return
        if self.seat is not None:
            self._tallies.update(self.presenter.tally(event, self.seat))
        glimpse, past = self.presenter.fleeting(event), self.catching_up
        if not (glimpse and past):
            view = self.engine.view(self.seat)
            if to is None and not glimpse:
                self._history.append((event, view))
            self._pacer.add(Scene(view, (), event, glimpse, past))

    def _show_event(self, scene: Scene) -> float | None:
        """Returns the seconds for which it holds the screen, or None until it is dismissed."""
        assert scene.event
        seconds: float | None = 0 if scene.past else self.presenter.pause(scene.event) * self._pace
        if scene.glimpse:
            seconds = self._glimpse_seconds(scene.event)
            scene = structs.replace(scene, seconds=seconds)
        elif self._watched and self._ends_round(scene):
            seconds = self._result_seconds(scene.view)
            # The last round needs no dismissing, since its table stays beside the game's result.
            scene = structs.replace(scene, seconds=seconds, result=not self._channel.ended)
        self._show_scene(scene)
        return seconds

    @property
    def _watched(self) -> bool:
        """Whether a person is looking at the table, rather than a program."""
        return self.options.glimpse > 0

    def _glimpse_seconds(self, event: Event) -> float | None:
        """None where nobody else is kept waiting, so the player may look for as long as needed."""
        if self._watched and not self._begun.room:
            return None
        return self.options.glimpse * (1 + self.presenter.glimpsed(event)) / 2

    def _ends_round(self, scene: Scene) -> bool:
        """A result can take several events to tell, and is whole with the last of them."""
        results, upcoming = self.presenter.results, self._pacer.upcoming
        unfinished = upcoming and isinstance(upcoming.event, results)
        return isinstance(scene.event, results) and not (scene.past or unfinished)

    def _result_seconds(self, view: View) -> float | None:
        """None where it can wait for the player. Plain prompts need not, as their lines stay."""
        if self._channel.ended:
            return SHORTEST_RESULT
        playing = self.seat is not None and not self.presenter.badge(view, self.seat, self.look).out
        if playing and not (self._begun.room or self.options.typed):
            return None
        return max(RESULT_PAUSE * self._pace, SHORTEST_RESULT)

    def _needs_no_asking(self, move: Move) -> bool:
        """Whether to make the player's only move for them."""
        against_bots = self._watched and not self._begun.room
        return self._forwarding or (against_bots and self.presenter.verbs[move.verb].formality)

    def _show_scene(self, scene: Scene) -> None:
        self._scene = scene
        self._show(scene)
        remarks = self._banter.about(scene.event) if scene.event else []
        for remark in remarks if self._watched and not scene.past else ():
            self._show(remark)

    def _close_step(self) -> None:
        for timers in self._busy.values():
            for timer in timers:
                timer.cancel()
        self._busy, self._shouted = {}, set()
        self._step = self._channel.number
        self._close_ask()

    def _restart_step(self) -> None:
        self._close_step()
        self.refresh()

    def _close_ask(self) -> None:
        if self._ask:
            self._ask = None
            self._show(Answered())

    def _after(self, seconds: float, seat: Seat, job: Job) -> None:
        self._busy[seat].append(self._scheduler.later(seconds, job))

    def _begin_answer(self, seat: Seat, question: Question) -> None:
        if seat != self.seat or self.options.autoplay:
            self._after(0, seat, lambda: self._think(seat, question))
            return
        moves = Turn(self.engine, seat).moves
        if len(moves) == 1 and self._needs_no_asking(moves[0]):
            self._after(0, seat, lambda: self._submit(seat, moves[0]))
            return
        setup = self._begun.setup
        limits = {"turn": setup.turn_timer, "together": setup.call_timer}
        race = question.manner == "race"
        window = self.options.window if self.presenter.rapid else 0
        seconds = limits.get(question.manner, window or setup.call_timer)
        self._asked_at = self._scheduler.now()
        verbs = tuple(dict.fromkeys(move.verb for move in moves))
        self._ask = Ask(next(_ask_ids), verbs, tuple(moves), race)
        bar = self.options.call_bar
        if bar and self.presenter.silence_passes(self.engine.view(seat), verbs):
            self._run_clock(seat, min(bar, seconds or bar), bar=True)
        elif seconds:
            self._run_clock(seat, seconds, bar=False)
        else:
            self._show(self._ask)

    def _run_clock(self, seat: Seat, seconds: float, *, bar: bool) -> None:
        assert self._ask
        self._stop_timers(seat)
        deadline = self._scheduler.now() + seconds
        self._ask = structs.replace(self._ask, deadline=deadline, bar=seconds * bar)
        self._after(seconds, seat, partial(self._time_out, seat, quietly=bar or self._ask.race))
        self._show(self._ask)

    def _stop_bar(self) -> None:
        """The question then waits for an answer, as long as any other that several are asked."""
        if self._ask and self._ask.bar and self.seat is not None:
            self._stop_timers(self.seat)
            self._ask = structs.replace(self._ask, deadline=None, bar=0)
            if timer := self._begun.setup.call_timer:
                self._run_clock(
                    self.seat, self._asked_at + timer - self._scheduler.now(), bar=False
                )
            else:
                self._show(self._ask)

    def _stop_timers(self, seat: Seat) -> None:
        for timer in self._busy[seat]:
            timer.cancel()

    def _hear_shouts(self) -> None:
        for seat, move in self.engine.answers:
            first = not self._shouted
            joinable = self._ask and self._ask.bar and not self._ask.race
            if self._shout(seat, move) and first and joinable:
                assert self.seat is not None
                self._run_clock(self.seat, JOIN_IN, bar=True)

    def _shout(self, seat: Seat, move: Move) -> bool:
        """Show a move that others need not wait to see. False if it is not one, or was shown."""
        shout = self.presenter.verbs[move.verb].shout
        if not shout or seat in self._shouted:
            return False
        self._shouted.add(seat)
        self._show(Remark(self.look.names[seat], phrase(shout), shout=True))
        return True

    def _choose(self, seat: Seat) -> Move:
        return self._bots.choose(seat)

    def _consult(self, seat: Seat, then: Callable[[Move], object]) -> None:
        """`_choose` without blocking: in the bot's pauses, the core sees to everything else."""
        thinking = self._bots.think(seat)

        def go_on() -> None:
            try:
                next(thinking)
            except StopIteration as done:
                then(done.value)
            else:
                self._after(0, seat, go_on)

        go_on()

    def _reason(self, move: Move) -> str:
        return self.presenter.reason(self.engine.view(self.seat), self.engine.options, move)

    def _think(self, seat: Seat, question: Question) -> None:
        self._consult(seat, partial(self._move_in_time, seat, question, self._scheduler.now()))

    def _move_in_time(self, seat: Seat, question: Question, began: float, move: Move) -> None:
        if question.manner == "race":
            # The time is in the move. Waiting it out only makes the slap look when it happened.
            seconds = move.ms / 1000 if isinstance(move, Reaction) and self._pace else 0
        elif self.presenter.verbs[move.verb].shout:
            seconds = self.presenter.thinking * self._pace * self._rng.uniform(0.6, 2.2)
        else:
            seconds = self.presenter.thinking * self._pace * (question.manner == "turn" or 0.6)
        self._after(began + seconds - self._scheduler.now(), seat, lambda: self._submit(seat, move))

    def _cut_race_short(self) -> None:
        """Do not wait once someone has reacted sooner than this player still could."""
        times = [move.ms for _seat, move in self.engine.answers if isinstance(move, Reaction)]
        if times and self._ask and self.options.window and (seat := self.seat) is not None:
            delay = LATE_KEY if self.presenter.rapid or not self._begun.room else LATE_KEY + HOLD
            left = self._asked_at + min(times) / 1000 + delay - self._scheduler.now()
            self._after(left, seat, lambda: self._time_out(seat, quietly=True))

    def _time_out(self, seat: Seat, *, quietly: bool) -> None:
        if self._ask and self._ask.bar:
            self._bar_ran_out_at = self._scheduler.now()
        if not quietly:
            self._show(Notice(phrase("Time is up, so your machine answered for you.")))
        if self.engine.allows(seat, Pass()):
            self._submit(seat, Pass())
        else:
            self._consult(seat, partial(self._submit, seat))

    def _answer(self, answer: Answer) -> None:
        if not self._ask or answer.ask != self._ask.id or self.seat is None:
            return
        try:
            move = self.engine.read(self.seat, answer.text)
            self.engine.prepare(self.seat, move)
        except Refusal as refusal:
            self._decline(explain(refusal, self.presenter, self.look.names, self.look))
            return
        late = self._scheduler.now() < self._bar_ran_out_at + LATE_CALL
        if late and self.presenter.verbs[move.verb].shout:
            self._decline(_("Too late: that play has passed."))
            return
        if isinstance(move, Reaction):
            elapsed = round((self._scheduler.now() - self._asked_at) * 1000)
            move = structs.replace(move, ms=elapsed if answer.ms is None else answer.ms)
        self._decide(self.seat, move)

    def _decide(self, seat: Seat, move: Move) -> None:
        """Make a legal move that the player has chosen."""
        if self._ask and (isinstance(move, Reaction) or not self._ask.race):
            # Letting a race go by is no move: a record does not list it.
            self.decisions.append(len(self.engine.moves) - len(self.engine.answers))
        self._submit(seat, move)

    def _decline(self, reason: str) -> None:
        assert self._ask
        self._show(Declined(reason))
        self._show(self._ask)

    def _submit(self, seat: Seat, move: Move) -> None:
        self._stop_timers(seat)
        if seat == self.seat:
            self._close_ask()
            self._shout(seat, move)
        # The Engine of a room can be a step ahead of the last refresh.
        if self._step == self._channel.number and seat in self._channel.owed():
            self._channel.submit(seat, move)
        self.refresh()
