"""What can be chosen about a game. Each change is of one field, made to the setup as it is then."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from client.core.plans import LONGEST_TIMER, Setup, find_preset, read_options
from client.errors import Failure
from client.i18n import N_, _
from client.model.controls import Controls, items_of
from client.model.screen import Input, Item
from client.present.presenter import find_presenter
from client.present.refusals import explained
from engine.games import NAMES, find_game
from engine.options import Option

SWITCH_NAMES = {"on": N_("on"), "off": N_("off"), "auto": N_("auto")}
TIMER_STRIDE = 15
LONGEST_LIST = 12
"""A number with more values than this is typed."""

Edit = Callable[[Setup, str], Setup]
"""Gives the setup with one field set from a text, or raises Failure."""
Apply = Callable[[Edit, str], object]


def read_number(text: str, span: range) -> int:
    if not (text.strip().isdecimal() and len(text) < 12 and int(text) in span):
        line = _("Type a number from {least} to {most}.")
        raise Failure(line.format(least=span[0], most=span[-1]))
    return int(text)


def _with_game(setup: Setup, name: str) -> Setup:
    with explained():
        return replace(setup, game=find_game(name).name, options={})


def _with_preset(setup: Setup, name: str) -> Setup:
    return replace(setup, options=dict(find_preset(setup.game, name).options))


def _with_options(setup: Setup, text: str) -> Setup:
    pairs = "=".join(part.strip() for part in text.split("=")).split()
    return replace(setup, options=setup.options | read_options(pairs or [""]))


def _with_option(option: Option, setup: Setup, text: str) -> Setup:
    value = text if option.choices else str(read_number(text, option.span))
    others = {key: each for key, each in setup.options.items() if key != option.key}
    return replace(setup, options=others | ({} if value == option.default else {option.key: value}))


def _with_timer(key: str, setup: Setup, text: str) -> Setup:
    return replace(setup, **{key: read_number(text, range(LONGEST_TIMER + 1))})


def _with_bluffs(setup: Setup, text: str) -> Setup:
    if not find_presenter(setup.game).bluffs:
        raise Failure(_("This game has no bluffs to show."))
    if text.lower() not in ("on", "off"):
        raise Failure(_("Write it like this: bluffs on, or bluffs off."))
    return replace(setup, show_bluffs=text.lower() == "on")


EDITS: dict[str, Edit] = {
    "game": _with_game,
    "preset": _with_preset,
    "options": _with_options,
    "turn timer": partial(_with_timer, "turn_timer"),
    "call timer": partial(_with_timer, "call_timer"),
    "bluffs": _with_bluffs,
}


def games() -> list[Item]:
    presenters = {name: find_presenter(name) for name in NAMES}
    return [Item(name, _(each.title), _(each.blurb)) for name, each in presenters.items()]


def presets(game: str) -> list[Item]:
    listed = find_presenter(game).presets.items()
    return [Item(name, _(each.title), each.about and _(each.about)) for name, each in listed]


def preset_of(setup: Setup) -> str:
    """Empty if the options are those of no preset."""
    game, options = setup.rules()
    listed = find_presenter(game.name).presets.items()
    return next((name for name, each in listed if game.options.read(each.options) == options), "")


def room_inputs(controls: Controls, setup: Setup, apply: Apply) -> list[Input]:
    def timer(id: str, label: str, seconds: int, about: str) -> Input:
        unit, span = _("seconds") if seconds else _("(off)"), (0, LONGEST_TIMER)
        controls.on(id, partial(apply, EDITS[id]))
        return Input(id, label, str(seconds), about, span=span, stride=TIMER_STRIDE, unit=unit)

    bluffs = controls.choice(
        "bluffs",
        _("Show the bluffs"),
        "on" if setup.show_bluffs else "off",
        {"off": _("off"), "on": _("on")},
        partial(apply, _with_bluffs),
        _("When the game is over, each machine proves what it laid."),
    )
    about_turn = _("When it runs out, the player's machine moves.")
    about_call = _("For questions that several answer at once.")
    return [
        game_input(controls, setup, apply),
        *([bluffs] if find_presenter(setup.game).bluffs else []),
        *option_inputs(controls, setup, apply),
        timer("turn timer", _("Turn timer"), setup.turn_timer, about_turn),
        timer("call timer", _("Call timer"), setup.call_timer, about_call),
    ]


def game_input(controls: Controls, setup: Setup, apply: Apply) -> Input:
    blurb = _(find_presenter(setup.game).blurb)
    id = controls.on("game", partial(apply, _with_game))
    return Input(id, _("Game"), setup.game, blurb, games())


def preset_input(controls: Controls, setup: Setup, apply: Apply) -> Input:
    items, name = presets(setup.game), preset_of(setup)
    about = next((item.about for item in items if item.value == name), "")
    id = controls.on("preset", partial(apply, _with_preset))
    return Input(id, _("Preset"), name or _("custom"), about, items)


def option_inputs(controls: Controls, setup: Setup, apply: Apply) -> list[Input]:
    """The presets, if there is a choice of them, and then each option."""
    game, options = setup.rules()
    presenter, chosen = find_presenter(game.name), options.changed()
    inputs = [preset_input(controls, setup, apply)] if len(presenter.presets) > 1 else []
    for key, option in game.options.listed().items():
        words, value = presenter.options[key], chosen.get(key, option.default)
        # The id has the game in it, since two games may give one key different meanings.
        id = controls.on(f"option {game.name} {key}", partial(apply, partial(_with_option, option)))
        known = {**SWITCH_NAMES, **words.choices}
        names = {name: _(known.get(name, name)) for name in option.choices}
        made = Input(id, _(words.label), value, _(words.help), items_of(names))
        inputs.append(made if names else numbered(made, option.span))
    return inputs


def numbered(field: Input, span: range) -> Input:
    if span[LONGEST_LIST:]:  # `len` overflows in a browser, which has 32 bits.
        return replace(field, span=(span[0], span[-1]))
    return replace(field, items=[Item(str(number), str(number)) for number in span])
