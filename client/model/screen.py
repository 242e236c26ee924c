"""All that a front end draws, as plain data with translated texts.

Every `id` names a control. To use one, a front end gives that id to `App.press`.
"""

from typing import Literal

from msgspec import Struct

from client.present.journeys import Journey
from client.present.story import Story
from client.present.zones import Badge, Held, Zone
from models.player import Seat

Weight = Literal["plain", "main", "shout", "idle"]
"""How much a button stands out. An `idle` one can be pressed, but needs cards to be picked."""
LineKind = Literal["event", "past", "note", "aside", "warning", "chat", "shout", "hint", "error"]
"""A `past` event happened before the player came. An `aside` matters less than a `note`."""


class Button(Struct, frozen=True, tag_field="kind", tag="button"):
    id: str
    label: str
    weight: Weight = "plain"
    key: str = ""
    """The game's own key for a move."""
    about: str = ""


class Item(Struct, frozen=True):
    value: str
    label: str
    about: str = ""


class Input(Struct, frozen=True, tag_field="kind", tag="input"):
    """A list if it has `items`, a number if it has a `span`, and otherwise a line of text."""

    id: str
    """Press it with each new value. If it is empty, the front end keeps the value for `submit`."""
    label: str
    value: str
    about: str = ""
    items: list[Item] = []
    submit: str = ""
    """Press it with the value, to act on that."""
    span: tuple[int, int] | None = None
    stride: int = 1
    unit: str = ""
    longest: int = 0
    placeholder: str = ""
    wanted: bool = False
    """The player has tried to go on without filling it in."""


class Line(Struct, frozen=True):
    """A line of the log or the chat, or a passing message."""

    number: int
    """Later lines have higher numbers. One that is shown in two places has the same in both."""
    kind: LineKind
    text: str
    speaker: str = ""


class Columns(Struct, frozen=True):
    headings: list[str]
    rows: list[list[str]]

    def lines(self) -> list[str]:
        """Each column but the first as a line, for where there is no room for a table."""
        return [
            f"{heading}: " + ", ".join(f"{row[0]} {row[at]}" for row in self.rows if row[at])
            for at, heading in enumerate(self.headings[1:], 1)
        ]


class Sheet(Struct, frozen=True):
    """What lies over the body. A `list` is one input, of which an item is picked.

    A second input there is another thing to do with the same items. A `choice` of moves is one
    input too. Where that lists only the likely ones, further inputs have them all.
    """

    id: str
    kind: Literal["question", "form", "reading", "list", "choice", "code"]
    title: str
    paragraphs: list[str] = []
    grids: list[Columns] = []
    inputs: list[Input] = []
    buttons: list[Button] = []
    close: str = ""
    """The control that puts it away."""
    game: str = ""
    """A form is about this game, whose rules may be shown beside it."""
    sudden: bool = False
    """It opens when keys that were meant for something else may be on their way."""
    final: bool = False
    """Its first answer cannot be taken back, so no key is ever poised on that one."""


class Body(Struct, frozen=True, tag_field="kind"):
    pass


class WaitingBody(Body, frozen=True, tag="waiting"):
    text: str
    buttons: list[Button] = []
    """If there are any, the wait is over."""
    done: float | None = None
    """The share of the work that is done, where that is known."""


class MenuBody(Body, frozen=True, tag="menu"):
    game: str
    rooms_title: str
    rooms: list[Button]
    """Those that the player has been in. The `about` of each says who is there."""
    rows: list[Input | Button]
    footnote: str
    first: str
    """The control that the player most likely wants."""


class Person(Struct, frozen=True):
    name: str
    notes: str
    me: bool
    away: bool
    ready: bool


class LobbyBody(Body, frozen=True, tag="lobby"):
    headings: dict[str, str]
    invite: str
    link: str
    reach: str
    """It says so if the invite and the link work on one network only."""
    hosting: bool
    serving: bool
    """The room lives on this machine."""
    gathering: bool
    """The host's friends have yet to be sent the link."""
    people: list[Person]
    onlookers: str
    game: str
    summary: str
    advice: str
    buttons: list[Button]
    add_bot: Input | None
    remove: Input | None
    own: list[Input]
    """About this player and their machine."""
    code: Button | None
    setup: list[Input]
    """The game, and then its options. Only the host's have ids."""
    leaders: Columns
    """The standings at all games together. It has no rows before the season's first game."""
    standings: Button | None
    upkeep: list[Button]
    """What the host can do to the room itself."""


class SeatPlate(Struct, frozen=True):
    name: str
    badge: Badge
    about: tuple[str, ...]
    """Who sits there, said in one or more ways, the longest first."""
    warning: str = ""
    """Whatever keeps the person from playing."""
    mine: bool = False
    bot: bool = False
    browser: bool = False
    awaited: bool = False
    won: bool = False
    remark: str = ""
    shout: bool = False


class HandCard(Struct, frozen=True):
    id: str
    """The same for as long as the card is held."""
    held: Held
    state: Literal["plain", "dim", "picked", "apt", "gap"]


class Countdown(Struct, frozen=True):
    kind: Literal["timer", "bar", "joining", "return"]
    """Silence passes at the end of a `bar`. `joining` is one after somebody has called."""
    ends: float
    """It differs whenever the clock is set going afresh."""
    left: float
    length: float
    words: str


class Prompt(Struct, frozen=True):
    """What the table is waiting for."""

    kind: Literal["question", "lesson", "glimpse", "result", "decision", "waiting", "progress"]
    """A `glimpse` and a round's `result` stay until the table's one button is pressed.

    A `decision` is about players who have gone, and is made with the table's buttons.
    """
    text: str
    advice: str = ""
    countdown: Countdown | None = None
    ask: int = 0
    """It is not 0 while the player has a move to make, and differs for each question."""
    alone: bool = False
    """Nobody else is being asked: it is this player's turn."""
    race: bool = False
    wants_cards: bool = False
    secret: bool = False
    """The table shows a card that must not stay in sight afterwards."""


class Ending(Struct, frozen=True):
    mood: Literal["won", "over", "void"]
    title: str
    text: str
    scores: Columns | None
    story: Story | None
    next_game: str
    digest: str
    """It is the same on every machine that saw the same game."""
    record: str
    """Where the record was saved."""


class TableBody(Body, frozen=True, tag="table"):
    number: int
    """It differs from one deal to the next."""
    game: str
    summary: str
    where: list[str]
    """The room, and what else a heading may have room for."""
    seat: Seat | None
    seats: list[SeatPlate]
    zones: tuple[Zone, ...]
    hands_laid_out: bool
    moment: int
    """It counts events. A race is timed from when the latest was drawn."""
    flight: int
    """It differs whenever there are new `journeys` to show."""
    journeys: list[Journey]
    rapid: bool
    """Its buttons are hit without looking, so they never move. Press one with `MOMENT MS`."""
    hand: list[HandCard]
    dealt: bool
    """The hand has had cards, and keeps its place even while it is empty."""
    legend: str
    """What the marks on the hand's cards mean."""
    sentences: list[str]
    log: list[Line]
    mishap: str
    """What has just befallen this player's cards. It stays until they have moved."""
    onlookers: str
    warning: str
    """A reason not to trust this table."""
    prompt: Prompt
    verbs: list[Button]
    """One for each kind of move. Press it with `typed` if its key was typed.

    A `main` one can be made now, a `plain` one needs cards, and an `idle` one is not asked for.
    """
    go: str
    """Press it with a card's id, to play the picked cards or else that one."""
    move: str
    """Press it with a move as it is typed."""
    holding: bool
    """A typed letter is about to make its move, unless `typing` is pressed because more follow."""
    buttons: list[Button]
    """The same moves as `verbs`, spelled out for a thumb, or else what to do in their place."""
    extras: list[Button]
    shortcuts: list[Button]
    """Quick ways to what the settings also do."""
    ending: Ending | None


class ReplayBody(Body, frozen=True, tag="replay"):
    table: TableBody
    caption: str
    step: int
    """From 0."""
    steps: int
    go: str
    """Press it with the number of a step."""
    hands: list[str]
    story: Story | None
    buttons: list[Button]


class Critique(Struct, frozen=True):
    memory: str
    """What the player had seen of their own cards, in a game where those lie face down."""
    played: str
    better: str
    reason: str
    truth: str
    """What hidden cards really were, if the record has them. It is no part of the advice."""


class ReviewBody(Body, frozen=True, tag="review"):
    table: TableBody
    """As the player saw it. The cards of the better move are picked."""
    critique: Critique
    step: int
    """From 0."""
    steps: int
    go: str
    """Press it with the number of a step."""
    buttons: list[Button]


class Talk(Struct, frozen=True):
    title: str
    lines: list[Line]
    say: str
    """Empty where there is nobody to talk to."""
    reactions: list[Button]


class Alert(Struct, frozen=True):
    """It stays for as long as it is true, in sight even over a sheet."""

    kind: Literal["offline", "missing", "asked", "ended"]
    text: str


class Screen(Struct, frozen=True):
    title: str
    tools: list[Button]
    alert: Alert | None
    message: Line | None
    body: WaitingBody | MenuBody | LobbyBody | TableBody | ReplayBody | ReviewBody
    talk: Talk | None
    sheets: list[Sheet]
    """The last is on top."""
