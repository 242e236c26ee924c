"""One JSON object a line, for programs. docs/interface.md describes each."""

import json
import re
from time import monotonic

import msgspec

from client.core import updates
from client.core.updates import Update
from client.core.wording import trust_lines, words_line
from client.terminal.lines.front import LineFront
from client.terminal.lines.orders import ORDERS
from engine.game import Event


def emit(line: object) -> None:
    """Print one line. Cards and paths are written as their text."""
    print(json.dumps(msgspec.to_builtins(line, enc_hook=str)), flush=True)


def event_name(kind: type[Event]) -> str:
    """`PickedUp` is `picked_up`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower()


class JsonFront(LineFront):
    _played_by_bots: list[int] = []

    def show(self, update: Update) -> None:
        match update:
            case updates.Ask():
                self.prompt()
            case updates.Declined(text):
                self.complain(text)
                self.prompt()
            case updates.Scene(event=event) if event:
                _event(event_name(type(event)), **msgspec.structs.asdict(event))
            case updates.Lobby():
                self._room(update)
            case updates.Begun():
                self._begun(update)
            case updates.Over():
                self._over(update)
            case updates.Said(name, text, watcher):
                _event("chat", name=name, text=text, watcher=watcher)
            case updates.Onlookers(waiting, watching):
                _event("onlookers", waiting=waiting, watching=watching)
            case updates.Statuses(seats):
                self._taken_over([seat for seat, status in enumerate(seats) if status == "bot"])
            case updates.Notice(text):
                _event("notice", text=text)
            case updates.Hint(move):
                _event("hint", move=str(move))
                self.prompt()
            case updates.Link(up):
                _event("link", up=up)
            case updates.TableWords(words):
                _event("words", words=words, text=words_line(update))
            case updates.CarriedOn(text, runners):
                _event("carried_on", seats=[*runners], runners=[*runners.values()], text=text)
            case updates.Missing(seats, deadline):
                _event("missing", seats=seats, seconds=_left(deadline))

    def complain(self, text: str) -> None:
        emit({"type": "error", "message": text})

    def inform(self, topic: str) -> None:
        _event("help", commands=["help", "quit", *ORDERS])

    def prompt(self) -> None:
        if self.ask and self.scene and self.begun:
            moves = [str(move) for move in self.ask.moves]
            line = {"type": "prompt", "seat": self.begun.seat, "view": self.scene.view}
            timer = {"seconds": _left(self.ask.deadline)} if self.ask.deadline else {}
            emit({**line, "moves": moves, **timer})

    def _room(self, lobby: updates.Lobby) -> None:
        members = lobby.members
        emit(
            {
                "type": "room",
                "room": lobby.room,
                "invite": lobby.invite,
                "players": [member.name for member in members],
                "game": lobby.setup.game,
                "options": lobby.setup.options,
                "show_bluffs": lobby.setup.show_bluffs,
                "host": next((member.name for member in members if member.host), None),
                "ready": [member.name for member in members if member.ready],
                "away": [member.name for member in members if member.status != "here"],
            }
        )

    def _taken_over(self, seats: list[int]) -> None:
        if seats != self._played_by_bots:
            self._played_by_bots = seats
            _event("autoplay", seats=seats)

    def _begun(self, begun: updates.Begun) -> None:
        _event(
            "begun",
            game=begun.setup.game,
            options=begun.setup.options,
            seat=begun.seat,
            players=[player.name for player in begun.players],
            bots=[player.bot for player in begun.players],
            runners=[player.runner for player in begun.players],
            stand_ins=[begun.stand_ins.get(seat) for seat in range(len(begun.players))],
            fingerprint=begun.fingerprint,
            notes=trust_lines(begun),
        )

    def _over(self, over: updates.Over) -> None:
        outcome = over.outcome
        emit(
            {
                "type": "over",
                "winners": outcome.winners if outcome else [],
                "reason": outcome.reason if outcome else "void",
                "digest": over.digest,
                "record": over.record,
                "scores": outcome.scores if outcome else None,
                "places": outcome.places if outcome else None,
                "text": over.text,
            }
        )


def _event(kind: str, /, **fields: object) -> None:
    emit({"type": "event", "event": kind, **fields})


def _left(deadline: float | None) -> float:
    return round(max(0.0, deadline - monotonic()), 1) if deadline else 0
