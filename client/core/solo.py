"""Games against bots, with no network."""

from random import Random
from secrets import token_hex

from client.core.actions import Action, Leave, React, Rematch
from client.core.game import CheatGame
from client.core.plans import FrontEndOptions, Solo
from client.core.ports import Ports
from client.core.session import Session, Show, bot_name, not_now, standings_after
from client.core.updates import Begun, Over, Remark, Standing
from client.errors import Failure
from client.i18n import _
from client.present.reactions import REACTIONS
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


class SoloSession(Session):
    def __init__(self, plan: Solo, options: FrontEndOptions, ports: Ports, show: Show) -> None:
        super().__init__(options, ports, show)
        self._plan = plan
        self._rng, self._lead = Random(plan.seed), plan.lead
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
        if self._lead is not None:
            lead, self._lead = self._lead % len(players), self._lead + 1
            players = players[lead:] + players[:lead]
        # Separate streams, so that a seed's deals do not depend on how the game goes.
        deals, picks, minds = (Random(self._rng.getrandbits(64)) for _stream in range(3))
        engine = Engine(game, options, players, OpenDealer(deals), picks)
        begun = Begun(plan.setup, tuple(players), players.index(Player(plan.name)))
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
        elif isinstance(action, React):
            self.show(Remark(self._plan.name, _(REACTIONS[action.reaction])))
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
        digest, story = engine.digest(), game.story()
        self.show(Over(engine.outcome, view, verdict, digest, record, self._standings, story))
        if not self.options.attended:
            self.stop(None)
