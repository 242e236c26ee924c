"""One JSON object a line, for programs. docs/interface.md describes each."""

import json
import re
from collections.abc import Iterable
from time import monotonic

import msgspec

from client.core import updates
from client.core.session import Show
from client.core.standings import totals
from client.core.updates import Update
from client.model.wording import trust_lines, words_line
from client.terminal.lines.front import LineFront
from client.terminal.lines.orders import ORDERS
from engine.game import Event, View
from engine.moves import Move
from models.player import Seat

Line = dict[str, object]


def emit(line: object) -> None:
    print(encode(line), flush=True)


def encode(line: object) -> str:
    """Cards and paths are written as their text."""
    return json.dumps(msgspec.to_builtins(line, enc_hook=str))


def event_name(kind: type[Event]) -> str:
    """`PickedUp` is `picked_up`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower()


class JsonFront(LineFront):
    _played_by_bots: list[int] = []

    def tap(self, show: Show) -> Show:
        def both(update: Update) -> None:
            show(update)
            self._print(update)

        return both

    def _print(self, update: Update) -> None:
        match update:
            case updates.Ask():
                self.prompt()
            case updates.Declined(text):
                self.complain(text)
                self.prompt()
            case updates.Scene(event=event) if event:
                emit(event_line(event))
            case updates.Lobby():
                self._room(update)
            case updates.Begun():
                emit(begun_line(update))
            case updates.Over():
                emit(over_line(update))
            case updates.SeasonRead(standings):
                games = {
                    line.game: totals(standings.season, line.game) for line in standings.season
                }
                _event(
                    "standings",
                    season=standings.number,
                    standings=_standings(totals(standings.season)),
                    tonight=_standings(totals(standings.tonight)),
                    by_game={game: _standings(lines) for game, lines in games.items()},
                )
            case updates.Said(name, text, watcher):
                _event("chat", name=name, text=text, watcher=watcher)
            case updates.Onlookers(waiting, watching):
                _event("onlookers", waiting=waiting, watching=watching)
            case updates.Statuses(seats):
                self._taken_over([seat for seat, status in enumerate(seats) if status == "bot"])
            case updates.Notice(text):
                _event("notice", text=text)
            case updates.Hint(move, reason):
                _event("hint", move=str(move), reason=reason)
                self.prompt()
            case updates.Coaching(text, move, step, steps):
                _event("lesson", text=text, move=move and str(move), step=step, steps=steps)
            case updates.Link(up, cause, server):
                _event("link", up=up, cause=cause or None, server=server or None)
            case updates.TableWords(words):
                _event("words", words=words, text=words_line(words))
            case updates.CarriedOn(text, runners):
                _event("carried_on", seats=[*runners], runners=[*runners.values()], text=text)
            case updates.Missing(seats, deadline):
                _event("missing", seats=seats, seconds=_left(deadline))

    def complain(self, text: str) -> None:
        emit(error_line(text))

    def inform(self, topic: str) -> None:
        _event("help", commands=["help", "quit", *ORDERS])

    def prompt(self) -> None:
        if self.ask and (table := self.visit.table) and table.top.scene:
            line = prompt_line(table.begun.seat, table.top.scene.view, self.ask.moves)
            timer = {"seconds": _left(self.ask.deadline)} if self.ask.deadline else {}
            emit({**line, **timer})

    def _room(self, lobby: updates.Lobby) -> None:
        members = lobby.members
        emit(
            {
                "type": "room",
                "room": lobby.room,
                "invite": lobby.invite,
                "link": lobby.link,
                "players": [member.name for member in members],
                "game": lobby.setup.game,
                "options": lobby.setup.options,
                "show_bluffs": lobby.setup.show_bluffs,
                "host": next((member.name for member in members if member.host), None),
                "ready": [member.name for member in members if member.ready],
                "away": [member.name for member in members if member.status != "here"],
                "standings": _standings(totals(lobby.standings.season)),
            }
        )

    def _taken_over(self, seats: list[int]) -> None:
        if seats != self._played_by_bots:
            self._played_by_bots = seats
            _event("autoplay", seats=seats)


def _standings(lines: Iterable[updates.Standing]) -> list[Line]:
    return [{"name": line.name, "games": line.games, "wins": line.wins} for line in lines]


def prompt_line(seat: Seat | None, view: View, moves: Iterable[Move]) -> Line:
    return {"type": "prompt", "seat": seat, "view": view, "moves": [*map(str, moves)]}


def error_line(text: str) -> Line:
    return {"type": "error", "message": text}


def event_line(event: Event) -> Line:
    return _event_line(event_name(type(event)), **msgspec.structs.asdict(event))


def begun_line(begun: updates.Begun) -> Line:
    return _event_line(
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


def over_line(over: updates.Over) -> Line:
    outcome = over.outcome
    return {
        "type": "over",
        "winners": outcome.winners if outcome else [],
        "reason": outcome.reason if outcome else "void",
        "digest": over.digest,
        "record": over.record,
        "scores": outcome.scores if outcome else None,
        "places": outcome.places if outcome else None,
        "text": over.text,
    }


def _event_line(kind: str, /, **fields: object) -> Line:
    return {"type": "event", "event": kind, **fields}


def _event(kind: str, /, **fields: object) -> None:
    emit(_event_line(kind, **fields))


def _left(deadline: float | None) -> float:
    return round(max(0.0, deadline - monotonic()), 1) if deadline else 0
