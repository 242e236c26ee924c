"""The menu, as numbered lists."""

import sys
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from client.core import wording
from client.core.plans import ROOM_SETUP, Hosting, Joining, Learning, Plan, Setup, Solo, good_name
from client.errors import Failure
from client.files import archive, seats, unfinished
from client.files.settings import Settings, try_to_remember
from client.i18n import _
from client.present.presenter import find_presenter
from client.terminal import stdio
from engine.games import NAMES
from models.player import name_key

T = TypeVar("T")

BROWSE_SECONDS = 1.0


class _Quit(Exception):
    pass


def choose_plan(name: str, prefs: Settings | None) -> Plan | None:
    """None if the player leaves the menu.

    A script has no `prefs`: it is asked about no presets, and it starts every game against bots.
    """
    lead = archive.next_lead() if prefs else None
    items: list[tuple[str, Callable[[str], Plan]]] = [
        (_("Play against bots"), lambda name: Solo(name, _setup(prefs, Setup()), lead=lead)),
        (_("Create a room"), lambda name: _host(name, prefs)),
        (_("Join a room"), _join),
    ]
    # A script picks by number, so a person's saved games must not move its items.
    if saved := _to_resume(solo=bool(prefs)):
        items.append((_("Resume a game"), lambda name: _pick(_("Which game?"), saved)))
    items.append((_("Watch a room"), lambda name: _join(name, watch=True)))
    items.append((_("Learn a game"), lambda name: Learning(name, _game())))
    try:
        return _pick(_("Cheat: a card room for the terminal"), items)(name)
    except _Quit:
        return None


def _host(name: str, prefs: Settings | None) -> Plan:
    name = _your_name(name)
    room = _ask(_("A name for the room"), good_name)
    fresh = False
    if any(seat.hosted and name_key(seat.room) == name_key(room) for seat in seats.unfinished()):
        ways = [(_("Go back to it"), False), (_("Start afresh"), True)]
        if not (fresh := _pick(_("That room was interrupted."), ways)):
            return Hosting(name, room)
    private = _pick(_("Who can join?"), [(_("Anyone nearby"), None), (_("Invited only"), True)])
    return Hosting(name, room, _setup(prefs, ROOM_SETUP), private=private, fresh=fresh)


def _join(name: str, watch: bool = False) -> Plan:
    name = _your_name(name)
    rooms = _rooms_nearby()
    for number, (label, _invite) in enumerate(rooms, 1):
        print(f"  {number}. {label}")
    invites = {str(number): invite for number, (_label, invite) in enumerate(rooms, 1)}
    question = _("A room's number, name or invite") if rooms else _("A room's name or invite")
    return Joining(name, _ask(question, lambda text: invites.get(text, text)), watch=watch)


def _rooms_nearby() -> list[tuple[str, str]]:
    """A label and an invite for each."""
    from client.core.room.invite import invite_to
    from client.lan.discovery import Browser, Nearby

    heard: list[list[Nearby]] = [[]]
    browser = Browser(heard.append)
    time.sleep(BROWSE_SECONDS)
    browser.close()
    return [(f"{r.name} ({r.game}, {r.host})", invite_to(r.name, r.url)) for r in heard[-1]]


def _to_resume(*, solo: bool) -> list[tuple[str, Plan]]:
    saved: list[tuple[str, Plan]] = [
        (f"{seat.room}: {seat.name}", Joining(seat.name, seat.invite))
        for seat in seats.unfinished()
    ]
    games, unreadable = unfinished.games() if solo else ([], [])
    for failure in unreadable:
        print(failure, file=sys.stderr)
    return saved + [(wording.saved_line(game), game.plan()) for game in games]


def _game() -> str:
    presenters = {name: find_presenter(name) for name in NAMES}
    items = [(f"{_(each.title)}: {_(each.blurb)}", name) for name, each in presenters.items()]
    return _pick(_("Which game?"), items)


def _setup(prefs: Settings | None, usual: Setup) -> Setup:
    game = _game()
    if not prefs:
        return replace(usual, game=game)
    presets, last = find_presenter(game).presets, prefs.preset(game)
    items = [(wording.preset_line(preset), name) for name, preset in presets.items()]
    if (chosen := _pick(_("Which preset?"), items, [*presets].index(last))) != last:
        prefs = replace(prefs, presets=prefs.presets | {game: chosen})
        try_to_remember(presets=prefs.presets)
    return prefs.setup(game, usual)


def _your_name(usual: str) -> str:
    return _ask(_("Your name"), good_name, usual)


def _pick(title: str, items: Sequence[tuple[str, T]], default: int = 0) -> T:
    print(title)
    for number, (label, _value) in enumerate(items, 1):
        print(f"  {number}. {label}")

    def read(text: str) -> T:
        fitting = [
            value
            for number, (label, value) in enumerate(items, 1)
            if text.rstrip(".") == str(number) or label.casefold().startswith(text.casefold())
        ]
        if len(fitting) != 1:
            raise Failure(_("Type a number from 1 to {most}.").format(most=len(items)))
        return fitting[0]

    return _ask(_("Your choice"), read, str(default + 1))


def _ask(question: str, read: Callable[[str], T], default: str = "") -> T:
    while True:
        stdio.discard_typing()
        print(f"{question} [{default}]: " if default else f"{question}: ", end="", flush=True)
        line = stdio.read_line()
        if line is None or line.lower() in ("quit", "exit"):
            print()
            raise _Quit
        if line.lower() in ("help", "?") or not (line or default):
            print(_("Type your answer and press Enter, or type quit to leave."))
            continue
        try:
            return read(line or default)
        except Failure as failure:
            print(failure)
