"""What the page offers with no invite: games against bots."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from client.core import forms
from client.core.plans import Setup, Solo
from client.i18n import _
from client.present.presenter import find_presenter
from client.web.worker.screen import Controls, MenuBody, Sheet
from client.web.worker.sheets import setup_inputs
from client.web.worker.shell import Shell


class PageMenu:
    def __init__(self, shell: Shell, sit: Callable[[Solo], object]) -> None:
        self._shell, self._sit = shell, sit
        self._plan = Solo("", Setup())

    def draw(self, controls: Controls) -> MenuBody:
        games = [
            controls.button(title, partial(self._choose, name), about=_(find_presenter(name).blurb))
            for name, title in forms.game_titles().items()
        ]
        footnote = _("To play with friends, open the link that your host's lobby shows.")
        return MenuBody(_("Play against bots"), games, footnote)

    def _choose(self, game: str) -> None:
        if game != self._plan.setup.game:
            self._plan = replace(self._plan, setup=Setup(game), bots=None)
        self._shell.open(self._sheet)

    def _sheet(self, controls: Controls) -> Sheet:
        plan, shell = self._plan, self._shell
        presenter, (bots, allowed) = find_presenter(plan.setup.game), forms.bot_counts(plan)
        counts = {str(count): str(count) for count in allowed}
        inputs = [
            controls.choice(_("Bots"), str(bots), counts, self._set_bots),
            controls.choice(_("Level"), plan.level, forms.level_names(), self._set_level),
            *setup_inputs(controls, forms.option_fields(plan.setup), self._configure),
        ]
        buttons = [controls.button(_("Deal"), shell.closing(self._deal), "main")]
        blurb = [_(presenter.blurb)]
        return Sheet(_(presenter.title), blurb, [], inputs, buttons, shell.closer(controls))

    def _set_bots(self, count: str) -> None:
        self._plan = replace(self._plan, bots=int(count))

    def _set_level(self, level: str) -> None:
        self._plan = replace(self._plan, level=level)

    def _configure(self, setup: Setup) -> None:
        setup.rules()
        self._plan = replace(self._plan, setup=setup)

    def _deal(self) -> None:
        prefs, bots = self._shell.prefs, forms.bot_counts(self._plan)[0]
        self._shell.remember(games=prefs.games + 1)
        self._sit(replace(self._plan, name=prefs.name or _("Player"), bots=bots, lead=prefs.games))
