"""Games against bots, with no network."""

from random import Random

from client.core.actions import Action, Leave, React, Rematch, Resign, Undo
from client.core.autosave import PAGE_REST, Autosave
from client.core.game import CheatGame
from client.core.plans import FrontEndOptions, Solo
from client.core.ports import Ports
from client.core.recording import BadRecord, check
from client.core.session import Session, Show, line_up, not_now
from client.core.stored import FromPosition, SavedGame
from client.core.tasks import Job
from client.core.updates import Begun, Notice, Over, Remark, Standing, Standings
from client.errors import Failure
from client.i18n import Phrase, _, phrase
from client.present.reactions import REACTIONS
from client.present.refusals import explained
from engine.dealing.open import OpenDealer, StackedDealer
from engine.engine import Engine, require_seats
from engine.moves import Move
from engine.record import Replay, record_of
from engine.steps import Question
from models.player import Seat


class LocalChannel:
    """Moves go straight to the Engine."""

    def __init__(self, engine: Engine, moved: Job = lambda: None) -> None:
        self.engine, self._moved = engine, moved

    @property
    def ended(self) -> bool:
        return self.engine.outcome is not None

    @property
    def number(self) -> int:
        return self.engine.number

    @property
    def paused(self) -> bool:
        return False

    def owed(self) -> tuple[Seat, ...]:
        return self.engine.awaited

    def submit(self, seat: Seat, move: Move) -> None:
        self.engine.play(seat, move)
        self._moved()


class SoloSession(Session):
    """A person's game is saved as it goes. To resume it, or to undo, its record is played again."""

    def __init__(self, plan: Solo, options: FrontEndOptions, ports: Ports, show: Show) -> None:
        super().__init__(options, ports, show)
        self._plan = plan
        self._rng, self._lead = Random(plan.seed), plan.lead
        self._game: CheatGame | None = None
        self._game_tasks = self.tasks.branch()
        self._undone = False
        self._standings: tuple[Standing, ...] = ()
        self._autosave = Autosave(ports, self._snapshot, self._tell)

    @property
    def game(self) -> CheatGame | None:
        return self._game

    def open(self) -> None:
        if self._plan.resume:
            self.tasks.spawn(self._resume())
        elif isinstance(self._plan, FromPosition):
            self._play_from(self._plan.position)
        else:
            self._deal()

    def act(self, action: Action) -> None:
        game = self._game
        match action:
            case Leave():
                if game and not self._worth_keeping:
                    self._autosave.forget()
                self.stop(None)
            case Resign() if game:
                self._autosave.forget()
                self.stop(None)
            case Rematch() if game and game.finished:
                self._deal()
            case Undo() if game and not game.finished:
                self._undo(game)
            case React(reaction):
                self.show(Remark(self._plan.name, phrase(REACTIONS[reaction])))
            case _:
                raise not_now()

    def stop(self, failure: Failure | None) -> None:
        self._autosave.flush()
        self.tasks.cancel()
        self.ended.finish(failure)

    def _deal(self) -> None:
        plan = self._plan
        game, options = plan.setup.rules()
        bots = game.usual_seats - 1 if plan.bots is None else plan.bots
        with explained():
            require_seats(game, options, bots + 1)
        players = line_up(plan.name, bots, plan.level)
        if self._lead is not None:
            lead, self._lead = self._lead % len(players), self._lead + 1
            players = players[lead:] + players[:lead]
        # Separate streams, so that a seed's deals do not depend on how the game goes.
        deals, picks, minds = (self._new_rng() for _stream in range(3))
        self._autosave, self._undone = Autosave(self.ports, self._snapshot, self._tell), False
        playing = self._sit(Engine(game, options, players, OpenDealer(deals), picks), minds)
        playing.start()
        playing.refresh()
        self._moved()
        self._autosave.flush()

    def _tell(self, text: str) -> None:
        self.show(Notice(text))

    def _new_rng(self) -> Random:
        return Random(self._rng.getrandbits(64))

    def _sit(self, engine: Engine, minds: Random) -> CheatGame:
        if self._game:
            self._game.close()
        self._game_tasks.cancel()
        self._game_tasks = tasks = self.tasks.branch()
        seat = next(seat for seat, player in enumerate(engine.players) if not player.bot)
        begun = Begun(self._plan.setup, engine.players, seat)
        channel = LocalChannel(engine, self._moved)
        self._game = CheatGame(channel, begun, self.options, minds, tasks, self.show, self._end)
        return self._game

    @property
    def _worth_keeping(self) -> bool:
        """A game in which the player has done nothing yet is not worth coming back to."""
        return bool(self._game and (self._game.decisions or self._undone))

    def _moved(self) -> None:
        """A page may be reloaded with no warning, so it saves from the deal on, and sooner."""
        if self.options.browser:
            self._autosave.note_change(PAGE_REST)
        elif self.options.attended and self._worth_keeping:
            self._autosave.note_change()

    def _snapshot(self) -> SavedGame:
        game, setup = self._game, self._plan.setup
        assert game
        assert game.seat is not None
        step = game.engine.step
        return SavedGame(
            format=3,
            id=self._autosave.id,
            date=self.ports.storage.date(),
            record=record_of(game.engine),
            seat=game.seat,
            level=self._plan.level,
            turn_timer=setup.turn_timer,
            call_timer=setup.call_timer,
            decisions=tuple(game.decisions),
            racing=isinstance(step, Question) and step.manner == "race",
            undone=self._undone,
        )

    async def _resume(self) -> None:
        games, _unreadable = await self.ports.storage.unfinished_games()
        saved = next((each for each in games if each.id == self._plan.resume), None)
        if not saved:
            raise Failure(_("That game is no longer saved."))
        try:
            engine = check(saved.record).engine
            if not (engine.awaited or engine.outcome):
                raise BadRecord(_("The record ends here, before the game does."), None)
        except BadRecord as fault:
            raise Failure(_("That saved game is damaged. {fault}").format(fault=fault)) from None
        self._autosave = Autosave(self.ports, self._snapshot, self._tell, saved)
        self._undone = saved.undone
        self._play_again(saved, len(saved.record.moves) if saved.racing else None).refresh()

    def _play_from(self, position: SavedGame) -> None:
        self._undone = True
        game = self._play_again(position, len(position.record.moves) if position.racing else None)
        self._tell(phrase("This game stays out of your statistics."))
        if self.options.browser:  # A reload goes back to the save.
            self._moved()
            self._autosave.flush()
        game.refresh()

    def _undo(self, game: CheatGame) -> None:
        if not game.decisions:
            raise Failure(_("You have no move to take back."))
        self._undone = True
        before = game.decisions.pop()
        game = self._play_again(self._snapshot(), before)
        self._tell(phrase("Your move is taken back. This game stays out of your statistics."))
        self._moved()
        game.refresh()

    def _play_again(self, saved: SavedGame, moves: int | None) -> CheatGame:
        """Sit down at a saved game as its first so many moves left it, or else all of them."""
        seats = range(len(saved.record.players))
        replay = Replay(saved.record, [None if at == saved.seat else saved.level for at in seats])
        game = self._sit(replay.engine, self._new_rng())
        game.catching_up = True
        game.start()
        for _move in replay.play() if moves is None else replay.play_first(moves):
            pass
        game.catching_up = False
        assert isinstance(replay.engine.dealer, StackedDealer)
        replay.engine.dealer.go_on(self._new_rng())
        game.decisions = [*saved.decisions]
        return game

    def _end(self) -> None:
        assert self._game
        self.tasks.spawn(self._show_result(self._game))

    async def _show_result(self, game: CheatGame) -> None:
        engine, storage, save = game.engine, self.ports.storage, self._autosave
        assert engine.outcome
        names = [player.name for player in engine.players]
        winners = engine.outcome.credited(len(names))
        self._standings += tuple(
            Standing(name, engine.game.name, 1, int(seat in winners))
            for seat, name in enumerate(names)
        )
        counts = not (self.options.autoplay or self._undone)
        await save.flush()
        record = await game.keep(
            storage, save.id, record_of(engine, seat=game.seat), counts=counts, copy_of=save.copy_of
        )
        if record:  # Otherwise the save is all that is left of the game.
            save.forget()
        view, verdict = engine.view(game.seat), Phrase(game.verdict)
        digest, story, standings = engine.digest(), game.story(), Standings(self._standings)
        self.show(Over(engine.outcome, view, verdict, digest, record, standings, story))
        if not self.options.attended:
            self.stop(None)
