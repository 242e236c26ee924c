"""What a player can do in a session besides move, whether by a button, a key or a typed word."""

from functools import partial

from client.core import actions
from client.core.plans import PACES
from client.core.session import not_now
from client.errors import Failure
from client.i18n import _
from client.model import wording
from client.model.controls import Controls, Use
from client.model.forms import EDITS, read_number
from client.model.last_game import open_review
from client.model.questions import LASTING_DEEDS, ask_first
from client.model.screen import Button
from client.model.visit import Visit
from client.present.reactions import REACTIONS

HOST_COMMANDS = ("start", "start anyway", "add bot", "remove", "address", *EDITS, *LASTING_DEEDS)
SEASONS = range(1, 10_000)


def available(visit: Visit) -> dict[str, Use]:
    """By id, those that this player has in this session. The session may still say not now."""
    table = visit.table
    sent: dict[str, actions.Action] = {}
    uses: dict[str, Use] = {"react": partial(_react, visit), "pace": partial(_set_pace, visit)}
    if visit.in_room:
        sent |= {"sit": actions.Sit(), "take over": actions.TakeOver()}
        sent |= {id: action for id, (_label, action) in wording.REMEDIES.items()}
        if not (table and table.missing and "end deal" in table.missing.remedies):
            del sent["end deal"]
        uses["say"] = lambda text: visit.send(actions.Say(text))
        uses["rename"] = visit.rename
        uses["standings"] = partial(_read_season, visit)
        uses["finish with bot"] = lambda _text: visit.go(actions.Leave(bot=True))
    elif table and not table.begun.lesson:
        sent |= {"undo": actions.Undo(), "resign": actions.Resign()}
    if table and not visit.in_room and (visit.shell.typed or not table.presenter.rapid):
        sent["hint"] = actions.WantHint()
    if table and table.presenter.fast_forward and not table.begun.lesson:
        sent["forward"] = actions.FastForward()
    if visit.last_record and visit.shell.device.medium != "pipe":
        uses["review"] = lambda _text: open_review(visit)
    # A guest's wish for another game is an action of its own, which can never deal.
    if visit.in_room and not visit.hosting:
        sent["ready"] = actions.Ready()
    else:
        sent["rematch"] = actions.Rematch()
    if visit.hosting:
        sent |= {"start": actions.Start(), "start anyway": actions.Start(anyway=True)}
        sent["end deal"] = actions.EndDeal()
        uses["add bot"] = lambda level: visit.send(actions.AddBot(level.lower() or "normal"))
        uses["remove"] = lambda name: visit.send(actions.Remove(name))
        uses |= {id: partial(visit.edit, edit) for id, edit in EDITS.items()}
    if visit.room and visit.hosting:
        deeds = LASTING_DEEDS if visit.room.may_close else ["new season"]
        uses |= {id: partial(ask_first, visit, id) for id in deeds}
    if visit.room and (visit.hosting or visit.room.invites):
        uses["address"] = lambda host: visit.send(actions.ChooseAddress(host))
    return uses | {id: partial(_send, visit, action) for id, action in sent.items()}


def use(visit: Visit, id: str, value: str = "") -> None:
    if command := available(visit).get(id):
        command(value)
    elif id == "end deal":
        raise Failure(_("Only the host can end a deal."))
    elif id in HOST_COMMANDS:
        raise Failure(_("Only the host can do that, and only in the lobby."))
    else:
        raise not_now()


def button(visit: Visit, controls: Controls, id: str, label: str) -> Button:
    return controls.button(id, label, partial(use, visit, id))


def extras(visit: Visit, controls: Controls) -> list[Button]:
    table = visit.table
    assert table
    labels = {"hint": _("hint")} if table.picking.ask else {}
    if table.playing:
        forward = _("slow down") if table.forwarding else _("fast-forward")
        labels = {"forward": forward, **labels, "undo": _("undo")}
    usable = available(visit)
    return [button(visit, controls, id, label) for id, label in labels.items() if id in usable]


def _send(visit: Visit, action: actions.Action, _value: str) -> None:
    visit.send(action)


def _read_season(visit: Visit, number: str) -> None:
    visit.send(actions.ReadSeason(read_number(number, SEASONS) if number else None))


def _react(visit: Visit, reaction: str) -> None:
    if reaction.lower() not in REACTIONS:
        line = _("The reactions are: {reactions}.")
        raise Failure(line.format(reactions=", ".join(REACTIONS)))
    visit.send(actions.React(reaction.lower()))


def _set_pace(visit: Visit, pace: str) -> None:
    if pace.lower() not in PACES:
        raise Failure(_("The paces are: {paces}.").format(paces=", ".join(PACES)))
    visit.shell.adjust(pace=pace.lower())
    visit.send(actions.SetPace(PACES[pace.lower()]))
