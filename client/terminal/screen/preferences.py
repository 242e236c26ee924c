"""The settings page. Each change shows at once, and is remembered."""

from collections.abc import Mapping

from msgspec.structs import replace

from client.core.plans import LONGEST_NAME, good_name
from client.core.wording import OWN_NAMES, PACE_NAMES, SORT_NAMES
from client.files import settings
from client.files.languages import languages, locale_language, use_language
from client.i18n import N_, _
from client.terminal.screen.app import CardRoom
from client.terminal.screen.frames import FormPage
from client.terminal.screen.rows import Dial, Field, FormRow

THEME_NAMES = {"auto": N_("the terminal's own"), "dark": N_("dark"), "light": N_("light")}


def remember(app: CardRoom, **changes: object) -> None:
    app.prefs = replace(app.prefs, **changes)
    if changes.keys() & {"theme", "ascii"}:
        app.refresh_css(animate=False)
    settings.remember(**changes)


class Preferences(FormPage):
    def name_of_page(self) -> str:
        return _("Settings")

    def rows(self) -> list[FormRow]:
        prefs = self.app.prefs
        own = {code: code if prefs.ascii else OWN_NAMES.get(code, code) for code in languages()}
        return [
            Field(_("Your name"), prefs.name, self._rename, LONGEST_NAME),
            Dial(_("Language"), prefs.language, {"": _("auto"), **own}, self._speak),
            self._dial(_("Pace of the bots"), "pace", PACE_NAMES),
            self._call_bar(),
            self._dial(_("Sort your hand"), "sort", SORT_NAMES),
            self._dial(_("Colours"), "theme", THEME_NAMES),
            self._switch(_("Moving cards"), "animation"),
            self._switch(_("Bell on your turn"), "bell"),
            self._switch(_("Four-colour deck"), "four_colour"),
            self._switch(_("ASCII only"), "ascii"),
        ]

    def _dial(self, label: str, key: str, names: Mapping[str, str]) -> FormRow:
        current, values = getattr(self.app.prefs, key), {at: _(name) for at, name in names.items()}
        return Dial(label, current, values, lambda value: remember(self.app, **{key: value}))

    def _call_bar(self) -> FormRow:
        lengths, names = settings.CALL_BARS, {"auto": _("auto"), "ask": _("always ask")}
        return Dial(
            _("Time to call"),
            str(self.app.prefs.call_bar),
            {key: names.get(key) or _("{seconds} s").format(seconds=key) for key in lengths},
            lambda key: remember(self.app, call_bar=lengths[key]),
            help=_("In Cheat, silence passes when this runs out. A last card always waits."),
        )

    def _switch(self, label: str, key: str) -> FormRow:
        current = "on" if getattr(self.app.prefs, key) else "off"
        values = {"off": _("off"), "on": _("on")}
        return Dial(label, current, values, lambda to: remember(self.app, **{key: to == "on"}))

    def _rename(self, name: str) -> None:
        remember(self.app, name=good_name(name))

    def _speak(self, language: str) -> None:
        use_language(language or locale_language())
        remember(self.app, language=language)
