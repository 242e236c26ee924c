"""What can be typed besides a move."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from client.core import actions
from client.core.actions import Action
from client.core.plans import LONGEST_TIMER, PACES, Setup, find_preset, read_options
from client.errors import Failure
from client.i18n import N_, _
from client.present.presenter import find_presenter
from client.present.reactions import REACTIONS
from client.present.refusals import explained
from engine.games import find_game


@dataclass(frozen=True)
class Order:
    example: str
    help: str
    place: Literal["host", "room", "solo", "anywhere"]
    action: Callable[[str, Setup], Action]
    """Makes the action from the rest of the line, and the game as it is set up now."""


def _game(name: str, setup: Setup) -> Action:
    with explained():
        return actions.Configure(replace(setup, game=find_game(name).name, options={}))


def _option(text: str, setup: Setup) -> Action:
    pairs = "=".join(part.strip() for part in text.split("=")).split()
    return actions.Configure(replace(setup, options=setup.options | read_options(pairs or [""])))


def _preset(text: str, setup: Setup) -> Action:
    return actions.Configure(replace(setup, options=dict(find_preset(setup.game, text).options)))


def _timer(text: str, setup: Setup) -> Action:
    kind, _space, seconds = text.lower().partition(" ")
    if kind not in ("turn", "call") or not seconds.isdecimal() or int(seconds) > LONGEST_TIMER:
        message = _("Write it like this: timer turn 60, or timer call 0. The most is {most}.")
        raise Failure(message.format(most=LONGEST_TIMER))
    return actions.Configure(replace(setup, **{f"{kind}_timer": int(seconds)}))


def _bluffs(text: str, setup: Setup) -> Action:
    if text.lower() not in ("on", "off"):
        raise Failure(_("Write it like this: bluffs on, or bluffs off."))
    if not find_presenter(setup.game).bluffs:
        raise Failure(_("This game has no bluffs to show."))
    return actions.Configure(replace(setup, show_bluffs=text.lower() == "on"))


def _react(text: str, setup: Setup) -> Action:
    if text.lower() not in REACTIONS:
        raise Failure(_("The reactions are: {reactions}.").format(reactions=", ".join(REACTIONS)))
    return actions.React(text.lower())


def _pace(text: str, setup: Setup) -> Action:
    if text.lower() not in PACES:
        raise Failure(_("The paces are: {paces}.").format(paces=", ".join(PACES)))
    return actions.SetPace(PACES[text.lower()])


def _just(action: Action) -> Callable[[str, Setup], Action]:
    return lambda text, setup: action


ORDERS = {
    "start": Order(
        "start",
        N_("Deal the cards. start anyway leaves out those who are away."),
        "host",
        lambda text, setup: actions.Start(anyway=text.lower() == "anyway"),
    ),
    "bot": Order(
        "bot hard",
        N_("Add a bot: random, easy, normal or hard."),
        "host",
        lambda level, setup: actions.AddBot(level.lower() or "normal"),
    ),
    "remove": Order(
        "remove NAME",
        N_("Remove a player or a bot."),
        "host",
        lambda name, setup: actions.Remove(name),
    ),
    "game": Order("game NAME", N_("Choose another game."), "host", _game),
    "option": Order("option KEY=VALUE", N_("Set an option; rules lists them."), "host", _option),
    "preset": Order("preset 2", N_("Choose a ready-made set of options."), "host", _preset),
    "timer": Order("timer turn 60", N_("Set the turn or call timer; 0 is off."), "host", _timer),
    "bluffs": Order("bluffs on", N_("Show the bluffs afterwards, or not."), "host", _bluffs),
    "address": Order(
        "address IP",
        N_("Put another of this machine's addresses in the invite."),
        "host",
        lambda host, setup: actions.ChooseAddress(host),
    ),
    "say": Order("say TEXT", N_("Chat."), "room", lambda text, setup: actions.Say(text)),
    "carry": Order(
        "carry on", N_("Give a missing player's seat to a bot."), "room", _just(actions.CarryOn())
    ),
    "redeal": Order("redeal", N_("The same, and deal again."), "room", _just(actions.Redeal())),
    "wait": Order("wait", N_("Wait on for a missing player."), "room", _just(actions.WaitOn())),
    "lobby": Order(
        "lobby", N_("The host ends the deal, for another game."), "room", _just(actions.EndDeal())
    ),
    "sit": Order("sit", N_("Take a seat, or wait for one."), "room", _just(actions.Sit())),
    "rename": Order(
        "rename NAME", N_("Change your name."), "room", lambda name, setup: actions.Rename(name)
    ),
    "takeover": Order(
        "takeover", N_("Replace a host who has gone."), "room", _just(actions.TakeOver())
    ),
    "hint": Order("hint", N_("Ask the best bot for a move."), "solo", _just(actions.WantHint())),
    "undo": Order("undo", N_("Take back your last move."), "solo", _just(actions.Undo())),
    "resign": Order(
        "resign", N_("Leave, and do not keep this game."), "solo", _just(actions.Resign())
    ),
    "rematch": Order(
        "rematch", N_("After a game, play it again."), "anywhere", _just(actions.Rematch())
    ),
    "react": Order("react ha", N_("React: ha, hmm, wow, oops or nice."), "anywhere", _react),
    "pace": Order("pace fast", N_("slow, normal, fast or instant."), "anywhere", _pace),
    "ff": Order("ff", N_("Fast-forward, on or off."), "anywhere", _just(actions.FastForward())),
}
