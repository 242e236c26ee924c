"""The dialogs that can be opened anywhere, and a game's options as inputs."""

import gettext
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from client.core import wording
from client.core.forms import SetupField, read_number
from client.core.plans import Setup
from client.i18n import _, use_catalogue
from client.present.presenter import find_presenter
from client.web.worker.screen import Controls, Input, Sheet
from client.web.worker.shell import Shell

LOCALES = Path(__file__).parents[2] / "locales"
LONGEST_LIST = 12
"""A number with more values than this is typed."""


def speak(language: str) -> None:
    catalogue = gettext.NullTranslations()
    for path in sorted((LOCALES / language).glob("*.mo")):
        with path.open("rb") as file:
            catalogue.add_fallback(gettext.GNUTranslations(file))
    use_catalogue(catalogue)


def rules_sheet(shell: Shell, controls: Controls, game: str, notes: Sequence[str] = ()) -> Sheet:
    presenter = find_presenter(game)
    moves = [(_(verb.label).capitalize(), _(verb.help)) for verb in presenter.verbs.values()]
    paragraphs = [*map(_, presenter.rules), *notes]
    return Sheet(_(presenter.title), paragraphs, moves, close=shell.closer(controls))


def settings_sheet(shell: Shell, controls: Controls, changed: Callable[[], object]) -> Sheet:
    def setting(label: str, key: str, names: Mapping[str, str], help: str = "") -> Input:
        def change(value: str) -> None:
            shell.remember(**{key: value})
            speak(shell.prefs.language)
            changed()

        return controls.choice(label, getattr(shell.prefs, key), names, change, help)

    paces = {pace: _(name) for pace, name in wording.PACE_NAMES.items()}
    bars = {str(n): _("{seconds} s").format(seconds=n) for n in (2, 4, 6, 10)}
    about_bar = _("In Cheat, silence passes when this runs out. A last card always waits.")
    alerts = {"off": _("off"), "buzz": _("buzz"), "sound": _("buzz and chime")}
    inputs = [
        setting(_("Language"), "language", wording.OWN_NAMES),
        setting(_("Colours"), "theme", {"auto": _("auto"), "dark": _("dark"), "light": _("light")}),
        setting(_("On your turn"), "alert", alerts),
        setting(_("Time to call"), "call_bar", bars | {"0": _("always ask")}, about_bar),
        setting(_("Pace of the bots"), "pace", paces),
        setting(_("Sort your hand"), "sort", {k: _(v) for k, v in wording.SORT_NAMES.items()}),
        setting(_("Four-colour deck"), "four_colour", {"off": _("off"), "on": _("on")}),
    ]
    return Sheet(_("Settings"), inputs=inputs, close=shell.closer(controls))


def setup_inputs(
    controls: Controls, fields: Iterable[SetupField], change: Callable[[Setup], object]
) -> list[Input]:
    def input_for(field: SetupField) -> Input:
        def put(text: str) -> None:
            change(field.set(text if field.choices else str(read_number(text, field.span))))

        label, choices = f"{field.label} ({field.unit.strip('()')})", dict(field.choices)
        if not field.span[LONGEST_LIST:]:  # `len` overflows in a browser, which has 32 bits.
            choices |= {str(number): str(number) for number in field.span}
        if field.value not in choices and field.choices:  # As when the options are no preset's.
            choices[field.value] = field.value
        made = controls.choice(field.label, field.value, choices, put, field.help)
        made.label = label if field.unit else field.label
        made.span = None if choices else (field.span[0], field.span[-1])
        return made

    return [*map(input_for, fields)]
