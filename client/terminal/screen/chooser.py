"""The menu that opens when a key could make several moves."""

from collections.abc import Sequence

from rich.text import Text
from textual import getters
from textual.content import Content
from textual.widgets import OptionList

from client.i18n import _
from client.present.look import Look
from client.present.presenter import Choice
from client.terminal.screen.app import CardRoom, Job
from client.terminal.screen.keys import Key
from client.terminal.text import styled
from models.card import read_card


class Chooser:
    def __init__(self, choices: Sequence[Choice], lead: str = "") -> None:
        """`lead` is the key that opened it, which may be the start of a move typed whole."""
        self._choices = choices
        self._lead = lead
        self.typed = ""
        shared = _shared_words([choice.label for choice in choices])
        self.title = " ".join(shared)
        self._shared = len(shared)

    @property
    def fitting(self) -> list[Choice]:
        """Those that the typing leaves. Whole words come first."""
        if not self.typed.strip():
            return list(self._choices)
        readings = (self.typed, self._lead + self.typed)
        misses = [min(_miss(text, each) for text in readings) for each in self._choices]
        ranked = sorted(zip(misses, self._choices, strict=True), key=lambda pair: pair[0])
        return [choice for miss, choice in ranked if miss < _NO_MATCH]

    def label(self, choice: Choice) -> str:
        return " ".join(choice.label.split()[self._shared :])

    def move(self, at: int) -> str:
        fitting = self.fitting
        return fitting[min(at, len(fitting) - 1)].move if fitting else self._typed_move()

    def _typed_move(self) -> str:
        """The menu may be a sample, so what matches nothing still goes to the rules."""
        verb = self._choices[0].move.split()[0]
        whole = self._lead + self.typed
        if verb.startswith(whole.lower().split()[0]):
            return whole
        return self.typed if self.typed.lower().startswith(verb) else f"{verb} {self.typed}"


class ChooserList(OptionList, can_focus=False):
    """The focus stays in the line that narrows the list, so the arrows are passed on to it."""

    app = getters.app(CardRoom)

    def __init__(self) -> None:
        super().__init__(markup=False)
        self.display = False
        self._shown: list[Choice] = []

    def show(self, chooser: Chooser | None, look: Look) -> None:
        self.display = chooser is not None
        before, self._shown = self._shown, chooser.fitting if chooser else []
        if chooser and before != self._shown:
            self.border_title = Content(chooser.title or _("Which move?"))
            labels = (styled(chooser.label(choice), look) for choice in self._shown)
            self.set_options(Text.assemble(" ", label) for label in labels)
            self.highlighted = 0

    def press(self, key: Key) -> bool:
        moves: dict[str, Job] = {
            "up": self.action_cursor_up,
            "down": self.action_cursor_down,
            **dict.fromkeys(("left", "pageup"), self.action_page_up),
            **dict.fromkeys(("right", "pagedown"), self.action_page_down),
        }
        if key.name in moves and self.option_count:
            moves[key.name]()
        return key.name in moves

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.app.call_later(self.app.press, Key("item", at=event.option_index))


_NO_MATCH = 1000


def _miss(typed: str, choice: Choice) -> int:
    """How many of the typed words only begin a word of the choice, rather than being one."""
    words = f"{choice.move} {choice.label}".lower().split()
    faces = {read_card(word) for word in words} - {None}
    total = 0
    for word in typed.lower().split():
        if word not in words and read_card(word) not in faces:
            # A number is never the start of another, or a bet of 30 could become one of 300.
            begins = not word.isdecimal() and any(each.startswith(word) for each in words)
            total += 1 if begins else _NO_MATCH
    return total + (typed.lower().split()[-1:] != choice.move.lower().split()[-1:])


def _shared_words(labels: Sequence[str]) -> list[str]:
    """What all labels start with. It becomes the title, so that the items stay short."""
    shared = []
    for words in zip(*(label.split()[:-1] for label in labels), strict=False):
        if len(set(words)) > 1:
            break
        shared.append(words[0])
    return shared
