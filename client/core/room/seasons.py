"""A room's standings: reading them, counting a game into them, and starting them afresh."""

from msgspec import Struct
from msgspec.structs import replace

from client.core.room import protocol, results
from client.core.room.connection import Write, allowed
from client.core.room.context import Context, Part
from client.core.room.protocol import Changes
from client.core.room.state import EVENING_MS, RoomState
from client.core.standings import merged
from client.core.stored import GameKey
from client.core.tasks import Job, Pending
from client.core.tree import TIMESTAMP, Path
from client.core.updates import Declined, SeasonRead, Standing, Standings
from client.i18n import _, phrase
from engine.games import NAMES


class Counters(Struct, omit_defaults=True):
    games: int = 0
    wins: int = 0
    abandoned: int = 0


class SeasonRow(Struct):
    name: str
    played: dict[str, Counters]


class SeasonMark(Struct, frozen=True):
    game: str = ""
    at: int = 0


class Season(Struct):
    """Its rows go by the tag of a name."""

    tonight: dict[str, object] = {}
    all: dict[str, object] = {}
    last: SeasonMark = SeasonMark()
    ended: SeasonMark | None = None


class Seasons(Part):
    """A second stream would double a room's connections, so these are read with each game."""

    def __init__(self, context: Context, on_read: Job) -> None:
        super().__init__(context)
        self._season, self._on_read = Season(), on_read
        self._stored = Standings(number=self._member.facts.season)
        self._reading = Pending.of(lambda: None)
        self._wanted: tuple[GameKey, object] | None = None
        self._read_in, self._had_counted, self._cleared = "", False, SeasonMark()

    @property
    def number(self) -> int:
        return self._stored.number

    @property
    def ready(self) -> bool:
        return self._read_in == self._state.game

    def look(self) -> None:
        """Whoever changes the standings between games marks the lobby as `revised`."""
        wanted = self._state.game, self._state.get("revised")
        if wanted != self._wanted and self._reading.done:
            self._wanted, self._reading = wanted, self._tasks.spawn(self._read(self._state))

    async def _read(self, state: RoomState) -> None:
        game, counted, number = state.game, bool(state.get("counted")), self.number
        while (season := await self._get(number)).ended:
            number += 1
        if self._read_in and number > self.number:
            self._display.notice(phrase("A new season has begun."))
        self._season, self._read_in, self._had_counted = season, game, counted
        self._stored = Standings(_lines(season.tonight), _lines(season.all), number)
        self._on_read()

    async def _get(self, number: int) -> Season:
        stored = await self._connection.get(self._path("seasons", f"s{number}"))
        return protocol.shaped(stored, Season) or Season()

    def standings(self) -> Standings:
        return replace(self._stored, tonight=()) if self._evening_is_over() else self._stored

    def standings_after(self, result: str) -> Standings:
        """With the `result` of the present game in them, whether or not it has been counted."""
        state, before = self._state, self.standings()
        counted = self._had_counted or self._season.last.game == state.game
        more = () if counted else results.standings_of(result, state)
        return Standings(merged(before.tonight + more), merged(before.season + more), self.number)

    def upkeep(self) -> Write | None:
        """The last evening's rows go before the next game is added to them."""
        season = self._season
        if season.tonight and self._evening_is_over() and season.last != self._cleared:
            return self._clear_tonight
        return None

    def _evening_is_over(self) -> bool:
        return self._season.last.at < self._connection.now() - EVENING_MS

    async def _clear_tonight(self) -> None:
        self._cleared = self._season.last
        tonight = self._path("seasons", f"s{self.number}", "tonight")
        await allowed(self._connection.put(tonight, None))

    async def count(self, result: str, state: RoomState) -> bool:
        """The rules allow it once, when more of the game's people agree to it than do not."""
        changes = results.counting(result, state, self.number)
        if (lobby := self._state.next_game or self._state.game) != state.game:
            changes |= _revising(lobby)
        return await allowed(self._connection.patch(self._path(), changes))

    async def begin_next(self) -> None:
        game, number = self._state.game, self.number
        if not self._season.all:
            return self._display.show(Declined(_("This season has had no games yet.")))
        ended = {f"seasons/s{number}/ended": {"game": game, "at": TIMESTAMP}}
        changes = ended | {"meta/season": number + 1} | _revising(game)
        await allowed(self._connection.patch(self._path(), changes))
        return None

    async def show(self, number: int | None) -> None:
        if number in (None, self.number):
            self._display.show(SeasonRead(self.standings()))
        elif number and (season := await self._get(number)).ended:
            past = Standings((), _lines(season.all), number)
            self._display.show(SeasonRead(past, season.ended.at / 1000))
        else:
            line = _("This room has seasons 1 to {number}.").format(number=self.number)
            self._display.show(Declined(line))

    def _path(self, *keys: str) -> Path:
        return protocol.room_path(self._member.saved.id, *keys)


def _revising(game: GameKey) -> Changes:
    return {f"games/{game}/revised": TIMESTAMP}


def _lines(rows: dict[str, object]) -> tuple[Standing, ...]:
    """The rules cannot tell whether a tag is its name's, so a row may claim another's wins."""
    return merged(
        [
            Standing(protocol.printable(row.name), game, each.games, each.wins, each.abandoned)
            for tag, stored in rows.items()
            if (row := protocol.shaped(stored, SeasonRow))
            and tag == protocol.name_tag(protocol.printable(row.name))
            for game, each in row.played.items()
            if game in NAMES
        ]
    )
