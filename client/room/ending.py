"""What follows a game: the score, who is to blame for a void deal, and the next lobby."""

from msgspec.structs import replace

from client.core.session import bot_name, standings_after
from client.core.updates import Standing
from client.i18n import _
from client.present.presenter import find_presenter
from client.present.refusals import explain
from client.room import lobby, protocol
from client.room.mirror import Mirror
from client.room.presence import Presence
from client.room.protocol import Sitter
from client.room.sealed_table import SealedTable
from client.room.visit import Visit
from models.player import Seat

STAND_IN = "normal"


class Ending:
    def __init__(self, table: SealedTable, mirror: Mirror, presence: Presence) -> None:
        self._table, self._mirror, self._presence = table, mirror, presence
        self._opening = lobby.read_lobby(mirror)[0]
        self._void = void = table.ledger.void
        self.given_up = bool(void and void.cause.code == "given_up")
        self.blamed: Seat | None = None
        # The database alone can spoil an entry or the log, so those are held against nobody.
        if void and void.seat is not None and not void.cause.code.startswith(("log_", "entry_")):
            self.blamed = table.ledger.dealer.machine_of[void.seat]

    @property
    def standings(self) -> tuple[Standing, ...]:
        engine, blamed = self._table.engine, () if self.blamed is None else (self.blamed,)
        winners = engine.outcome.winners if engine.outcome else ()
        return standings_after(lobby.standings(self._opening), engine.players, winners, blamed)

    def cause(self) -> str:
        assert self._void
        engine, seat = self._table.engine, self._void.seat
        names = [player.name for player in engine.players]
        reason = explain(self._void.cause, find_presenter(engine.game.name), names)
        if seat is None:
            return _("The deal is void. {reason}").format(reason=reason)
        if self.given_up:
            line = _("The deal is void, because {name} has gone. {reason}")
        else:
            line = _("The deal is void, because of the entry in {name}'s place. {reason}")
        return line.format(name=names[seat if self.blamed is None else self.blamed], reason=reason)

    def heirs(self) -> list[str]:
        """The chairs of those who could host the next game, in the order that they should."""
        table = self._table
        people = [
            chair
            for seat, (chair, who) in enumerate(table.start.roster)
            if not who.bot and seat != self.blamed and self._presence.connection(chair) == "here"
        ]
        return sorted(people, key=lambda chair: (chair != table.start.host, chair))

    def next_lobby(self, visit: Visit, chair: str, *, deal: bool) -> dict[str, object]:
        """The changes to the room's games that open the next one, with `chair` as its host."""
        start, staying = self._table.start, self.heirs()
        names = [who.name for _chair, who in start.roster]
        sitters: dict[str, Sitter] = {}
        for place, who in sorted(start.roster):
            if who.bot:
                sitters[place] = visit.sitter(protocol.shown(who.name), who.bot)
            elif place in staying:
                sitters[place] = protocol.sitter(who.uid, protocol.shown(who.name), who.key)
            elif self._void:
                names.append(bot_name(names))
                sitters[place] = visit.sitter(names[-1], STAND_IN)
        opening = replace(
            self._opening,
            start_at=len(sitters) if deal else None,
            lead=self._opening.lead + (not self._void),
            standings=self.standings[: 2 * len(protocol.CHAIRS)],
            progress=self._table.engine.state.progress() if self._void and deal else (),
        )
        game = protocol.game_after(visit.game)
        changes = protocol.lobby(sitters[chair].uid, opening, start.setup, sitters, visit.game)
        return protocol.under((game,), changes) | {
            f"{visit.game}/next": {"game": game, "seat": chair}
        }
