"""What a session tells its front end. Each is a snapshot, safe to hand to another thread.

Deadlines are on the Scheduler's clock, which on a desktop is `time.monotonic`.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal

from msgspec import Struct, structs

from client.core.plans import Setup
from client.present.story import Story
from engine.game import Event, Outcome, View
from engine.moves import Move
from models.player import Player, Seat

Status = Literal["here", "bot", "away", "left"]
"""How a person stands. `bot`: their machine is here, but a bot is playing for them."""
Role = Literal["seated", "waiting", "watching"]
Remedy = Literal["end deal", "carry on", "redeal", "wait"]
"""What a table can do about a player who has gone: `EndDeal`, `CarryOn`, `Redeal` or `WaitOn`."""


class Update(Struct, frozen=True):
    pass


class Progress(Update, frozen=True):
    """Something slow is under way, such as connecting or dealing. An empty text ends it."""

    text: str


class Notice(Update, frozen=True):
    text: str


class Closed(Notice, frozen=True):
    """The room has gone. Its last result stays on show until the player leaves."""


class Declined(Update, frozen=True):
    """An action was turned down. If it was an answer, the same question is asked again."""

    text: str


class Link(Update, frozen=True):
    """Whether the database can be reached and written to. While not, the session keeps trying."""

    up: bool
    cause: str = ""
    """If the connection is not to blame, a sentence to show in place of "connection lost"."""
    server: str = ""
    """If it is out of reach, and lives on another player's machine, that player's name."""


class Said(Update, frozen=True):
    name: str
    text: str
    watcher: bool = False


class Remark(Update, frozen=True):
    """A word or two to show at a player's seat for a moment: a call as it comes, or a reaction."""

    name: str
    text: str
    shout: bool = False
    """It is a move, not a reaction."""


class NameWanted(Update, frozen=True):
    """The player is kept out of the room until they answer with `Rename`."""

    suggestion: str
    reason: str = ""
    """Empty for a first-time player, whose answer is worth remembering."""


class NoSeat(Update, frozen=True):
    """A game has begun, or the table is full. Answer with `Sit` to wait, or with `Leave`."""

    reason: str
    full: bool = False
    """The next game has no seat either, so they would join a queue."""


class Absent(Update, frozen=True):
    """The host wants to deal, but these people are away. Answer with `WaitOn` or `Start`.

    With no names, the question is closed.
    """

    names: tuple[str, ...]


class Onlookers(Update, frozen=True):
    """Who is in the room without playing, by name."""

    waiting: tuple[str, ...] = ()
    """For a seat, in the order that they will get one."""
    watching: tuple[str, ...] = ()
    role: Role = "seated"
    """This player's own."""
    place: int = 0
    """This player's place among those who are waiting, from 1."""


class Standing(Struct, frozen=True):
    """What a name has won at one game. `core/standings.py` adds such lines up."""

    name: str
    game: str = ""
    games: int = 0
    wins: int = 0
    abandoned: int = 0
    """Deals that the table had to go on with, or make again, without this player."""


class Standings(Struct, frozen=True):
    tonight: tuple[Standing, ...] = ()
    season: tuple[Standing, ...] = ()
    number: int = 0
    """The season's, from 1. Only a room has seasons."""


class SeasonRead(Update, frozen=True):
    """The answer to `ReadSeason`."""

    standings: Standings
    ended: float | None = None
    """Seconds since 1970, unless it is the present season."""


class Member(Struct, frozen=True):
    name: str
    bot: str | None
    host: bool
    me: bool
    status: Status
    ready: bool = False
    """They have asked for the next game to begin."""
    browser: bool = False


class Lobby(Update, frozen=True):
    """The room between games. One follows each `Over` by itself, and then each change."""

    room: str
    invite: str
    setup: Setup
    members: tuple[Member, ...]
    hosting: bool
    """Whether this player may configure, add bots, remove and start."""
    private: bool = False
    standings: Standings = Standings()
    may_take_over: bool = False
    """The host has gone, and this player may send `TakeOver`."""
    invites: Mapping[str, str] = {}
    """If the room lives on this machine, its invite at each of the machine's addresses."""
    link: str | None = None
    """The invite for a browser. None where there is no page."""
    worldwide: bool = False
    """The room can be reached from the internet, and not only from one network."""
    may_close: bool = False
    """Whether this player may send `DeleteRoom` and `NewLink`."""

    @property
    def me(self) -> Member | None:
        return next((member for member in self.members if member.me), None)


class Begun(Update, frozen=True):
    setup: Setup
    players: tuple[Player, ...]
    seat: Seat | None
    """None for an onlooker."""
    room: str = ""
    """Empty in solo play, which has hints and no chat."""
    fingerprint: str = ""
    hosting: bool = False
    """Whether this player may send `EndDeal`."""
    stand_ins: Mapping[Seat, str] = {}
    """For each bot that has taken over a person's seat, that person's name."""
    needed: bool = False
    """The deal cannot go on if this player's machine leaves."""
    lesson: bool = False
    """Every move is set, and `Coaching` leads the player through theirs."""

    def after(self, carried: "CarriedOn") -> "Begun":
        players, stand_ins = list(self.players), dict(self.stand_ins)
        for seat, runner in carried.runners.items():
            players[seat] = replace(players[seat], runner=runner)
        for seat, name in carried.names.items():
            stand_ins.setdefault(seat, players[seat].name)
            players[seat] = replace(players[seat], name=name)
        return structs.replace(self, players=tuple(players), stand_ins=stand_ins)


class Scene(Update, frozen=True):
    """The table as it is now, or as `event` left it."""

    view: View
    awaited: tuple[Seat, ...] = ()
    """The players whose move it is. Empty while machines deal, and in a race."""
    event: Event | None = None
    glimpse: bool = False
    """The event is fleeting: show it until the next Scene, and keep it out of the log."""
    past: bool = False
    """It happened before this player came, or came back, and more follows at once."""
    seconds: float | None = None
    """How long a glimpse or a result stays, unless it is dismissed. None: until it is."""
    result: bool = False
    """It shows how a round came out, and another is to follow."""


class Ask(Update, frozen=True):
    """A question for this player, about the latest Scene."""

    id: int
    verbs: tuple[str, ...]
    moves: tuple[Move, ...]
    """The legal moves, or a sample where there are hundreds."""
    race: bool = False
    deadline: float | None = None
    bar: float = 0
    """If silence is an answer, the seconds that its bar runs for. A call sets a new one going."""


class Answered(Update, frozen=True):
    """The question is closed, by the player or for them."""


class Hint(Update, frozen=True):
    move: Move
    reason: str = ""
    """A few words, in lower case."""


class Coaching(Update, frozen=True):
    """A lesson's sentence. It comes before each `Ask`, and one last time before `Over`."""

    text: str
    move: Move | None
    """The one answer that the lesson takes. None at the end."""
    step: int
    """From 1."""
    steps: int


class Forwarding(Update, frozen=True):
    on: bool


class Statuses(Update, frozen=True):
    seats: tuple[Status, ...]
    browsers: tuple[Seat, ...] = ()
    """The people who say that they play from a browser."""


class Missing(Update, frozen=True):
    """The table is waiting for players who have gone. With no seats, they are back."""

    seats: tuple[Seat, ...]
    deadline: float | None = None
    """When the countdown ends. None: it has."""
    remedies: tuple[Remedy, ...] = ()
    """What this player is asked to choose from, the default first. Empty if they are not asked."""


class CarriedOn(Update, frozen=True):
    """Someone is out of the game or has quit it, and the deal goes on with bots in their seats."""

    text: str
    runners: Mapping[Seat, Seat]
    """For each of those seats, the player whose machine now runs it."""
    names: Mapping[Seat, str] = {}
    """For the person's own seat, the name of the bot that has taken it."""


class TableWords(Update, frozen=True):
    """The table's fingerprint, for people to compare aloud. It comes during the first shuffle."""

    words: str


class Over(Update, frozen=True):
    outcome: Outcome | None
    """None if the deal is void."""
    view: View
    text: str
    """Who won, or why the deal stopped."""
    digest: str
    record: str | None
    """Where it was saved."""
    standings: Standings = Standings()
    story: Callable[[], Story | None] = lambda: None
    """Tells how the game went, in the present language."""
    names: tuple[str, ...] = ()
    """Whose result each seat's is, in a room: a bot's, if it has played for someone who went."""
