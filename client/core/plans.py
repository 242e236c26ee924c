"""What a player asks for, from the command line or the menu."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from client.errors import Failure
from client.i18n import _
from client.present.presenter import Preset, find_presenter
from client.present.refusals import explained
from engine.game import Game
from engine.games import find_game
from engine.options import Options
from models.player import name_key, tidy

PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.45, "instant": 0.0}
BOT_NAMES = ("Badger", "Heron", "Lynx", "Otter", "Raven", "Stoat", "Viper")
LONGEST_NAME = 20
LONGEST_CHAT = 200
LONGEST_TIMER = 3600

Seconds = Annotated[int, Meta(ge=0, le=LONGEST_TIMER)]


class Setup(Struct, frozen=True):
    """A game as the host chose it."""

    game: str = "cheat"
    options: dict[str, str] = {}
    turn_timer: Seconds = 0
    call_timer: Seconds = 0
    """For questions that several answer at once. With 0, a timer is off."""
    show_bluffs: bool = False
    """When a game that has a story is over, each machine proves what it laid face down."""

    def rules(self, *, sealed: bool = False) -> tuple[Game, Options]:
        with explained():
            game = find_game(self.game)
        with explained(game.name):
            return game, game.options.read(self.options, sealed=sealed)


ROOM_SETUP = Setup(turn_timer=90, call_timer=30)
"""Where people play, nobody should be able to hold up the table for ever."""


NameSource = Literal["player", "settings", "login"]
"""Whether a name was given just now, was remembered, or is only a guess."""


@dataclass(frozen=True)
class Solo:
    name: str
    setup: Setup
    bots: int | None = None
    """None: as many as the game is usually played with."""
    level: str = "normal"
    seed: int | None = None
    lead: int | None = None
    """How many seats round from the player the first game starts. None: the player starts all."""
    resume: str = ""
    """The id of a saved game to go on with. The rest of the plan is then for a rematch."""


@dataclass(frozen=True)
class Learning:
    name: str
    game: str


@dataclass(frozen=True)
class Hosting:
    name: str
    room: str
    setup: Setup = ROOM_SETUP
    bots: int = 0
    level: str = "normal"
    start_at: int | None = None
    private: bool | None = None
    """None: private on Firebase, open elsewhere, and as it was for a room that exists already."""
    bind: str | None = None
    port: int | None = None
    database: str | None = None
    lan: bool = False
    """Use the embedded database even if a Firebase project is set up."""
    fresh: bool = False
    """Open a new room even if one of this name was interrupted."""
    name_from: NameSource = "player"
    given: tuple[str, ...] = ()
    """The fields of this plan and its setup that must hold even in a room that exists."""


@dataclass(frozen=True)
class Joining:
    name: str
    room: str
    """A room's name, or an invite."""
    database: str | None = None
    watch: bool = False
    wait: bool = False
    """If there is no seat now, wait for one without being asked."""
    name_from: NameSource = "player"
    """Unless the player gave the name, a seat that this home has in the room comes first."""


Plan = Solo | Learning | Hosting | Joining


@dataclass(frozen=True)
class FrontEndOptions:
    """How a front end wants to be dealt with. The defaults suit a program."""

    pace: float = 0
    """Multiplies every pause."""
    window: float = 0
    """Seconds that a race stays open for. With 0 it waits for an answer."""
    glimpse: float = 0
    """Seconds that a glimpse of one card stays for in a room. With 0, no person is looking."""
    autoplay: str | None = None
    call_bar: float = 0
    """Seconds after which silence passes, where the game allows it. With 0 it always asks."""
    attended: bool = False
    """A person is there: ask them rather than refuse or redeal, and stay on after a game."""
    browser: bool = False
    """The table is told, because such a player trusts whoever served the page."""
    typed: bool = True
    """Moves are typed, so a sentence writes cards and moves as they can be typed."""
    ascii: bool = False


def good_name(text: str) -> str:
    """A player's or a room's name, tidied."""
    name = tidy(text)
    if not name_key(name):
        raise Failure(_("A name cannot be empty."))
    if len(name) > LONGEST_NAME:
        raise Failure(_("A name has at most {most} characters.").format(most=LONGEST_NAME))
    return name


def find_preset(game: str, text: str) -> Preset:
    """A game's preset by its name, its title or its number from 1."""
    presets, wanted = find_presenter(game).presets, _loosely(text)
    for number, (name, preset) in enumerate(presets.items(), 1):
        if wanted in map(_loosely, (str(number), name, preset.title, _(preset.title))):
            return preset
    listed = ", ".join(f"{number} {name}" for number, name in enumerate(presets, 1))
    raise Failure(_("The presets are: {presets}.").format(presets=listed))


def _loosely(name: str) -> str:
    return "".join(filter(str.isalnum, name_key(name)))


def read_options(pairs: Iterable[str]) -> dict[str, str]:
    """Options from `KEY=VALUE` texts. A later one overrides an earlier."""
    options = {}
    for pair in pairs:
        key, equals, value = (part.strip().lower() for part in pair.partition("="))
        if not (key and equals):
            raise Failure(_("Write an option as KEY=VALUE, not '{text}'.").format(text=tidy(pair)))
        options[key] = value
    return options
