"""The form for a game and its options, made from the game's own list of them."""

from collections.abc import Callable, Iterable
from dataclasses import replace as changed

from client.core import forms
from client.core.forms import SetupField
from client.core.plans import Setup, Solo
from client.files import archive
from client.i18n import _
from client.present.presenter import find_presenter
from client.terminal.screen.app import Page
from client.terminal.screen.frames import FormPage
from client.terminal.screen.rows import Dial, FormRow, number_row


def rows_for(fields: Iterable[SetupField], change: Callable[[Setup], object]) -> list[FormRow]:
    def row_for(field: SetupField) -> FormRow:
        def put(value: object) -> None:
            change(field.set(str(value)))

        if field.choices:
            return Dial(field.label, field.value, field.choices, put, help=field.help)
        row = number_row(field.label, int(field.value), field.span, put, field.stride)
        return changed(row, help=field.help, note=field.unit)

    return [*map(row_for, fields)]


class SoloForm(FormPage):
    def __init__(self, sit: Callable[[Solo], Page], plan: Solo) -> None:
        super().__init__()
        self._sit = sit
        self._plan = changed(plan, seed=None)

    def name_of_page(self) -> str:
        return _("Play against bots")

    def game(self) -> str:
        return self._plan.setup.game

    def rows(self) -> list[FormRow]:
        plan = self._plan
        return [
            FormRow(_("Deal"), act=self._deal, help=_(find_presenter(self.game()).blurb)),
            FormRow(),
            *rows_for([forms.game_field(plan.setup)], self._configure),
            number_row(_("Bots"), *forms.bot_counts(plan), lambda count: self._change(bots=count)),
            Dial(
                _("Level"), plan.level, forms.level_names(), lambda level: self._change(level=level)
            ),
            *rows_for(forms.option_fields(plan.setup), self._configure),
        ]

    def _change(self, *, bots: int | None = None, level: str = "") -> None:
        plan = self._plan
        self._plan = changed(plan, level=level) if level else changed(plan, bots=bots)

    def _configure(self, setup: Setup) -> None:
        setup.rules()
        bots = self._plan.bots if setup.game == self._plan.setup.game else None
        self._plan = changed(self._plan, setup=setup, bots=bots)

    def _deal(self) -> None:
        plan = changed(self._plan, bots=forms.bot_counts(self._plan)[0], lead=archive.next_lead())
        self.app.swap(self, self._sit(plan))
