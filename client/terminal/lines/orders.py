"""What can be typed besides a move, and which of the model's commands each word stands for."""

from typing import NamedTuple

from client.errors import Failure
from client.i18n import N_, _
from client.model import commands
from client.model.screen import Columns
from client.model.visit import Visit


class Order(NamedTuple):
    example: str
    help: str
    commands: tuple[str, ...]
    """The first that the player has is used, with the rest of the line as its value."""


def _order(example: str, help: str, *ids: str) -> tuple[str, Order]:
    word = example.split()[0]
    return word, Order(example, help, ids or (word,))


ORDERS = dict(
    [
        _order("start", N_("Deal the cards. start anyway leaves out those who are away.")),
        _order("bot hard", N_("Add a bot: random, easy, normal or hard."), "add bot"),
        _order("remove NAME", N_("Remove a player or a bot.")),
        _order("game NAME", N_("Choose another game.")),
        _order("option KEY=VALUE", N_("Set an option; rules lists them."), "options"),
        _order("preset 2", N_("Choose a ready-made set of options.")),
        _order("timer turn 60", N_("Set the turn or call timer; 0 is off."), "turn timer"),
        _order("bluffs on", N_("Show the bluffs afterwards, or not.")),
        _order("address IP", N_("Put another of this machine's addresses in the invite.")),
        _order("newseason", N_("Start the standings afresh."), "new season"),
        _order("newlink", N_("Shut out the old link, and keep the standings."), "new link"),
        _order("delete", N_("Delete the room and its standings."), "delete room"),
        _order("standings 1", N_("Show the standings, or those of an earlier season.")),
        _order("say TEXT", N_("Chat.")),
        _order("carry on", N_("Give a missing player's seat to a bot."), "carry on"),
        _order("redeal", N_("The same, and deal again.")),
        _order("wait", N_("Wait on for a missing player.")),
        _order("lobby", N_("The host ends the deal, for another game."), "end deal"),
        _order("sit", N_("Take a seat, or wait for one.")),
        _order("rename NAME", N_("Change your name.")),
        _order("takeover", N_("Replace a host who has gone."), "take over"),
        _order("hint", N_("Ask the best bot for a move.")),
        _order("undo", N_("Take back your last move.")),
        _order("resign", N_("Leave, and do not keep this game.")),
        _order("rematch", N_("After a game, play it again."), "rematch", "ready"),
        _order("review", N_("After a game, see what you could have done better.")),
        _order("react ha", N_("React: ha, hmm, wow, oops or nice.")),
        _order("pace fast", N_("slow, normal, fast or instant.")),
        _order("ff", N_("Fast-forward, on or off."), "forward"),
    ]
)


def obey(visit: Visit, word: str, rest: str) -> None:
    ids, usable = ORDERS[word].commands, commands.available(visit)
    if word == "start" and rest.lower() == "anyway":
        ids = ("start anyway",)
    elif word == "timer":
        kind, _space, rest = rest.lower().partition(" ")
        if kind not in ("turn", "call"):
            raise Failure(_("Write it like this: timer turn 60, or timer call 0."))
        ids = (f"{kind} timer",)
    commands.use(visit, next((id for id in ids if id in usable), ids[0]), rest)


def help_columns(visit: Visit) -> Columns:
    """The answer to `help`: what can be typed just now."""
    table, usable = visit.table, commands.available(visit).keys()
    rows = [[v.example, v.typed_help()] for v in table.presenter.verbs.values()] if table else []
    rows += [[each.example, _(each.help)] for each in ORDERS.values() if usable & {*each.commands}]
    rows += [["?", _("See what you can do now, and what wins.")]] if table else []
    rows += [
        ["table", _("Show the table again.")],
        ["rules", _("Read the rules and options.")],
        ["quit", _("Leave.")],
    ]
    return Columns([], rows)
