"""What a player is asked about their place in a session."""

from functools import partial

from client.core import actions
from client.core.plans import LONGEST_NAME, good_name
from client.core.updates import Absent, NoSeat
from client.errors import Failure
from client.i18n import N_, _, again, ngettext
from client.model.controls import Controls
from client.model.screen import Button, Input, Sheet, Weight
from client.model.visit import Question, Visit

LASTING_DEEDS: dict[str, tuple[str, str, actions.Action]] = {
    "new season": (
        N_("New season"),
        N_("Start a new season? The standings begin again, and this season can still be read."),
        actions.NewSeason(),
    ),
    "new link": (
        N_("New link"),
        N_(
            "Give the room a new link? The old one stops working, and everyone else has to come in"
            " again by the new one. The standings are kept."
        ),
        actions.NewLink(),
    ),
    "delete room": (
        N_("Delete the room"),
        N_("Delete the room for everyone? Its link and all its standings are gone for good."),
        actions.DeleteRoom(),
    ),
}
"""What a host cannot take back: its label, its question and its action."""


def ask_first(visit: Visit, id: str, typed: str) -> None:
    """A program cannot be asked, so it has to say yes beforehand."""
    label, question, action = LASTING_DEEDS[id]

    def sheet(controls: Controls) -> Sheet:
        go = controls.button(
            f"yes, {id}", _(label), visit.sheets.closing(partial(visit.send, action))
        )
        keep = controls.button("cancel", _("Cancel"), visit.sheets.close, "main")
        return Sheet(id, "question", _(question), buttons=[go, keep], final=True)

    if typed.lower() == "yes":
        visit.send(action)
    elif visit.shell.options.attended:
        visit.sheets.open(sheet)
    else:
        raise Failure(_(question) + " " + _("Add yes to the command to go ahead."))


def question_sheet(visit: Visit, question: Question, controls: Controls) -> Sheet:
    """The session's own question. Closing it is one of its answers."""

    def reply(action: actions.Action, note: str = "") -> None:
        visit.question = None
        visit.go(action)
        if note:
            visit.shell.say(note)

    def answer(id: str, label: str, action: actions.Action, weight: Weight = "plain") -> Button:
        return controls.button(id, label, partial(reply, action), weight)

    def rename(text: str) -> None:
        """A first name is remembered. One that only avoids a clash in this room is not."""
        reply(actions.Rename(name := good_name(text)))
        if not visit.shell.settings.name or visit.first_name:
            visit.shell.remember(name=name)
            visit.first_name = True

    if isinstance(question, Absent):
        line = ngettext("{names} is away.", "{names} are away.", len(question.names))
        promise = _("The cards are dealt as soon as everyone is back.")
        job = partial(reply, actions.WaitOn(), promise)
        wait = controls.button("wait for them", _("Wait for them"), job, "main")
        deal = answer("deal without them", _("Deal without them"), actions.Start(anyway=True))
        title = line.format(names=", ".join(question.names))
        return Sheet("absent", "question", title, buttons=[wait, deal], close=wait.id, sudden=True)
    leave = answer("stay out", _("Leave"), actions.Leave())
    if isinstance(question, NoSeat):
        id, label = (
            ("queue", _("Join the queue")) if question.full else ("next", _("Deal me in next"))
        )
        buttons = [answer(id, label, actions.Sit(), "main"), leave]
        return Sheet(
            "no seat",
            "question",
            again(question.reason),
            buttons=buttons,
            close=leave.id,
            sudden=True,
        )
    title = f"{again(question.reason)} {_('What shall the others call you?')}".strip()
    submit = controls.on("give name", rename)
    name = Input("", _("Your name"), question.suggestion, submit=submit, longest=LONGEST_NAME)
    buttons = [Button(submit, _("Join"), "main"), leave]
    return Sheet(
        "name", "question", title, inputs=[name], buttons=buttons, close=leave.id, sudden=True
    )


def leaving_sheet(visit: Visit, controls: Controls) -> Sheet:
    def way(id: str, label: str, action: actions.Action) -> Button:
        return controls.button(id, label, visit.sheets.closing(partial(visit.go, action)))

    table = visit.table if visit.table and not visit.table.over else None
    text = _("Leave this room?") if visit.in_room else _("Leave this game?")
    ways = [way("leave now", _("Leave"), actions.Leave())]
    if table and table.playing and table.begun.needed:
        text = _("The others need your machine to finish this deal. A bot can play for you.")
        ways.insert(0, way("finish with bot", _("Let a bot finish"), actions.Leave(bot=True)))
    elif table and table.playing and visit.in_room:
        text += " " + _("A bot takes your seat at once, and the deal goes on without you.")
    elif not (visit.in_room or visit.shell.autoplay):
        text += " " + _("Once you have made a move, the menu can resume it.")
        ways.append(way("give up", _("Give it up"), actions.Resign()))
    if table and table.begun.hosting:
        ways.append(way("end deal", _("End the deal"), actions.EndDeal()))
    stay = controls.button("stay", _("Stay"), visit.sheets.close, "main")
    return Sheet("leaving", "question", text, buttons=[*ways, stay])
