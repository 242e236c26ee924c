"""What solo play and rooms have in common: actions go in, and updates come out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain, count

from msgspec.structs import asdict

from client.core.actions import Action, SetCallBar, SetPace, StepAway
from client.core.game import CheatGame
from client.core.plans import BOT_NAMES, FrontEndOptions
from client.core.ports import Ports
from client.core.tasks import Pending, Tasks
from client.core.updates import Declined, Update
from client.errors import Failure
from client.i18n import _
from models.player import Player, name_key

Show = Callable[[Update], None]


class Session(ABC):
    """Call `open`, then `take` each action, until `ended` is finished."""

    def __init__(self, options: FrontEndOptions, ports: Ports, show: Show) -> None:
        self.options, self.ports, self.show = options, ports, show
        self.tasks = Tasks(ports.scheduler, self.stop)
        self.ended = Pending[None]()

    def take(self, action: Action) -> None:
        if self.ended.done:
            return
        if isinstance(action, StepAway):
            self.stop(None)
        elif isinstance(action, SetPace | SetCallBar):
            self.options = replace(self.options, **asdict(action))
            if self.game:
                self.game.options = replace(self.game.options, **asdict(action))
        elif not (self.game and self.game.act(action)):
            try:
                self.act(action)
            except Failure as failure:
                self.show(Declined(str(failure)))

    @property
    @abstractmethod
    def game(self) -> CheatGame | None: ...

    @abstractmethod
    def open(self) -> None: ...

    @abstractmethod
    def act(self, action: Action) -> None:
        """Carry out an action that is not the game's own, or raise Failure to turn it down."""

    @abstractmethod
    def stop(self, failure: Failure | None) -> None:
        """End soon, because of a failure or because the player has stepped away."""


def not_now() -> Failure:
    return Failure(_("That cannot be done now."))


def bot_name(taken: Iterable[str]) -> str:
    keys = set(map(name_key, taken))
    names = chain(BOT_NAMES, (f"{name} {number}" for number in count(2) for name in BOT_NAMES))
    return next(name for name in names if name_key(name) not in keys)


def line_up(name: str, bots: int, level: str) -> list[Player]:
    """A person, and then so many bots."""
    players = [Player(name)]
    for _bot in range(bots):
        players.append(Player(bot_name(player.name for player in players), level))
    return players
