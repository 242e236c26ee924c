"""What a front end can ask of a session. One that makes no sense at the time is turned down."""

from msgspec import Struct

from client.core.plans import Setup


class Action(Struct, frozen=True):
    pass


class Answer(Action, frozen=True):
    ask: int
    """The `Ask.id` that it answers. An answer to an earlier question is dropped."""
    text: str
    ms: int | None = None
    """In a race, the time from drawing the question to the key press."""


class WantHint(Action, frozen=True):
    pass


class TakeTime(Action, frozen=True):
    """Stop the open question's bar, as while the player reads the help. A room's timer runs on."""


class Undo(Action, frozen=True):
    """Against bots, take back the last move that the player chose."""


class Resign(Action, frozen=True):
    """Against bots, leave and keep no saved game."""


class Dismiss(Action, frozen=True):
    """End a pause, a glimpse or the showing of a result."""


class FastForward(Action, frozen=True):
    """Switch fast-forward on or off."""


class SetPace(Action, frozen=True):
    pace: float


class SetCallBar(Action, frozen=True):
    call_bar: float


class Say(Action, frozen=True):
    text: str


class React(Action, frozen=True):
    reaction: str
    """A key of `present.reactions.REACTIONS`."""


class Configure(Action, frozen=True):
    setup: Setup


class ChooseAddress(Action, frozen=True):
    host: str
    """A key of `Lobby.invites`."""


class AddBot(Action, frozen=True):
    level: str


class Remove(Action, frozen=True):
    name: str


class Start(Action, frozen=True):
    anyway: bool = False
    """Deal without those who are away. They keep their place for the next game."""


class Rematch(Action, frozen=True):
    """Deal again, against bots or as the host."""


class Ready(Action, frozen=True):
    """A guest asks for the next game. It never deals, even if they have just become the host."""


class EndDeal(Action, frozen=True):
    """The host stops the game, and takes everyone back to the lobby."""


class Rename(Action, frozen=True):
    """Change the player's name in a lobby, or answer `NameWanted`."""

    name: str


class Sit(Action, frozen=True):
    """Take a seat now, or else watch until there is one. It also answers `NoSeat`."""


class TakeOver(Action, frozen=True):
    """Become the host, in place of one who has gone."""


class ReadSeason(Action, frozen=True):
    number: int | None = None
    """None: the present one."""


class NewSeason(Action, frozen=True):
    """The host starts the standings afresh. The old ones can still be read."""


class NewLink(Action, frozen=True):
    """The host shuts out the room's link, and everyone who came by it. The standings are kept."""


class DeleteRoom(Action, frozen=True):
    pass


class CarryOn(Action, frozen=True):
    """Give up on those who are missing. Bots take their seats, and the deal goes on."""


class Redeal(Action, frozen=True):
    """Give up on those who are missing, and deal again with bots in their seats."""


class WaitOn(Action, frozen=True):
    """Give those who are missing another countdown. After `Absent`, deal once they are back."""


class Leave(Action, frozen=True):
    """Give up the seat. This can take a moment, which a second Leave cuts short."""

    bot: bool = False
    """First let a bot finish this game for the player, on this machine."""


class StepAway(Action, frozen=True):
    """Stop within half a second and give up nothing, as when the window is closed."""
