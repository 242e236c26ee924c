"""All that protocol 1 needs, so that a room that was saved under it can finish its deal.

Its lobbies list nobody as dealt in, its chat has no users or reactions, and its hosts end no deals.
"""

from msgspec.structs import replace

from client.core.room import protocol
from client.core.room.channel import RoomChannel
from client.core.room.chat import Chat
from client.core.room.protocol import Changes, ChatLine, StartEntry
from client.core.room.state import RoomState
from client.core.stored import SavedSeat
from client.core.updates import Begun
from models.player import Player

NUMBER = 1


def check_lobby(state: RoomState, seat: SavedSeat) -> None:
    if _opened(state) and not _is_allowed(state, seat):
        protocol.require_protocol(NUMBER)


def channel_kind(state: RoomState, seat: SavedSeat) -> type[RoomChannel]:
    start = protocol.unpacked(state.get("start"), StartEntry)
    if start and start.protocol == NUMBER and _is_allowed(state, seat):
        return OldDealChannel
    return OldLobbyChannel if _opened(state) else RoomChannel


def chat_kind(seat: SavedSeat) -> type[Chat]:
    return OldChat if seat.last_old_game else Chat


def _opened(state: RoomState) -> bool:
    return state.get("open", "seat") is None


def _is_allowed(state: RoomState, seat: SavedSeat) -> bool:
    return not protocol.is_before(seat.last_old_game or "g000", state.game)


class OldLobbyChannel(RoomChannel):
    ends_with_its_lobby = False

    def _is_listed_as_dealt(self) -> bool:
        return True


class OldDealChannel(OldLobbyChannel):
    first_protocol = True

    @property
    def redealt(self) -> bool:
        return bool(self.ledger.void and self.ledger.void.cause.code == "given_up")

    def _describe(self, table: bytes, players: tuple[Player, ...]) -> Begun:
        begun = super()._describe(table, players)
        return replace(begun, fingerprint="-".join(begun.fingerprint.split("-")[:4]), hosting=False)

    def _fits_the_chairs(self) -> bool:
        return True

    def _is_true_match(self) -> bool:
        return True


class OldChat(Chat):
    def _send(self, key: str, content: Changes) -> None:
        if not _opened(self._state):
            super()._send(key, content)
        elif "reaction" not in content:
            super()._send(key, content | {"uid": None})

    def _speaker(self, line: ChatLine) -> str:
        if _opened(self._state) and not line.uid and line.seat in self._state.occupants:
            return self._state.occupants[line.seat].name
        return super()._speaker(line)
