"""What solo play and rooms have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from client.core.actions import Action, SetPace, StepAway
from client.core.game import CheatGame
from client.core.plans import FrontEndOptions
from client.core.updates import Declined, Standing, Update
from client.desktop.loop import Loop
from client.errors import Failure
from models.player import Player, Seat, name_key

BOT_NAMES = ("Badger", "Heron", "Lynx", "Otter", "Raven", "Stoat", "Viper")


class Session(ABC):
    """`run` blocks the thread that calls it. `send` may be called from any thread."""

    watching = False

    def __init__(self, manner: FrontEndOptions) -> None:
        self.manner = manner
        self.loop = Loop()
        self.game: CheatGame | None = None
        self.show: Callable[[Update], None] = lambda update: None

    def run(self, show: Callable[[Update], None]) -> None:
        """Give each update to `show` until the player leaves. Raises Failure if it cannot go on."""
        self.show = show
        try:
            self.open()
            self.loop.run()
        finally:
            self.close()

    def send(self, action: Action) -> None:
        self.loop.post(lambda: self._take(action))

    def _take(self, action: Action) -> None:
        if isinstance(action, StepAway):
            self.loop.stop()
        elif isinstance(action, SetPace):
            self.manner = replace(self.manner, pace=action.pace)
            if self.game:
                self.game.manner = replace(self.game.manner, pace=action.pace)
        elif not (self.game and self.game.act(action)):
            try:
                self.act(action)
            except Failure as failure:
                self.show(Declined(str(failure)))

    @abstractmethod
    def open(self) -> None: ...

    @abstractmethod
    def act(self, action: Action) -> None:
        """Carry out an action that is not the game's own, or raise Failure to turn it down."""

    def close(self) -> None:  # noqa: B027
        """Runs on every exit, Ctrl-C included, so it has to be quick."""


def bot_name(taken: Iterable[str]) -> str:
    keys = set(map(name_key, taken))
    return next(name for name in BOT_NAMES if name_key(name) not in keys)


def standings_after(
    standings: Sequence[Standing],
    players: Sequence[Player],
    winners: Sequence[Seat],
    abandoned: Sequence[Seat] = (),
) -> tuple[Standing, ...]:
    """The running score with one more game in it, the leader first."""
    table = {name_key(standing.name): standing for standing in standings}
    for seat, player in enumerate(players):
        before = table.get(name_key(player.name), Standing(player.name))
        table[name_key(player.name)] = Standing(
            player.name, before.wins + (seat in winners), before.abandoned + (seat in abandoned)
        )
    return tuple(sorted(table.values(), key=lambda standing: -standing.wins))
