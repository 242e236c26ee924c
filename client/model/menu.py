"""The first screen, and the form for a game against bots."""

from collections.abc import Callable
from dataclasses import replace as changed
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from client.core.plans import Learning, Plan, Solo, good_name
from client.i18n import _
from client.model import forms, wording
from client.model.controls import Controls
from client.model.doors import Doors
from client.model.rooms import PastRooms
from client.model.saves import Saves
from client.model.screen import Button, Input, MenuBody, Screen, Sheet
from client.model.sheets import rules_sheet, settings_button
from client.model.shell import Sheets, Shell
from client.model.visit import Sequel
from engine.games import NAMES
from engine.record import Record

if TYPE_CHECKING:
    from client.core.review import Review


class Menu:
    def __init__(
        self,
        shell: Shell,
        sit: Callable[[Plan], object],
        replay: Callable[[Record], object],
        review: Callable[["Review"], object],
    ) -> None:
        self._shell, self._sit = shell, sit
        self._sheets = Sheets(shell)
        self._saves = Saves(shell, self._sheets, sit, replay, review)
        self._rooms = PastRooms(shell, self._sheets, sit)
        self.doors = Doors(shell, self._sheets, self._rooms, sit)
        self._newcomer = not shell.settings.name
        self._plan = Solo("", shell.settings.setup(NAMES[0]))

    def reopen(self, *, keep_form: bool) -> None:
        """Come back from a session. If that failed, the form which led to it is still there."""
        if not keep_form:
            self._sheets.clear()
        self._saves.refresh()
        self._rooms.refresh()

    def follow(self, sequel: Sequel) -> None:
        self.reopen(keep_form=False)
        like = sequel.like or Solo("", self._shell.settings.setup(sequel.game))
        self._plan = Solo(like.name, like.setup, like.bots, like.level)
        if sequel.kind == "deal":
            self._deal()
        else:
            self._set_up()

    def draw(self, controls: Controls) -> Screen:
        shell, setup, saves = self._shell, self._plan.setup, self._saves.rows(controls)
        on_page, games = shell.device.medium == "page", forms.games()
        game = forms.game_input(controls, setup, self._edit)
        deal = controls.on("deal", lambda _game: self._deal())
        about = _("A short set deal, with a sentence at each step.")
        learn = controls.on("learn", self._learn)
        rows: list[Input | Button] = [
            replace(game, label=_("Play against bots"), submit=deal),
            forms.preset_input(controls, setup, self._edit),
            *saves,
            replace(game, label=_("Learn a game"), about=about, submit=learn),
            controls.button(
                "set up",
                _("Set up a game"),
                self._set_up,
                about=_("Choose the bots, their level and the rules."),
            ),
        ]
        rows += [*self.doors.buttons(controls, setup.game), *self._rooms.removal(controls)]
        rows += self._saves.buttons(controls)
        if not on_page:
            rules = controls.pick("read rules", _("Rules"), games, self._read_rules)
            sheet = Sheet("games", "list", _("Rules"), inputs=[rules])
            rows.append(
                controls.button("rules", _("Rules"), partial(self._sheets.open, lambda _: sheet))
            )
        if self._newcomer and not on_page:
            about = _("What shall the others call you?")
            name = controls.name("name", _("Your name"), shell.settings.name, self._rename, about)
            rows.insert(0, replace(name, placeholder=shell.name))
        tools = [settings_button(shell, self._sheets, controls)]
        tools += [] if on_page else [controls.button("leave", _("Quit"), shell.device.quit)]
        footnote = _("To play with friends, open the link that your host's lobby shows.")
        footnote = footnote if on_page and not shell.device.host_link() else ""
        # People may be waiting in a room. Bots are not, so there a new deal still comes first.
        first, rooms = self._rooms.interrupted or "deal", self._rooms.buttons(controls)
        body = MenuBody(setup.game, _("Your rooms"), rooms, rows, footnote, first)
        return Screen("", tools, None, None, body, None, self._sheets.draw(controls))

    def _edit(self, edit: forms.Edit, text: str) -> None:
        """A game comes with the preset that was last chosen for it."""
        settings, before = self._shell.settings, self._plan.setup
        setup, bots = edit(before, text), self._plan.bots
        setup.rules()
        if edit is forms.EDITS["game"]:
            same = setup.game == before.game
            setup, bots = (before, bots) if same else (settings.setup(setup.game), None)
        elif preset := forms.preset_of(setup):
            self._shell.remember(presets={setup.game: preset})
        self._plan = changed(self._plan, setup=setup, bots=bots)

    def _rename(self, name: str) -> None:
        self._shell.remember(name=good_name(name))

    def _read_rules(self, game: str) -> None:
        self._sheets.open(lambda _controls: rules_sheet(game, self._shell.device.medium))

    def _learn(self, game: str) -> None:
        self._sit(Learning(self._shell.name, game or self._plan.setup.game))

    def _set_up(self) -> None:
        self._sheets.open(self._form)

    def _form(self, controls: Controls) -> Sheet:
        def set_bots(count: str) -> None:
            self._plan = changed(self._plan, bots=forms.read_number(count, allowed))

        def set_level(level: str) -> None:
            self._plan = changed(self._plan, level=level)

        plan, (bots, allowed) = self._plan, _bot_counts(self._plan)
        game = forms.game_input(controls, plan.setup, self._edit)
        inputs = [
            forms.numbered(Input(controls.on("bots", set_bots), _("Bots"), str(bots)), allowed),
            controls.choice("level", _("Level"), plan.level, wording.level_names(), set_level),
            *forms.option_inputs(controls, plan.setup, self._edit),
        ]
        buttons = [Button("deal", _("Deal"), "main"), Button("learn", _("Learn it in two minutes"))]
        if self._shell.device.medium == "page":  # The game was chosen by its tile.
            title = next(item.label for item in game.items if item.value == game.value)
            return Sheet("set up", "form", title, [game.about], [], inputs, buttons)
        title = _("Play against bots")
        return Sheet("set up", "form", title, [], [], [game, *inputs], buttons, game=game.value)

    def _deal(self) -> None:
        """Who starts goes round by one seat with each game that is finished."""
        plan, script = self._plan, self._shell.device.medium == "pipe"
        lead = None if script else len(self._saves.finished)
        name, bots = plan.name or self._shell.name, _bot_counts(plan)[0]
        self._sit(changed(plan, name=name, bots=bots, lead=lead))


def _bot_counts(plan: Solo) -> tuple[int, range]:
    """How many bots the plan comes to, and how many its game allows."""
    game, options = plan.setup.rules()
    seats = game.seats(options)
    wanted = game.usual_seats if plan.bots is None else plan.bots + 1
    return max(seats[0], min(seats[-1], wanted)) - 1, range(seats[0] - 1, seats[-1])
