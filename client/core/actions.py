"""What a front end can ask of a session. One that makes no sense at the time is turned down."""

from dataclasses import dataclass

from client.core.plans import Setup


class Action:
    pass


@dataclass(frozen=True)
class Answer(Action):
    ask: int
    """The `Ask.id` that it answers. An answer to an earlier question is dropped."""
    text: str
    ms: int | None = None
    """In a race, the time from drawing the question to the key press."""


class WantHint(Action):
    pass


class TakeTime(Action):
    """Against bots, stop the open question's bar, as while the player reads the help."""


class Undo(Action):
    """Against bots, take back the last move that the player chose."""


class Resign(Action):
    """Against bots, leave and keep no saved game."""


class Dismiss(Action):
    """End a pause or a glimpse early."""


class FastForward(Action):
    """Switch fast-forward on or off."""


@dataclass(frozen=True)
class SetPace(Action):
    pace: float


@dataclass(frozen=True)
class SetCallBar(Action):
    call_bar: float


@dataclass(frozen=True)
class Say(Action):
    text: str


@dataclass(frozen=True)
class React(Action):
    reaction: str
    """A key of `present.reactions.REACTIONS`."""


@dataclass(frozen=True)
class Configure(Action):
    setup: Setup


@dataclass(frozen=True)
class ChooseAddress(Action):
    host: str
    """A key of `Lobby.invites`."""


@dataclass(frozen=True)
class AddBot(Action):
    level: str


@dataclass(frozen=True)
class Remove(Action):
    name: str


@dataclass(frozen=True)
class Start(Action):
    anyway: bool = False
    """Deal without those who are away. They keep their place for the next game."""


class Rematch(Action):
    """The host deals again. A guest says that they are ready to."""


class EndDeal(Action):
    """The host stops the game, and takes everyone back to the lobby."""


@dataclass(frozen=True)
class Rename(Action):
    """Change the player's name in a lobby, or answer `NameWanted`."""

    name: str


class Sit(Action):
    """Take a seat now, or else watch until there is one. It also answers `NoSeat`."""


class TakeOver(Action):
    """Become the host, in place of one who has gone."""


class CarryOn(Action):
    """Give up on those who are missing. Bots take their seats, and the deal goes on."""


class Redeal(Action):
    """Give up on those who are missing, and deal again with bots in their seats."""


class WaitOn(Action):
    """Give those who are missing another countdown. After `Absent`, deal once they are back."""


@dataclass(frozen=True)
class Leave(Action):
    """Give up the seat. This can take a moment, which a second Leave cuts short."""

    bot: bool = False
    """First let a bot finish this game for the player, on this machine."""


class StepAway(Action):
    """Stop within half a second and give up nothing, as when the window is closed."""
