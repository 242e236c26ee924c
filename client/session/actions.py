"""What a front end can ask of a session. One that makes no sense at the time is turned down."""

from dataclasses import dataclass

from client.session.plans import Setup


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


class Dismiss(Action):
    """End a pause or a glimpse early."""


class FastForward(Action):
    """Switch fast-forward on or off."""


@dataclass(frozen=True)
class SetPace(Action):
    pace: float


@dataclass(frozen=True)
class Say(Action):
    text: str


@dataclass(frozen=True)
class Configure(Action):
    setup: Setup


@dataclass(frozen=True)
class AddBot(Action):
    level: str


@dataclass(frozen=True)
class Remove(Action):
    name: str


class Start(Action):
    pass


@dataclass(frozen=True)
class Rematch(Action):
    lobby: bool = False
    """Go back to the lobby to choose another game, rather than deal at once."""


class Redeal(Action):
    """Give up on those who are missing, and deal again with bots in their seats."""


class WaitOn(Action):
    """Give those who are missing another countdown."""


@dataclass(frozen=True)
class Leave(Action):
    bot: bool = False
    """First let a bot finish this game for the player, on this machine."""
