"""All that the page shows, as data with translated texts. page/screen.d.ts has the same shapes."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

from client.present.journeys import Journey
from client.present.story import Highlight, Thread
from client.present.zones import Badge, Zone
from models.card import Card

Weight = Literal["plain", "main", "shout", "idle"]
"""How much a button stands out. An `idle` one can be pressed, but needs cards to be picked."""


class Button(Struct):
    id: str
    label: str
    weight: Weight = "plain"
    key: str = ""
    about: str = ""
    """A second line."""


class Input(Struct):
    """A list if it has `choices`, a number if it has a `span`, and otherwise a line of text."""

    id: str
    label: str
    value: str
    help: str = ""
    choices: list[tuple[str, str]] = []
    span: tuple[int, int] | None = None


class Sheet(Struct):
    """A dialog. With no `close` it has to be answered."""

    title: str
    paragraphs: list[str] = []
    terms: list[tuple[str, str]] = []
    inputs: list[Input] = []
    buttons: list[Button] = []
    close: str = ""


class CardFace(Struct):
    index: str
    suit: str
    ink: str
    pips: int
    """0 on a court card or a joker."""
    name: str


class Body(Struct, tag_field="kind"):
    pass


class WaitingBody(Body, tag="waiting"):
    text: str
    buttons: list[Button] = []
    """If there are any, the wait has failed."""


class MenuBody(Body, tag="menu"):
    heading: str
    games: list[Button]
    footnote: str


class Person(Struct):
    name: str
    notes: str
    away: bool
    remove: Button | None


class LobbyBody(Body, tag="lobby"):
    headings: Mapping[str, str]
    link: str
    people: list[Person]
    onlookers: str
    people_inputs: list[Input]
    people_buttons: list[Button]
    game: str
    blurb: str
    terms: list[tuple[str, str]]
    """For a guest, what the host has chosen."""
    inputs: list[Input]
    advice: str
    buttons: list[Button]


class SeatPlate(Struct):
    seat: int
    name: str
    badge: Badge
    about: str
    warning: str
    browser: bool
    awaited: bool
    won: bool
    remark: str
    shout: bool


class HeldCard(Struct):
    id: str
    key: str
    """The same for as long as the card is held."""
    face: Card | None
    label: str
    state: Literal["plain", "dim", "picked", "apt", "gap"]


class Countdown(Struct):
    id: str
    """It changes when the clock is set going afresh."""
    left: float
    bar: bool


class StoryChart(Struct):
    threads: tuple[Thread, ...]
    highlights: tuple[Highlight, ...]
    legend: Mapping[str, str]
    note: str


class Ending(Struct):
    title: str
    won: bool
    text: str
    scores: list[list[str]]
    """A table, headings first."""
    story: StoryChart | None
    next_game: str
    digest: str
    """It is the same on every machine that saw the same game."""


class TableBody(Body, tag="table"):
    game: int
    """It differs from one game to the next."""
    moment: int
    """It counts events. A race is timed from when the page drew the latest."""
    seats: list[SeatPlate]
    """In playing order, ending with the one at the bottom."""
    zones: tuple[Zone, ...]
    hands_laid_out: bool
    journeys: list[Journey]
    brisk: bool
    hand: list[HeldCard]
    footnote: str
    """What the marks on cards mean, and who is looking on."""
    sentences: list[str]
    log: list[str]
    question: str
    turn: int
    """It is not 0 while the table waits for this player alone, and differs each time."""
    countdown: Countdown | None
    buttons: list[Button]
    extras: Mapping[str, Button]
    """By the names of their icons."""
    ending: Ending | None


class Talk(Struct):
    lines: list[tuple[str, str]]
    """Each is a speaker and a text. A notice has no speaker."""
    heard: int
    say: str
    """Empty where there is nobody to talk to."""
    reactions: list[Button]


class Whole(Struct):
    title: str
    tools: Mapping[str, Button]
    """By the names of their icons."""
    alert: str
    toast: tuple[int, str, bool]
    """Its number, its text, and whether it is a complaint."""
    body: Body
    talk: Talk | None
    sheet: Sheet | None


class Controls:
    """What each button and input on the screen does. A press that comes too late finds nothing."""

    def __init__(self) -> None:
        self._jobs: dict[str, Callable[[str], object]] = {}

    def on(self, id: str, job: Callable[[str], object]) -> str:
        self._jobs[id] = job
        return id

    def button(
        self,
        label: str,
        job: Callable[[], object],
        weight: Weight = "plain",
        *,
        id: str = "",
        key: str = "",
        about: str = "",
    ) -> Button:
        label = label[:1].upper() + label[1:]
        return Button(self.on(id or label, lambda _value: job()), label, weight, key, about)

    def choice(
        self,
        label: str,
        value: str,
        choices: Mapping[str, str],
        change: Callable[[str], object],
        help: str = "",
    ) -> Input:
        return Input(self.on(f"input {label}", change), label, value, help, [*choices.items()])

    def line(self, label: str, value: str, change: Callable[[str], object]) -> Input:
        return Input(self.on(f"input {label}", change), label, value)

    def use(self, id: str, value: str) -> None:
        if job := self._jobs.get(id):
            job(value)
