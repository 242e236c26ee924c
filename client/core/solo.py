"""Games against bots, with no network."""

from random import Random
from secrets import token_hex

from client.core.actions import Action, Leave, Rematch
from client.core.game import CheatGame
from client.core.plans import FrontEndOptions, Solo
from client.core.ports import Ports
from client.core.session import Session, Show, bot_name, not_now, standings_after
from client.core.updates import Begun, Over, Standing
from client.errors import Failure
from client.present.refusals import explained
from engine.dealing.open import OpenDealer
from engine.engine import Engine, require_seats
from engine.moves import Move
from engine.record import record_of
from models.player import Player, Seat


class LocalChannel:
    """Moves go straight to the Engine."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    @property
    def ended(self) -> bool:
        return self.engine.outcome is not None

    def owed(self) -> tuple[Seat, ...]:
        return self.engine.awaited

    def submit(self, seat: Seat, move: Move) -> None:
        self.engine.play(seat, move)


class SoloSession(Session):
    def __init__(self, plan: Solo, options: FrontEndOptions, ports: Ports, show: Show) -> None:
        super().__init__(options, ports, show)
        self._plan = plan
        self._rng = Random(plan.seed)
        self._game: CheatGame | None = None
        self._standings: tuple[Standing, ...] = ()

    @property
    def game(self) -> CheatGame | None:
        return self._game

    def open(self) -> None:
        plan = self._plan
        game, options = plan.setup.rules()
        bots = game.usual_seats - 1 if plan.bots is None else plan.bots
        with explained():
            require_seats(game, options, bots + 1)
        players = [Player(plan.name)]
        for _bot in range(bots):
            players.append(Player(bot_name(player.name for player in players), plan.level))
        # Separate streams, so that a seed's deals do not depend on how the game goes.
        deals, picks, minds = (Random(self._rng.getrandbits(64)) for _stream in range(3))
        engine = Engine(game, options, players, OpenDealer(deals), picks)
        begun = Begun(plan.setup, tuple(players), 0)
        self._game = CheatGame(
            LocalChannel(engine), begun, self.options, minds, self.tasks, self.show, self._end
        )
        self._game.start()
        self._game.refresh()

    def act(self, action: Action) -> None:
        if isinstance(action, Leave):
            self.stop(None)
        elif isinstance(action, Rematch) and self._game and self._game.finished:
            self.open()
        else:
            raise not_now()

    def stop(self, failure: Failure | None) -> None:
        self.tasks.cancel()
        self.ended.finish(failure)

    def _end(self) -> None:
        assert self._game
        self.tasks.spawn(self._show_result(self._game))

    async def _show_result(self, game: CheatGame) -> None:
        engine, storage = game.engine, self.ports.storage
        assert engine.outcome
        names = [player.name for player in engine.players]
        self._standings = standings_after(self._standings, names, engine.outcome.winners)
        counts = not self.options.autoplay
        record = await game.keep(storage, token_hex(4), record_of(engine), counts=counts)
        view, verdict = engine.view(game.seat), game.verdict()
        self.show(Over(engine.outcome, view, verdict, engine.digest(), record, self._standings))
        if not self.options.attended:
            self.stop(None)
