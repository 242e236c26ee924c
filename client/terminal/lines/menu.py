"""The model's menu, as numbered lists and questions."""

import sys
from collections.abc import Callable, Container
from functools import partial
from select import select
from threading import Thread

from client.core.tasks import Job, Pending
from client.desktop.loop import Loop
from client.i18n import _
from client.model.app import App
from client.model.screen import Button, Input, MenuBody, Sheet
from client.terminal import pages, stdio

BROWSE_SECONDS = 1.0
CHOICES = ("deal", "create", "join", "resume", "watch", "learn")
"""The rows of the menu that are offered here. A script picks by number, so their order stays."""
Wait = Callable[[Job], None]
"""It returns once a line has been typed. It is given the way to print the question again."""


class _Quit(Exception):
    pass


class PlainMenu:
    def __init__(self, model: App, loop: Loop) -> None:
        self._model, self._loop = model, loop

    def choose(self) -> bool:
        """Ask until the model has begun a session. False if the player leaves instead."""
        try:
            while not self._model.visit:
                sheets = self._model.draw().sheets
                self._fill_in(sheets[-1]) if sheets else self._pick_row()
        except _Quit:
            return False
        return True

    def _body(self) -> MenuBody:
        body = self._model.draw().body
        assert isinstance(body, MenuBody)
        return body

    def _rows(self) -> dict[str, Input | Button]:
        """By the control that acts on each."""
        return {getattr(row, "submit", "") or row.id: row for row in self._body().rows}

    def _rooms(self) -> dict[str, str]:
        return {room.id: pages.room_line(room) for room in self._body().rooms}

    def _tell_of_rooms(self, offered: dict[str, str], ask_again: Job) -> None:
        """Until a line has been typed, print each room again whenever its people change."""

        def wait_for_line() -> None:
            select([0], [], [])
            self._loop.post(lambda: typed.finish(None))

        def tell() -> bool:
            news = {id: line for id, line in self._rooms().items() if offered.get(id, line) != line}
            offered.update(news)
            if news and not typed.done:
                print()
                _list(offered, only=news)
                ask_again()
            return typed.done

        typed = Pending[None]()
        Thread(target=wait_for_line, daemon=True).start()
        self._loop.run(until=tell)

    def _pick_row(self) -> None:
        rows, value = self._rows(), ""
        self._report()
        offered = {id: rows[id].label for id in CHOICES if id in rows}
        offered |= self._rooms()
        if "forget" in rows:
            offered["forget"] = rows["forget"].label
        is_person = self._model.shell.device.medium == "prompts"
        wait = partial(self._tell_of_rooms, offered) if is_person else None
        id = _pick(_("Cheat: a card room for the terminal"), offered, wait=wait)
        if isinstance(row := rows.get(id), Input):
            value = self._set(row, row.label if id == "forget" else _("Which game?"))
        if id == "deal" and isinstance(preset := self._rows()["preset"], Input):
            self._set(preset, _("Which preset?"))
        self._press(id, value)
        if id in ("join", "watch"):
            loop, until = self._loop, self._loop.now() + BROWSE_SECONDS
            loop.later(BROWSE_SECONDS, lambda: None)
            loop.run(until=lambda: loop.now() >= until)

    def _fill_in(self, sheet: Sheet) -> None:
        buttons = {button.id: button.label for button in sheet.buttons}
        if sheet.kind == "question":
            self._press(_pick(sheet.title, buttons))
            return
        for id in sorted((each.id for each in sheet.inputs), key=lambda id: id != "player"):
            field = next(each for each in self._model.draw().sheets[-1].inputs if each.id == id)
            if id != "invite":
                self._set(field, field.label)
                continue
            nearby = dict(enumerate(buttons, 1))
            _list(buttons)
            typed = _ask(_("A room's number, name or invite") if nearby else field.label, str)
            if typed.isdecimal() and int(typed) in nearby:
                self._press(nearby[int(typed)])
                return
            self._press(id, typed)
        self._press(sheet.inputs[0].submit)

    def _set(self, field: Input, question: str) -> str:
        """A script is asked about no presets."""
        if field.id == "preset" and self._model.shell.device.medium == "pipe":
            return ""
        if field.items:
            items = {i.value: f"{i.label}: {i.about}" if i.about else i.label for i in field.items}
            value = _pick(question, items, field.value)
        else:
            usual = self._model.shell.name if field.id == "player" else ""
            value = _ask(question, str, field.value or usual)
        self._press(field.id, value)
        return value

    def _press(self, id: str, value: str = "") -> None:
        self._model.press(id, value)
        self._report()

    def _report(self) -> None:
        if not self._model.visit and (message := self._model.draw().message):
            print(message.text, file=sys.stderr)
            self._model.dismiss()


def _list(items: dict[str, str], only: Container[str] | None = None) -> None:
    for number, (value, label) in enumerate(items.items(), 1):
        if only is None or value in only:
            print(f"  {number}. {label}")


def _pick(title: str, items: dict[str, str], default: str = "", wait: Wait | None = None) -> str:
    def read(text: str) -> str:
        fitting = [
            value
            for number, (value, label) in enumerate(items.items(), 1)
            if text.rstrip(".") == str(number) or label.casefold().startswith(text.casefold())
        ]
        if len(fitting) != 1:
            print(_("Type a number from 1 to {most}.").format(most=len(items)))
        return fitting[0] if len(fitting) == 1 else ""

    print(title)
    _list(items)
    number = [*items].index(default) + 1 if default in items else 1
    return _ask(_("Your choice"), read, str(number), wait)


def _ask(
    question: str, read: Callable[[str], str], default: str = "", wait: Wait | None = None
) -> str:
    """`read` gives nothing for an answer that will not do."""
    prompt = f"{question} [{default}]: " if default else f"{question}: "
    ask = partial(print, prompt, end="", flush=True)
    while True:
        stdio.discard_typing()
        ask()
        if wait:
            wait(ask)
        line = stdio.read_line()
        if line is None or line.lower() in ("quit", "exit"):
            print()
            raise _Quit
        if line.lower() in ("help", "?") or not (line or default):
            print(_("Type your answer and press Enter, or type quit to leave."))
        elif answer := read(line or default):
            return answer
