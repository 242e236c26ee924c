"""The form for a game and its options, made from the game's own list of them."""

from collections.abc import Callable
from dataclasses import replace as changed
from functools import partial

from msgspec.structs import replace

from client.core import wording
from client.core.plans import LONGEST_TIMER, Setup, Solo
from client.files import archive
from client.i18n import N_, _
from client.present.presenter import find_presenter
from client.terminal.screen.app import Page
from client.terminal.screen.frames import FormPage
from client.terminal.screen.rows import Dial, FormRow, number_row
from engine.games import NAMES
from engine.options import Option

SWITCH_NAMES = {"on": N_("on"), "off": N_("off"), "auto": N_("auto")}
TIMER_STRIDE = 15

Change = Callable[[Setup], object]


def game_titles() -> dict[str, str]:
    return {name: _(find_presenter(name).title) for name in NAMES}


def level_names() -> dict[str, str]:
    return {level: _(name) for level, name in wording.LEVELS.items()}


def game_row(setup: Setup, change: Change) -> FormRow:
    def choose(name: str) -> None:
        change(replace(setup, game=name, options={}))

    blurb = _(find_presenter(setup.game).blurb)
    return Dial(_("Game"), setup.game, game_titles(), choose, help=blurb)


def option_rows(setup: Setup, change: Change) -> list[FormRow]:
    """The presets, if there is a choice of them, and then each option."""
    game, options = setup.rules()
    presenter, chosen = find_presenter(game.name), options.changed()
    presets = {
        _(each.title): game.options.read(each.options).changed()
        for each in presenter.presets.values()
    }

    def use_preset(title: str) -> None:
        change(replace(setup, options=presets[title]))

    def set_option(option: Option, value: object) -> None:
        values = {key: text for key, text in chosen.items() if key != option.key}
        values |= {option.key: str(value)} if str(value) != option.default else {}
        change(replace(setup, options=values))

    rows: list[FormRow] = []
    if len(presets) > 1:
        current = next((title for title in presets if presets[title] == chosen), _("custom"))
        about = _("A ready-made set of the options below.")
        titles = {title: title for title in presets}
        rows.append(Dial(_("Preset"), current, titles, use_preset, help=about))
    for key, option in game.options.listed().items():
        value, about = chosen.get(key, option.default), _(presenter.options[key].help)
        label, turn = _(presenter.options[key].label), partial(set_option, option)
        if option.choices:
            words = {**SWITCH_NAMES, **presenter.options[key].choices}
            names = {name: _(words.get(name, name)) for name in option.choices}
            rows.append(Dial(label, value, names, turn, help=about))
        else:
            rows.append(changed(number_row(label, int(value), option.span, turn), help=about))
    return rows


def bluff_rows(setup: Setup, change: Change) -> list[FormRow]:
    row = Dial(
        _("Show the bluffs"),
        "on" if setup.show_bluffs else "off",
        {"off": _("off"), "on": _("on")},
        lambda to: change(replace(setup, show_bluffs=to == "on")),
        help=_("When the game is over, each machine proves what it laid."),
    )
    return [row] if find_presenter(setup.game).bluffs else []


def timer_rows(setup: Setup, change: Change) -> list[FormRow]:
    def timer(label: str, key: str, about: str) -> FormRow:
        seconds = getattr(setup, key)

        def set_timer(value: int) -> None:
            change(replace(setup, **{key: value}))

        row = number_row(label, seconds, range(LONGEST_TIMER + 1), set_timer, TIMER_STRIDE)
        return changed(row, help=about, note=_("seconds") if seconds else _("(off)"))

    return [
        timer(_("Turn timer"), "turn_timer", _("When it runs out, the player's machine moves.")),
        timer(_("Call timer"), "call_timer", _("For questions that several answer at once.")),
    ]


class SoloForm(FormPage):
    def __init__(self, sit: Callable[[Solo], Page], plan: Solo) -> None:
        super().__init__()
        self._sit = sit
        self._plan = changed(plan, seed=None)

    def name_of_page(self) -> str:
        return _("Play against bots")

    def game(self) -> str:
        return self._plan.setup.game

    def _bots(self) -> tuple[int, range]:
        game, options = self._plan.setup.rules()
        seats = game.seats(options)
        wanted = game.usual_seats if self._plan.bots is None else self._plan.bots + 1
        return max(seats[0], min(seats[-1], wanted)) - 1, range(seats[0] - 1, seats[-1])

    def rows(self) -> list[FormRow]:
        plan = self._plan
        return [
            FormRow(_("Deal"), act=self._deal, help=_(find_presenter(self.game()).blurb)),
            FormRow(),
            game_row(plan.setup, self._configure),
            number_row(_("Bots"), *self._bots(), lambda count: self._change(bots=count)),
            Dial(_("Level"), plan.level, level_names(), lambda level: self._change(level=level)),
            *option_rows(plan.setup, self._configure),
        ]

    def _change(self, *, bots: int | None = None, level: str = "") -> None:
        plan = self._plan
        self._plan = changed(plan, level=level) if level else changed(plan, bots=bots)

    def _configure(self, setup: Setup) -> None:
        setup.rules()
        bots = self._plan.bots if setup.game == self._plan.setup.game else None
        self._plan = changed(self._plan, setup=setup, bots=bots)

    def _deal(self) -> None:
        plan = changed(self._plan, bots=self._bots()[0], lead=archive.next_lead())
        self.app.swap(self, self._sit(plan))
