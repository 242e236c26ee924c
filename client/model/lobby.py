"""The room between games."""

from functools import partial

from msgspec.structs import replace

from client.core.updates import Lobby, Member
from client.i18n import _
from client.model import commands, forms, wording
from client.model.controls import Controls, items_of
from client.model.questions import LASTING_DEEDS
from client.model.screen import Button, Input, Item, LobbyBody, Person, Sheet
from client.model.standings import leaders
from client.model.visit import Visit

SETTLE = 0.5
"""Seconds for which a lobby's new button ignores a press, which was meant for the one before it."""


def draw_lobby(
    visit: Visit, room: Lobby, controls: Controls, progress: str, onlookers: str
) -> LobbyBody:
    def pick(id: str, label: str, items: list[Item], value: str, about: str) -> Input | None:
        if not (room.hosting and items):
            return None
        use = partial(commands.use, visit, id)
        return replace(controls.pick(id, label, items, use, about), value=value or items[-1].value)

    setup = forms.room_inputs(controls if room.hosting else Controls(), visit.setup, visit.edit)
    advice = "" if room.hosting else _("The host will start the game.")
    others = [Item(member.name, member.name) for member in room.members if not member.me]
    levels = items_of(wording.level_names())
    code = Sheet("code", "code", _("Join from a phone"), [room.link or ""])
    show_code = partial(visit.sheets.open, lambda _controls: code)
    local = _("Only on this network. For friends elsewhere: {command}")
    deploy = f"{visit.shell.device.program} firebase deploy"
    offer, deeds = partial(commands.button, visit, controls), {*commands.available(visit)}
    deeds -= set() if room.standings.season else {"new season"}
    played = room.standings.season or room.standings.number > 1
    return LobbyBody(
        headings={
            "people": _("Players: {count}").format(count=len(room.members)),
            "game": _("Next game"),
            "link": _("Friends join with:"),
            "options": _("Options"),
            "room": _("This room"),
            "private": _("private") if room.private else "",
        },
        invite=room.invite,
        link=room.link or "",
        reach="" if room.worldwide else local.format(command=deploy),
        hosting=room.hosting,
        serving=bool(room.invites),
        gathering=room.hosting and (visit.link_is_new or not played),
        people=[_person(member) for member in room.members],
        onlookers=onlookers,
        game=visit.setup.game,
        summary=wording.setup_line(visit.setup),
        advice=progress or (_("The host has gone.") if room.may_take_over else advice),
        buttons=_buttons(visit, room, controls),
        add_bot=pick("add bot", _("Add a bot"), levels, "normal", _("A bot takes a free seat.")),
        remove=pick("remove", _("Remove"), others, "", _("Free the seat of a player or a bot.")),
        own=_own_inputs(visit, room, controls),
        code=controls.button("code", _("Show the QR code"), show_code) if room.link else None,
        setup=setup if room.hosting else [replace(each, id="") for each in setup],
        leaders=leaders(room.standings, _("Wins/games")),
        standings=offer("standings", _("Standings")) if played else None,
        upkeep=[offer(id, _(LASTING_DEEDS[id][0])) for id in LASTING_DEEDS if id in deeds],
    )


def _buttons(visit: Visit, room: Lobby, controls: Controls) -> list[Button]:
    def button(id: str, label: str, about: str = "") -> Button:
        def press() -> None:
            if visit.shell.now() >= visit.lobby_since + SETTLE:
                commands.use(visit, id)

        return controls.button(id, label, press, "main", about)

    if room.hosting:
        game, options = visit.setup.rules()
        seats = _("Players: {count}").format(count=wording.span(game.seats(options)))
        return [button("start", _("Start the game"), seats)]
    buttons = [button("take over", _("Take over as host"))] if room.may_take_over else []
    if visit.onlookers.role == "watching":
        buttons.append(button("sit", _("Take a seat")))
    if room.me and not room.me.ready:
        buttons.append(button("ready", _("I am ready")))
    return buttons


def _own_inputs(visit: Visit, room: Lobby, controls: Controls) -> list[Input]:
    me = room.me
    inputs = [controls.name("rename", _("Your name"), me.name, visit.rename)] if me else []
    if len(room.invites) > 1:
        now = next(host for host, invite in room.invites.items() if invite == room.invite)
        hosts, use = {host: host for host in room.invites}, partial(commands.use, visit, "address")
        about = _("The invite needs your address on the network that your friends are on.")
        inputs.append(controls.choice("address", _("Address"), now, hosts, use, about))
    return inputs


def _person(member: Member) -> Person:
    notes = {
        _("host"): member.host,
        _("you"): member.me,
        wording.bot_title(member.bot or ""): member.bot,
        _("browser"): member.browser,
        _("ready"): member.ready,
        _(wording.STATUSES[member.status]): member.status != "here",
    }
    about = ", ".join(note for note, true in notes.items() if true)
    return Person(member.name, about, member.me, member.status != "here", member.ready)
