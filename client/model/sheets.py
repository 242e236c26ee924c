"""The sheets that explain a game, and the settings."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from client.core.actions import SetCallBar, SetPace
from client.core.plans import good_name
from client.core.settings import CALL_BARS
from client.i18n import _
from client.model import wording
from client.model.controls import Controls
from client.model.device import Medium
from client.model.screen import Button, Columns, Input, Sheet
from client.model.shell import Sheets, Shell
from client.model.table import Table
from client.model.visit import Visit
from client.present.presenter import Verb, find_presenter
from engine.games import find_game

OWN_NAMES = {"en": "English", "es": "Español", "ru": "Русский"}


def open_help(visit: Visit) -> None:
    """What can be done just now, with the full rules one press further."""
    table, medium = visit.table, visit.shell.device.medium

    def rules(_controls: Controls) -> Sheet:
        game = table.begun.setup.game if table else visit.setup.game
        return rules_sheet(game, medium, table)

    def guide(controls: Controls) -> Sheet:
        assert table
        read_on = visit.sheets.closing(partial(visit.sheets.open, rules))
        return guide_sheet(table, [controls.button("rules", _("The full rules"), read_on)])

    visit.sheets.open(guide if table and table.top.scene else rules)
    visit.take_time()


def guide_sheet(table: Table, buttons: list[Button]) -> Sheet:
    """It fits one small screen."""
    presenter, scene, ask = table.presenter, table.top.scene, table.picking.ask
    assert scene
    facts = presenter.facts(scene.view, table.begun.setup.rules()[1], table.look)
    verbs = [presenter.verbs[verb] for verb in (ask.verbs if ask else ())]
    grids = (
        [Columns([], [_move(verb, table.shell.device.medium) for verb in verbs])] if verbs else []
    )
    title = _("What you can do now") if verbs else _("It is not your move.")
    return Sheet("guide", "reading", title, [*facts], grids, buttons=buttons)


def rules_sheet(name: str, medium: Medium, table: Table | None = None) -> Sheet:
    """Options and presets are listed where they can be typed. Elsewhere the forms explain them."""
    game, presenter = find_game(name), find_presenter(name)
    players = _("Players: {count}").format(count=wording.span(game.seats(game.options())))
    paragraphs = [players, *map(_, presenter.rules)]
    if table:
        words = [wording.words_line(table.words)] if table.words else []
        paragraphs = [*words, *paragraphs, *wording.trust_lines(table.begun)]
    grids = [Columns([_("Move"), ""], [_move(verb, medium) for verb in presenter.verbs.values()])]
    options, presets = Columns([_("Option"), ""], []), Columns([_("Preset"), ""], [])
    for key, option in game.options.listed().items():
        told = presenter.options[key]
        meaning = f"{_(told.help)} ({wording.option_values(option, told)})"
        options.rows.append([f"{key}={option.default}", meaning])
    for key, preset in presenter.presets.items():
        about = f"{wording.preset_line(preset)} ({wording.options_line(preset.options)})"
        presets.rows.append([key, about])
    grids += [] if medium in ("page", "screen") else [options, presets]
    return Sheet("rules", "reading", _(presenter.title), paragraphs, grids)


def _move(verb: Verb, medium: Medium) -> list[str]:
    """A move, under the name of the control that makes it here."""
    key = verb.key if len(verb.key) == 1 else (verb.key or "enter").title()
    names = {"page": _(verb.label).capitalize(), "screen": key}
    return [names[medium], _(verb.help)] if medium in names else [verb.example, verb.typed_help()]


def settings_button(
    shell: Shell, sheets: Sheets, controls: Controls, visit: Visit | None = None
) -> Button:
    def open_sheet() -> None:
        sheets.open(partial(_settings_sheet, shell, visit))
        if visit:
            visit.take_time()

    return controls.button("settings", _("Settings"), open_sheet)


def _settings_sheet(shell: Shell, visit: Visit | None, controls: Controls) -> Sheet:
    """Each change shows at once, and is remembered."""
    settings, on_page = shell.settings, shell.device.medium == "page"

    def setting(key: str, label: str, names: Mapping[Any, str], about: str = "") -> Input:
        values = {str(value): value for value in names}

        def change(text: str) -> None:
            shell.remember(**{key: values[text]})
            if key == "language":
                shell.device.speak(text)
            if visit:
                visit.send(SetPace(shell.options.pace))
                visit.send(SetCallBar(shell.options.call_bar))

        labels, now = {str(value): names[value] for value in names}, str(getattr(settings, key))
        return controls.choice(f"set {key}", label, now, labels, change, about)

    def switch(key: str, label: str) -> Input:
        return setting(key, label, {False: _("off"), True: _("on")})

    def rename(name: str) -> None:
        shell.remember(name=good_name(name))

    own = {} if settings.ascii else OWN_NAMES
    languages = {"": _("auto")} | {code: own.get(code, code) for code in shell.device.languages}
    bars = {length: _("{seconds} s").format(seconds=length) for length in CALL_BARS.values()}
    about_bar = _("In Cheat, silence passes when this runs out. A last card always waits.")
    bars |= {"auto": _("auto"), "ask": _("always ask")}
    alerts = {"off": _("off"), "buzz": _("buzz, or else chime"), "sound": _("buzz and chime")}
    inputs = [
        *([] if visit else [controls.name("set name", _("Your name"), settings.name, rename)]),
        setting("language", _("Language"), languages),
        setting("pace", _("Pace of the bots"), {k: _(v) for k, v in wording.PACE_NAMES.items()}),
        setting("call_bar", _("Time to call"), bars, about_bar),
        setting("sort", _("Sort your hand"), {k: _(v) for k, v in wording.SORT_NAMES.items()}),
        setting("theme", _("Colours"), {"auto": _("auto"), "dark": _("dark"), "light": _("light")}),
        switch("animation", _("Moving cards")),
        setting("alert", _("On your turn"), alerts)
        if on_page
        else switch("bell", _("Bell on your turn")),
        switch("four_colour", _("Four-colour deck")),
        *([] if on_page else [switch("ascii", _("ASCII only"))]),
    ]
    return Sheet("settings", "form", _("Settings"), inputs=inputs)
