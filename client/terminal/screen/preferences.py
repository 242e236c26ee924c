"""The settings page. Each change shows at once, and is remembered."""

from msgspec.structs import replace

from client.core.plans import LONGEST_NAME, good_name
from client.files import settings
from client.files.languages import languages, locale_language, use_language
from client.i18n import N_, _
from client.terminal.screen.app import CardRoom
from client.terminal.screen.form import Dial, Field, Row
from client.terminal.screen.keys import Key
from client.terminal.screen.setup import PACE_NAMES
from client.terminal.screen.sheets import FormPage

THEME_NAMES = {"auto": N_("the terminal's own"), "dark": N_("dark"), "light": N_("light")}
OWN_NAMES = {"en": "English", "es": "Español", "ru": "Русский"}


class Preferences(FormPage):
    def __init__(self, app: CardRoom) -> None:
        super().__init__(app)
        self._name = app.prefs.name

    def title(self) -> str:
        return _("Settings")

    def rows(self) -> list[Row]:
        prefs = self.app.prefs
        own = {code: code if prefs.ascii else OWN_NAMES.get(code, code) for code in languages()}
        paces = {pace: _(name) for pace, name in PACE_NAMES.items()}
        themes = {theme: _(name) for theme, name in THEME_NAMES.items()}
        return [
            Field(_("Your name"), self._name, self._rename, LONGEST_NAME),
            Dial(_("Language"), prefs.language, {"": _("auto"), **own}, self._speak),
            Dial(_("Pace of the bots"), prefs.pace, paces, lambda pace: self._set(pace=pace)),
            Dial(_("Colours"), prefs.theme, themes, lambda theme: self._set(theme=theme)),
            self._switch(_("Bell on your turn"), "bell"),
            self._switch(_("Four-colour deck"), "four_colour"),
            self._switch(_("ASCII only"), "ascii"),
        ]

    def press(self, key: Key) -> None:
        """A name is kept when its field is left, not letter by letter."""
        done = key.name in ("enter", "escape", "up", "down", "tab", "row", "less", "more", "wheel")
        if done and self._name != self.app.prefs.name:
            typed, self._name = self._name, self.app.prefs.name
            self._name = good_name(typed)
            self._set(name=self._name)
        super().press(key)

    def _switch(self, label: str, key: str) -> Row:
        current = "on" if getattr(self.app.prefs, key) else "off"
        values = {"off": _("off"), "on": _("on")}
        return Dial(label, current, values, lambda value: self._set(**{key: value == "on"}))

    def _rename(self, name: str) -> None:
        self._name = name

    def _speak(self, language: str) -> None:
        use_language(language or locale_language())
        self._set(language=language)

    def _set(self, **changes: object) -> None:
        self.app.prefs = replace(self.app.prefs, **changes)
        settings.remember(**changes)
