"""The room between games, on the page."""

from collections.abc import Callable
from functools import partial

from client.core import actions, forms, wording
from client.core.plans import Setup, good_name
from client.core.updates import Lobby, Member, Onlookers
from client.i18n import _, ngettext
from client.present.presenter import find_presenter
from client.web.worker.screen import Button, Controls, LobbyBody, Person
from client.web.worker.sheets import setup_inputs
from models.player import name_key

Send = Callable[[actions.Action], object]


def draw_lobby(room: Lobby, onlookers: Onlookers, controls: Controls, send: Send) -> LobbyBody:
    def configure(setup: Setup) -> None:
        setup.rules(sealed=True)
        send(actions.Configure(setup))

    def rename(name: str) -> None:
        send(actions.Rename(good_name(name)))

    presenter, fields = find_presenter(room.setup.game), forms.room_fields(room.setup)
    me = next((member for member in room.members if member.me), None)
    chosen = [(f.label, f.choices.get(f.value, f"{f.value} {f.unit}")) for f in fields[1:]]
    bots = [
        controls.button(
            f"+ {_('{level} bot').format(level=name)}", partial(send, actions.AddBot(level))
        )
        for level, name in forms.level_names().items()
        if room.hosting and level != "random"
    ]
    advice = "" if room.hosting else _("The host will start the game.")
    return LobbyBody(
        headings={
            "people": _("Players: {count}").format(count=len(room.members)),
            "game": _("Next game"),
            "link": _("Friends join with:"),
            "options": _("Options"),
        },
        link=room.link or "",
        people=[_person(member, room, controls, send) for member in room.members],
        onlookers=wording.onlookers_line(onlookers),
        people_inputs=[controls.line(_("Your name"), me.name, rename)] if me else [],
        people_buttons=bots,
        game=_(presenter.title),
        blurb=_(presenter.blurb),
        terms=[] if room.hosting else chosen,
        inputs=setup_inputs(controls, fields, configure) if room.hosting else [],
        advice=_("The host has gone.") if room.may_take_over else advice,
        buttons=_buttons(room, onlookers, me, controls, send),
    )


def _person(member: Member, room: Lobby, controls: Controls, send: Send) -> Person:
    notes, remove = wording.member_notes(member), None
    wins = {name_key(each.name): each.wins for each in room.standings}
    if count := wins.get(name_key(member.name)):
        notes.append(ngettext("{count} win", "{count} wins", count).format(count=count))
    if room.hosting and not member.me:
        job = partial(send, actions.Remove(member.name))
        remove = controls.button(_("Remove"), job, id=f"remove {member.name}")
    return Person(member.name, ", ".join(notes), member.status != "here", remove)


def _buttons(
    room: Lobby, onlookers: Onlookers, me: Member | None, controls: Controls, send: Send
) -> list[Button]:
    offers: dict[str, actions.Action] = {}
    if room.hosting:
        offers[_("Start the game")] = actions.Start()
    elif room.may_take_over:
        offers[_("Take over as host")] = actions.TakeOver()
    elif onlookers.role == "watching":
        offers[_("Take a seat")] = actions.Sit()
    elif me and not me.ready:
        offers[_("I am ready")] = actions.Rematch()
    return [controls.button(label, partial(send, act), "main") for label, act in offers.items()]
