"""The menu that opens when a key could make several moves."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from rich.text import Text

from client.i18n import _
from client.present.look import Look
from client.present.presenter import Choice
from client.terminal.screen import paint
from client.terminal.screen.keys import Key, edited, target
from client.terminal.text import GOLD, Picture, styled
from engine.moves import LONGEST_MOVE
from models.card import read_card


class Chooser:
    def __init__(self, choices: Sequence[Choice], lead: str = "") -> None:
        """`lead` is the key that opened it, which may be the start of a move typed whole."""
        self._choices = choices
        self._lead = lead
        self.typed = ""
        self._at = 0
        self._across = 1
        self._shared = _shared_words([choice.label for choice in choices])
        self.widest = 2 + max(Text(self._label(choice)).cell_len for choice in choices)

    @property
    def fitting(self) -> list[Choice]:
        """Those that the typing leaves. Whole words come first."""
        if not self.typed.strip():
            return list(self._choices)
        readings = (self.typed, self._lead + self.typed)
        misses = [min(_miss(text, each) for text in readings) for each in self._choices]
        ranked = sorted(zip(misses, self._choices, strict=True), key=lambda pair: pair[0])
        return [choice for miss, choice in ranked if miss < _NO_MATCH]

    def press(self, key: Key) -> str | None:
        """The move, once one is chosen."""
        fitting = self.fitting
        steps = {"left": -1, "right": 1, "up": -self._across, "down": self._across}
        if key.name in steps and fitting:
            self._at = (self._at + steps[key.name]) % len(fitting)
        elif key.name == "item" and key.at < len(fitting):
            return fitting[key.at].move
        elif key.name == "enter":
            return fitting[self._at].move if fitting else self._typed_move()
        elif (typed := edited(self.typed, key, LONGEST_MOVE)) is not None:
            self.typed, self._at = typed, 0
        return None

    def _typed_move(self) -> str:
        """The menu may be a sample, so what matches nothing still goes to the rules."""
        verb = self._choices[0].move.split()[0]
        whole = self._lead + self.typed
        if verb.startswith(whole.lower().split()[0]):
            return whole
        return self.typed if self.typed.lower().startswith(verb) else f"{verb} {self.typed}"

    def draw(self, width: int, height: int, look: Look) -> Picture:
        self._across = across = self._columns(width - 4, height - 2)
        cell = min((width - 4) // across, self.widest)
        items = [self._item(at, each, cell, look) for at, each in enumerate(self.fitting)]
        rows = [Text().join(items[at : at + across]) for at in range(0, len(items), across)]
        room = min(height - 2, ceil(len(self._choices) / across))
        first = max(0, min(self._at // across - room // 2, len(rows) - room))
        more = Text(look.glyph("▾ ", "v ") + _("more")) if first + room < len(rows) else None
        title = styled(" ".join(self._shared) or _("Which move?"), look, "bold")
        outer = min(width, max(across * cell, title.cell_len + 2) + 4)
        return paint.box(
            rows[first:], outer, room + 2, look, title=title, foot=more, rim=GOLD, heavy=True
        )

    def _columns(self, width: int, height: int) -> int:
        """A short menu is a list. A long one lines up like with like, if the moves repeat."""
        count = len(self._choices)
        if count <= min(height, 6):
            return 1
        words = [self._label(each).split() for each in self._choices]
        run, *runs = (len(list(group)) for _first, group in groupby(words, lambda each: each[:1]))
        if run > 2 and set(runs) == {run} and run * (self.widest - 1) <= width:
            return run
        most = max(1, width // self.widest)
        for period in range(min(most, count // 2), 2, -1):
            pairs = list(zip(words, words[period:], strict=False))
            if all(set(one) & set(other) for one, other in pairs) and count <= period * height:
                return period
        return ceil(count / ceil(count / most))

    def _label(self, choice: Choice) -> str:
        return " ".join(choice.label.split()[len(self._shared) :])

    def _item(self, at: int, choice: Choice, cell: int, look: Look) -> Text:
        label = self._label(choice)
        if at == self._at:
            item = paint.fit(Text(look.glyph("❯", ">") + label), cell, look)
            item.stylize(paint.CHOSEN)
        else:
            item = styled(f" {label}", look)
        return Text.assemble(paint.fit(item, cell, look), style=target("item", at))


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
