"""What the page offers with no invite: games against bots."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from client.core import forms, wording
from client.core.plans import Learning, Plan, Setup, Solo
from client.core.ports import Storage
from client.core.stored import SavedGame
from client.errors import Failure
from client.i18n import _
from client.present.presenter import find_presenter
from client.web.worker.screen import Controls, MenuBody, Sheet
from client.web.worker.sheets import setup_inputs
from client.web.worker.shell import Shell

MOST_RESUMES = 2


class PageMenu:
    def __init__(self, shell: Shell, storage: Storage, sit: Callable[[Plan], object]) -> None:
        self._shell, self._storage, self._sit = shell, storage, sit
        self._saved: list[SavedGame] = []
        self._plan = Solo("", Setup())

    def refresh(self) -> None:
        def found(games: list[SavedGame] | Failure) -> None:
            self._saved = [] if isinstance(games, Failure) else games[:MOST_RESUMES]
            self._shell.redraw()

        self._storage.unfinished_games().then(found)

    def draw(self, controls: Controls) -> MenuBody:
        games = [
            controls.button(title, partial(self._choose, name), about=_(find_presenter(name).blurb))
            for name, title in forms.game_titles().items()
        ]
        resumes = [
            controls.button(
                _("Resume"),
                partial(self._sit, each.plan()),
                id=each.id,
                about=wording.saved_line(each),
            )
            for each in self._saved
        ]
        footnote = _("To play with friends, open the link that your host's lobby shows.")
        return MenuBody(_("Play against bots"), resumes + games, footnote)

    @property
    def _name(self) -> str:
        return self._shell.prefs.name or _("Player")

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
        learn = partial(self._sit, Learning(self._name, plan.setup.game))
        buttons = [
            controls.button(_("Deal"), shell.closing(self._deal), "main"),
            controls.button(_("Learn it in two minutes"), shell.closing(learn)),
        ]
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
        self._sit(replace(self._plan, name=self._name, bots=bots, lead=prefs.games))
