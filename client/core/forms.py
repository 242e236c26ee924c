"""What can be chosen about a game, as fields that any front end can put in a form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from client.core import wording
from client.core.plans import LONGEST_TIMER, Setup, Solo
from client.errors import Failure
from client.i18n import N_, _
from client.present.presenter import find_presenter
from engine.games import NAMES
from engine.options import Option

SWITCH_NAMES = {"on": N_("on"), "off": N_("off"), "auto": N_("auto")}
TIMER_STRIDE = 15


@dataclass(frozen=True)
class SetupField:
    """One of `choices`, which gives each its label, or else a number in `span`."""

    label: str
    value: str
    set: Callable[[str], Setup]
    """Gives the whole setup with a new value in this field."""
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)
    span: range = range(0)
    stride: int = 1
    unit: str = ""


def game_titles() -> dict[str, str]:
    return {name: _(find_presenter(name).title) for name in NAMES}


def level_names() -> dict[str, str]:
    return {level: _(name) for level, name in wording.LEVELS.items()}


def read_number(text: str, span: range) -> int:
    if not (text.strip().isdecimal() and len(text) < 12 and int(text) in span):
        line = _("Type a number from {least} to {most}.")
        raise Failure(line.format(least=span[0], most=span[-1]))
    return int(text)


def bot_counts(plan: Solo) -> tuple[int, range]:
    """How many bots the plan comes to, and how many its game allows."""
    game, options = plan.setup.rules()
    seats = game.seats(options)
    wanted = game.usual_seats if plan.bots is None else plan.bots + 1
    return max(seats[0], min(seats[-1], wanted)) - 1, range(seats[0] - 1, seats[-1])


def room_fields(setup: Setup) -> list[SetupField]:
    return [game_field(setup), *_bluff_fields(setup), *option_fields(setup), *_timer_fields(setup)]


def game_field(setup: Setup) -> SetupField:
    def choose(name: str) -> Setup:
        return replace(setup, game=name, options={})

    blurb = _(find_presenter(setup.game).blurb)
    return SetupField(_("Game"), setup.game, choose, blurb, game_titles())


def option_fields(setup: Setup) -> list[SetupField]:
    """The presets, if there is a choice of them, and then each option."""
    game, options = setup.rules()
    presenter, chosen = find_presenter(game.name), options.changed()
    presets = {
        _(each.title): game.options.read(each.options).changed()
        for each in presenter.presets.values()
    }

    def use_preset(title: str) -> Setup:
        return replace(setup, options=presets[title])

    def set_option(option: Option, value: str) -> Setup:
        others = {key: text for key, text in chosen.items() if key != option.key}
        own = {} if value == option.default else {option.key: value}
        return replace(setup, options=others | own)

    fields = []
    if len(presets) > 1:
        current = next((title for title in presets if presets[title] == chosen), _("custom"))
        about, titles = _("A ready-made set of the options below."), {t: t for t in presets}
        fields.append(SetupField(_("Preset"), current, use_preset, about, titles))
    for key, option in game.options.listed().items():
        words, value = presenter.options[key], chosen.get(key, option.default)
        known = {**SWITCH_NAMES, **words.choices}
        names = {name: _(known.get(name, name)) for name in option.choices}
        change = partial(set_option, option)
        fields.append(SetupField(_(words.label), value, change, _(words.help), names, option.span))
    return fields


def _bluff_fields(setup: Setup) -> list[SetupField]:
    switch = SetupField(
        _("Show the bluffs"),
        "on" if setup.show_bluffs else "off",
        lambda to: replace(setup, show_bluffs=to == "on"),
        _("When the game is over, each machine proves what it laid."),
        {"off": _("off"), "on": _("on")},
    )
    return [switch] if find_presenter(setup.game).bluffs else []


def _timer_fields(setup: Setup) -> list[SetupField]:
    def timer(label: str, key: str, about: str) -> SetupField:
        seconds = getattr(setup, key)
        return SetupField(
            label,
            str(seconds),
            lambda to: replace(setup, **{key: int(to)}),
            about,
            span=range(LONGEST_TIMER + 1),
            stride=TIMER_STRIDE,
            unit=_("seconds") if seconds else _("(off)"),
        )

    return [
        timer(_("Turn timer"), "turn_timer", _("When it runs out, the player's machine moves.")),
        timer(_("Call timer"), "call_timer", _("For questions that several answer at once.")),
    ]
