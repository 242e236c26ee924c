"""Which part of a room carries out each of the player's actions, and in which phase."""

from collections.abc import Callable

from client.core import actions
from client.core.room import lobby, phases
from client.core.room.chat import Chat
from client.core.room.context import Context, Part
from client.core.room.duties import Duties
from client.core.room.seating import Seating
from client.core.session import not_now
from client.core.updates import Lobby
from client.errors import Failure
from client.i18n import _

HOST_ACTIONS = (actions.Configure, actions.AddBot, actions.Remove, actions.Start)
ROOM_ACTIONS = (actions.NewSeason, actions.NewLink, actions.DeleteRoom)
LOBBY_ACTIONS = (*HOST_ACTIONS, actions.Rematch, actions.Ready, actions.Rename, actions.EndDeal)


class Dispatch(Part):
    def __init__(
        self,
        context: Context,
        course: phases.Phases,
        parts: tuple[Seating, Chat, Duties],
        close: Callable[[actions.DeleteRoom | actions.NewLink], object],
    ) -> None:
        super().__init__(context)
        self._phases, self._close = course, close
        self._seating, self._chat, self._duties = parts
        self.early: list[actions.Action] = []
        """Actions that are meant for a lobby which has not been reached yet."""

    def take(self, action: actions.Action) -> None:
        """Raises Failure to turn it down."""
        phase, seating = self._phases.now, self._seating
        game = phase.game if isinstance(phase, phases.InGame) else None
        in_lobby = phase if isinstance(phase, phases.InLobby) else None
        host = phase.host if isinstance(phase, phases.HostingLobby) else None
        coming_in = isinstance(phase, phases.AtTheDoor) and seating.placed
        moving_on = coming_in or isinstance(phase, phases.AfterGame | phases.Loading)
        between = moving_on and not seating.question
        match action:
            case actions.Say(text):
                self._chat.say(text)
            case actions.React(reaction):
                self._chat.react(reaction)
            case actions.ChooseAddress(address):
                self._member.choose_address(address)
            case actions.Sit():
                seating.sit()
            case actions.ReadSeason(number):
                self._tasks.spawn(self._duties.seasons.show(number))
            case actions.NewSeason() if host:
                self._duties.asked_for = self._duties.seasons.begin_next
            case actions.DeleteRoom() | actions.NewLink() if host and lobby.may_close(self.context):
                self._close(action)
            case actions.DeleteRoom() | actions.NewLink() if host:
                raise Failure(_("Only the player on whose machine the room lives can do that."))
            case actions.Rematch() if between and self._state.host != self._me:
                self.early.append(actions.Ready())  # They may be the host of the next lobby.
            case _ if between and isinstance(action, LOBBY_ACTIONS):
                self.early.append(action)
            case actions.Rename(name):
                seating.rename(name)
            case _ if game and game.absences.act(action):
                pass
            case actions.EndDeal() if game and game.absences.left_over and seating.wants_seat:
                self._duties.reopen()
            case actions.EndDeal() if game and game.channel.begun.hosting and not game.fouled:
                self._duties.end_deal(game)
            case actions.EndDeal() if in_lobby:
                self._display.forget(Lobby)
            case actions.EndDeal():
                raise Failure(_("Only the host can end a deal."))
            case actions.TakeOver() if in_lobby and lobby.may_take_over(self.context):
                self._duties.take_over()
            case actions.Rematch() if host:
                host.ask(actions.Start())
            case actions.Rematch() | actions.Ready() if in_lobby and seating.role == "seated":
                in_lobby.ready = not host
            case _ if host and isinstance(action, (*HOST_ACTIONS, actions.WaitOn)):
                host.ask(action)
            case _ if isinstance(action, (*HOST_ACTIONS, *ROOM_ACTIONS)):
                raise Failure(_("Only the host can do that, and only in the lobby."))
            case _:
                raise not_now()
