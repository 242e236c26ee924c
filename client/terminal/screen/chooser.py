"""The menu that opens when a key could make several moves."""

from collections.abc import Sequence

from rich.text import Text
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList

from client.model.screen import Input, Item
from client.present.look import Look
from client.terminal.text import styled
from models.card import read_card


class Chooser:
    def __init__(self, choice: Input, lead: str = "") -> None:
        """`lead` is the key that opened it, which may be the start of a move typed whole."""
        self._choices, self.submit, self._lead = choice.items, choice.submit, lead
        self.typed, self.suggested = "", choice.value
        shared = _shared_words([item.label for item in choice.items])
        self.title = " ".join(shared) or choice.label
        self._shared = len(shared)

    @property
    def fitting(self) -> list[Item]:
        """Those that the typing leaves. Whole words come first."""
        if not self.typed.strip():
            return list(self._choices)
        readings = (self.typed, self._lead + self.typed)
        misses = [min(_miss(text, each) for text in readings) for each in self._choices]
        ranked = sorted(zip(misses, self._choices, strict=True), key=lambda pair: pair[0])
        return [choice for miss, choice in ranked if miss < _NO_MATCH]

    def label(self, choice: Item) -> str:
        return " ".join(choice.label.split()[self._shared :])

    def move(self, at: int) -> str:
        fitting = self.fitting
        return fitting[min(at, len(fitting) - 1)].value if fitting else self._typed_move()

    def _typed_move(self) -> str:
        """The menu may be a sample, so what matches nothing still goes to the rules."""
        verb = self._choices[0].value.split()[0]
        whole = self._lead + self.typed
        if verb.startswith(whole.lower().split()[0]):
            return whole
        return self.typed if self.typed.lower().startswith(verb) else f"{verb} {self.typed}"


class ChooserList(OptionList, can_focus=False):
    """The focus stays in the line that narrows the list, so the arrows are passed on to it."""

    BINDINGS = [
        Binding("up", "cursor_up"),
        Binding("down", "cursor_down"),
        Binding("left,pageup", "page_up"),
        Binding("right,pagedown", "page_down"),
    ]

    def __init__(self) -> None:
        super().__init__(markup=False)
        self.display = False
        self._shown: list[Item] = []

    def show(self, chooser: Chooser | None, look: Look) -> None:
        self.display = chooser is not None
        before, self._shown = self._shown, chooser.fitting if chooser else []
        if chooser and before != self._shown:
            self.border_title = Content(chooser.title)
            labels = (styled(chooser.label(choice), look) for choice in self._shown)
            self.set_options(Text.assemble(" ", label) for label in labels)
            moves = [] if chooser.typed else [choice.value for choice in self._shown]
            self.highlighted = moves.index(chooser.suggested) if chooser.suggested in moves else 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.option_count)


_NO_MATCH = 1000


def _miss(typed: str, choice: Item) -> int:
    """How many of the typed words only begin a word of the choice, rather than being one."""
    words = f"{choice.value} {choice.label}".lower().split()
    faces = {read_card(word) for word in words} - {None}
    total = 0
    for word in typed.lower().split():
        if word not in words and read_card(word) not in faces:
            # A number is never the start of another, or a bet of 30 could become one of 300.
            begins = not word.isdecimal() and any(each.startswith(word) for each in words)
            total += 1 if begins else _NO_MATCH
    return total + (typed.lower().split()[-1:] != choice.value.lower().split()[-1:])


def _shared_words(labels: Sequence[str]) -> list[str]:
    """What all labels start with. It becomes the title, so that the items stay short."""
    shared = []
    for words in zip(*(label.split()[:-1] for label in labels), strict=False):
        if len(set(words)) > 1:
            break
        shared.append(words[0])
    return shared
