"""What a game gives the front ends: its words and its table. They know no game by name."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, ClassVar, Generic, cast

from client.i18n import N_, _
from client.present.journeys import Journey
from client.present.lesson import Lesson
from client.present.look import FRENCH_SUITS, Look, Suit
from client.present.story import History, Plays, Story
from client.present.zones import Badge, Held, Tableau
from engine.bots.bot import AnyView
from engine.game import Event, Outcome
from engine.moves import CardMove, Move
from engine.review import Judgement
from models.card import Card
from models.player import Seat


@dataclass(frozen=True)
class Verb:
    """One kind of move, for the key bar and the help. Mark the texts with `N_`."""

    key: str
    """A letter, or `space`. Empty if the move is made by choosing cards and pressing Enter."""
    label: str
    example: str
    help: str
    confirm: str = ""
    """A question that the full screen asks first, where a slip of one key would cost too much."""
    formality: bool = False
    """When it is the only move, it is asked for only to hide a hand. Against bots it is skipped."""
    shout: str = ""
    """Shown at the player's seat at once, while the others are still answering."""
    typing: str = ""
    """Other ways to type it. `help` is also read by those who type nothing."""

    def typed_help(self) -> str:
        return _(self.help) + " " + _(self.typing) if self.typing else _(self.help)


@dataclass(frozen=True)
class OptionWords:
    """One of the game's options, for forms and the rules page. Mark the texts with `N_`."""

    label: str
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)
    """What a form calls each value, unless it is a number or a switch."""


@dataclass(frozen=True)
class Preset:
    """A set of options that people know by a name. Mark the texts with `N_`."""

    title: str
    options: Mapping[str, str]
    about: str = ""
    """One line for a menu, unless the title says it all."""


@dataclass(frozen=True)
class Choice:
    label: str
    move: str


@dataclass(frozen=True)
class ListPicker:
    """One part of a wide choice, such as the bids in a suit."""

    label: str
    choices: Sequence[Choice]


@dataclass(frozen=True)
class NumberPicker:
    """A move that is its verb and any of these numbers."""

    label: str
    verb: str
    numbers: range


PASS = Verb("p", N_("pass"), "pass", N_("Let it go."), formality=True)


class Presenter(ABC, Generic[AnyView]):
    """Texts on the class are marked with `N_`; methods return texts already translated."""

    title: ClassVar[str]
    blurb: ClassVar[str]
    """One line for the list of games."""
    rules: ClassVar[Sequence[str]]
    """Paragraphs of plain text."""
    verbs: ClassVar[Mapping[str, Verb]]
    options: ClassVar[Mapping[str, OptionWords]]
    presets: ClassVar[Mapping[str, Preset]] = {}
    """By the names that `--preset` takes, the default first."""
    lesson: ClassVar[Lesson | None] = None
    refusals: ClassVar[Mapping[str, str]] = {}
    """The words for each code that this game's rules refuse with."""
    tallies: ClassVar[Mapping[str, str]] = {}
    """A heading in `stats` for each key that `tally` gives."""
    suits: ClassVar[Mapping[str, Suit]] = FRENCH_SUITS
    rapid: ClassVar[bool] = False
    """Keys are meant to be hammered, so a new question takes one at once."""
    fast_forward: ClassVar[bool] = False
    """Offer to make every forced move for the player, with no pauses."""
    bluffs: ClassVar[bool] = False
    """Its story is told from cards that were laid face down, which a room can choose to show."""
    pauses: ClassVar[Mapping[type[Event], float]] = {}
    """Seconds for which the table stays as each kind of event left it, at the normal pace."""
    results: ClassVar[tuple[type[Event], ...]] = ()
    """The events that tell how a round came out. The table then waits for the player to go on."""
    thinking: ClassVar[float] = 0.8
    """Seconds that a bot seems to think over a turn, at the normal pace."""

    @abstractmethod
    def table(self, view: AnyView, look: Look) -> Tableau:
        """What lies on the table. It is drawn, and put into sentences, by the front ends."""

    @abstractmethod
    def badge(self, view: AnyView, seat: Seat, look: Look) -> Badge: ...

    @abstractmethod
    def question(self, view: AnyView, verbs: Sequence[str], look: Look) -> str:
        """What the viewer is being asked, in one short line."""

    @abstractmethod
    def tell(self, event: Event, look: Look) -> str | None:
        """An event as a line of the log, or None if it needs none."""

    @abstractmethod
    def verdict(self, outcome: Outcome, view: AnyView, look: Look) -> str: ...

    def hand(self, view: AnyView, look: Look) -> list[Held]:
        """The cards that the viewer chooses from, in the game's own order."""
        return []

    def facts(self, view: AnyView, options: Any, look: Look) -> Iterable[str]:
        """What beats or scores what in the present phase, in a few short sentences."""
        return [_(self.blurb)]

    def reason(self, view: AnyView, options: Any, move: Move) -> str:
        """What speaks for a hinted move, in a few words, from what the viewer can see."""
        return ""

    def justify(self, judgement: Judgement, options: Any, look: Look) -> str:
        """Why a review advises its move, in one sentence."""
        reason = self.reason(cast(AnyView, judgement.view), options, judgement.advice.move)
        return reason and f"{reason[0].upper()}{reason[1:]}."

    def reminders(self, view: AnyView, look: Look) -> list[str]:
        """Lines to end the table's sentences with, which have no key bar and no legend."""
        return []

    def exchanges(self, event: Event, look: Look) -> list[Journey]:
        """The cards that this event moved, where that cannot be worked out from the table."""
        return []

    def befalls(self, event: Event, seat: Seat) -> bool:
        """Whether it does something to that seat's cards which its player must not miss."""
        return False

    def pause(self, event: Event) -> float:
        return self.pauses.get(type(event), 0)

    def fleeting(self, event: Event) -> bool:
        """Whether the event shows cards that must not stay on the screen or in the log."""
        return False

    def glimpsed(self, event: Event) -> int:
        """How many cards a fleeting event shows. The more there are, the longer it stays."""
        return 1

    def secret(self, view: AnyView) -> bool:
        """Whether the view shows such a card, so that a plain prompt must be wiped afterwards."""
        return False

    def tally(self, event: Event, seat: Seat) -> Iterable[str]:
        """The keys of `tallies` that this event adds one to, for the player at `seat`."""
        return ()

    def silence_passes(self, view: AnyView, verbs: Sequence[str]) -> bool:
        """Whether a player who does nothing for a few seconds may be taken to pass."""
        return False

    def reactions(self, event: Event, seats: int) -> Mapping[Seat, Sequence[str]]:
        """For a public event, the keys of `REACTIONS` that a bot in each seat might answer with."""
        return {}

    def story(self, history: History, plays: Plays, outcome: Outcome, look: Look) -> Story | None:
        """How a finished game went, for a game that has such a tale to tell."""
        return None

    def words(self, move: Move) -> Sequence[str]:
        """The `Held.word` of each card that a move is made with. Cards in no move are dimmed."""
        return [str(face) for face in move.cards] if isinstance(move, CardMove) else ()

    def pointed_at(self, move: Move) -> Sequence[str]:
        """The `Held.word` of each card to mark when this move is suggested."""
        return self.words(move) or [*map(str, move.cards if isinstance(move, CardMove) else ())]

    def choices(
        self, view: AnyView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[Choice]:
        """What can be done with exactly the picked cards, given some of the legal moves."""
        wanted = Counter(held.word for held in picked)
        fitting = [move for move in moves if Counter(self.words(move)) == wanted]
        return [Choice(self.describe(move, look), str(move)) for move in fitting]

    def pickers(
        self, view: AnyView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> Sequence[ListPicker | NumberPicker]:
        """Where `choices` has only the likely moves of a verb, these together have them all."""
        return ()

    def in_full(self, move: Move, view: AnyView) -> Move:
        """The same move, with any part that may be left out, so that two of them read alike."""
        return move

    def describe(self, move: Move, look: Look) -> str:
        """A move as an item in a menu, or as a hint."""
        words = (look.card(word) if isinstance(word, Card) else str(word) for word in move.words())
        return " ".join((_(self.verbs[move.verb].label), *words))


def find_presenter(game: str) -> Presenter[Any]:
    presenter: Presenter[Any] = import_module(f"client.present.games.{game}").PRESENTER
    return presenter
