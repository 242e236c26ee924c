"""The screen of a session: its lobby or its table, with what surrounds them."""

from functools import partial

from msgspec.structs import replace

from client.core import actions
from client.core.plans import Solo
from client.core.updates import SeasonRead
from client.i18n import _, again
from client.model import commands, wording
from client.model.controls import Controls
from client.model.lobby import draw_lobby
from client.model.questions import leaving_sheet, question_sheet
from client.model.screen import (
    Alert,
    Button,
    LobbyBody,
    Screen,
    Sheet,
    TableBody,
    Talk,
    WaitingBody,
)
from client.model.sheets import open_help, settings_button
from client.model.standings import season_sheet
from client.model.visit import Sequel, Visit
from client.present.reactions import REACTIONS


def draw_visit(visit: Visit, controls: Controls) -> Screen:
    if visit.reviewer:
        screen = visit.reviewer.draw(controls)
        return replace(screen, alert=_alert(visit), sheets=_sheets(visit, controls))
    table, room = visit.table, visit.room
    title = _("Room {room}").format(room=room.room) if room else ""
    tools = [controls.button("leave", _("Leave"), partial(_ask_to_leave, visit))]
    body, talk = _body(visit, controls, tools[0]), None
    if (table or room) and not visit.closed:
        tools.append(controls.button("help", _("Help"), partial(open_help, visit)))
        tools.append(settings_button(visit.shell, visit.sheets, controls, visit))
        talk = _talk(visit, controls)
    title = _(table.presenter.title) if table else title
    return Screen(title, tools, _alert(visit), None, body, talk, _sheets(visit, controls))


def _sheets(visit: Visit, controls: Controls) -> list[Sheet]:
    sheets = visit.table.picking.sheets.draw(controls) if visit.table else []
    sheets += visit.sheets.draw(controls)
    sheets += [_season(visit, visit.season, controls)] if visit.season else []
    sheets += [question_sheet(visit, visit.question, controls)] if visit.question else []
    return sheets


def _season(visit: Visit, read: SeasonRead, controls: Controls) -> Sheet:
    ended = visit.shell.device.local_time(read.ended) if read.ended else ""
    sheet = season_sheet(read, ended, controls, partial(commands.use, visit, "standings"))
    close = controls.on("close standings", lambda _value: setattr(visit, "season", None))
    return replace(sheet, close=close)


def _body(visit: Visit, controls: Controls, leave: Button) -> WaitingBody | LobbyBody | TableBody:
    progress, onlookers = again(visit.progress), wording.onlookers_line(visit.onlookers)
    offers = _offers(visit, controls, leave)
    if visit.table:
        extras, room = commands.extras(visit, controls), visit.room
        return visit.table.draw(controls, progress, onlookers, room, offers, extras, visit.linked)
    if visit.room:
        return draw_lobby(visit, visit.room, controls, progress, onlookers)
    return WaitingBody(again(visit.closed), offers) if visit.closed else WaitingBody(progress)


def _alert(visit: Visit) -> Alert | None:
    table, leaving = visit.table, visit.leaving
    if visit.closed:
        return Alert("ended", again(visit.closed)) if table else None
    if not visit.linked:
        return Alert("offline", wording.link_line(visit.link, offline=visit.offline))
    if leaving and (leaving.bot or visit.progress):
        return Alert("ended", _("Leaving when the others are done. Leave again to go at once."))
    if table and table.missing:
        return Alert("missing", wording.gone_line(table.missing.seats, table.look))
    asked = table and table.picking.ask and visit.sheets and visit.in_room
    if asked or (visit.reviewer and _others_are_ready(visit)):
        return Alert("asked", _("The table is waiting for you."))
    return None


def _others_are_ready(visit: Visit) -> bool:
    """Whether the next game lacks only this host's word."""
    members = visit.room.members if visit.room and visit.hosting else ()
    guests = [each for each in members if each.status == "here" and not (each.me or each.bot)]
    return bool(guests) and all(each.ready for each in guests)


def _talk(visit: Visit, controls: Controls) -> Talk:
    reactions = [
        controls.button(f"react {key}", _(words), partial(commands.use, visit, "react", key))
        for key, words in REACTIONS.items()
    ]
    say = controls.on("say", partial(commands.use, visit, "say")) if visit.in_room else ""
    return Talk(_("Chat"), visit.chat.lines(visit.shell.settings.language), say, reactions)


def _offers(visit: Visit, controls: Controls, leave: Button) -> list[Button]:
    """What can be done by one who is not playing just now. The first is the likeliest."""
    table, room, role = visit.table, visit.room, visit.onlookers.role
    offer = partial(commands.button, visit, controls)

    def leave_for(id: str, label: str, sequel: Sequel) -> Button:
        return controls.button(id, label, partial(visit.go, actions.Leave(), sequel))

    review = [offer("review", _("Review"))] if visit.last_record else []
    if visit.closed:
        return [
            leave,
            *review,
            leave_for("bots", _("Play against bots"), Sequel("set up", visit.setup.game)),
        ]
    if not (table and table.over):
        return [offer("sit", _("Take a seat"))] if table and role == "watching" else []
    if table.begun.lesson:
        real = leave_for("real game", _("Play a real game"), Sequel("deal", visit.setup.game))
        return [real, offer("rematch", _("Again")), leave]
    if isinstance(visit.plan, Solo):
        sequel = Sequel("set up", visit.setup.game, visit.plan)
        other = leave_for("other", _("Another game"), sequel)
        return [offer("rematch", _("Rematch")), *review, other, leave]
    offers = [offer("take over", _("Take over as host"))] if room and room.may_take_over else []
    if role == "seated":
        offers.append(offer("rematch" if visit.hosting else "ready", _("Rematch")))
    elif role == "watching":
        offers.append(offer("sit", _("Take a seat")))
    offers += review
    if room:
        offers.append(controls.button("lobby", _("Lobby"), visit.leave_table))
        offers.append(offer("standings", _("Standings")))
    return [*offers, leave]


def _ask_to_leave(visit: Visit) -> None:
    """Ask first, if leaving would cost anyone a game."""
    table = visit.table
    playing = table and table.playing and not table.begun.lesson
    inside = visit.in_room and (table or visit.room)
    if visit.closed or visit.leaving or not (playing or inside):
        visit.go(actions.Leave())
    else:
        visit.sheets.open(partial(leaving_sheet, visit))
        visit.take_time()
