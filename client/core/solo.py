"""Games against bots, with no network."""

from random import Random
from secrets import token_hex

from client.core.actions import Action, Leave, Rematch
from client.core.game import CheatGame
from client.core.plans import FrontEndOptions, Solo
from client.core.session import Session, bot_name, standings_after
from client.core.updates import Begun, Over, Standing
from client.errors import Failure
from client.i18n import _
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
    def __init__(self, plan: Solo, manner: FrontEndOptions) -> None:
        super().__init__(manner)
        self._plan = plan
        self._rng = Random(plan.seed)
        self._standings: tuple[Standing, ...] = ()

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
        self.game = CheatGame(
            LocalChannel(engine), begun, self.manner, minds, self.loop, self.show, self._finish
        )
        self.game.start()
        self.game.refresh()

    def act(self, action: Action) -> None:
        if isinstance(action, Leave):
            self.loop.stop()
        elif isinstance(action, Rematch) and self.game and self.game.finished:
            self.open()
        else:
            raise Failure(_("That cannot be done now."))

    def _finish(self, game: CheatGame) -> None:
        engine = game.engine
        assert engine.outcome
        self._standings = standings_after(self._standings, engine.players, engine.outcome.winners)
        record = game.keep(record_of(engine), token_hex(4))
        view = engine.view(game.seat)
        self.show(
            Over(
                engine.outcome, view, game.verdict(), engine.digest(), record, self._standings, True
            )
        )
        if self.manner.once:
            self.loop.stop()
