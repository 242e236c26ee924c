"""From taps to a move: the cards that are picked, and a button for each thing to do with them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from client.core.actions import Answer
from client.core.updates import Ask
from client.i18n import _
from client.present.look import Look
from client.present.presenter import Choice, Presenter
from client.present.sorting import in_order
from client.present.zones import Held
from client.web.worker.screen import Button, Controls, HeldCard, Sheet, Weight
from client.web.worker.shell import Shell
from engine.game import View
from engine.moves import Move, Pass

MOST_IN_A_ROW = 3
"""A verb that leaves more choices than this opens a list of them."""


class Mover:
    def __init__(
        self, shell: Shell, presenter: Presenter[Any], look: Look, send: Callable[[Answer], object]
    ) -> None:
        self._shell, self._presenter, self._look, self._send = shell, presenter, look, send
        self.ask: Ask | None = None
        self.hand: list[Held] = []
        self._picks: list[str] = []
        """The keys of the picked cards, in the order that they were picked."""
        self._picks_sent = False
        self._suggested: Move | None = None
        self._view = View()
        self._early = ""
        """A verb that was tapped during a race, such as the next flip. It waits for the end."""
        self._own_sheet: object = None

    def open(self, ask: Ask, view: View) -> None:
        self.ask, self._view, self._picks_sent = ask, view, False
        early, self._early = self._early, ""
        if early in ask.verbs:
            self._shell.bridge.later(0, partial(self._answer, ask, early))

    def close(self) -> None:
        self.ask = self._suggested = None
        if self._picks_sent:
            self._picks, self._picks_sent = [], False
        if self._shell.sheet is self._own_sheet:
            self._shell.close()

    def hold(self, hand: list[Held]) -> None:
        self.hand = hand
        cards = self._cards()
        self._picks = [key for key in self._picks if key in cards]

    def suggest(self, move: Move) -> None:
        """Pick its cards, and make its button the one that stands out."""
        self._picks, self._suggested = [], move
        for word in self._presenter.pointed_at(move):
            keys = (key for key, held in self._cards().items() if held.word == word)
            self._picks += [key for key in keys if key not in self._picks][:1]

    def draw_hand(self, controls: Controls) -> list[HeldCard]:
        moves = self.ask.moves if self.ask else ()
        playable = {word for move in moves for word in self._presenter.words(move)}
        cards = []
        for key, held in self._cards().items():
            id = controls.on(f"card {key}", partial(self._toggle, key))
            card = HeldCard(id, key, held.card, held.label, "plain")
            if not held.word:
                card.state = "gap"
            elif key in self._picks:
                card.state = "picked"
            elif playable and held.word not in playable:
                card.state = "dim"
            elif held.apt and self.ask:
                card.state = "apt"
            cards.append(card)
        return cards

    def draw_buttons(self, controls: Controls) -> list[Button]:
        if self._presenter.brisk:
            return self._brisk_buttons(controls)
        ask = self.ask
        buttons = (
            [b for verb in ask.verbs for b in self._buttons(verb, ask, controls)] if ask else []
        )
        return sorted(buttons, key=lambda button: button.weight == "shout")

    def _cards(self) -> dict[str, Held]:
        """With two decks a hand can hold the same card twice."""
        hand = in_order(self.hand, self._shell.prefs.sort)
        words = [held.word for held in hand]
        return {f"{held.word}.{words[:at].count(held.word)}": held for at, held in enumerate(hand)}

    @property
    def _picked(self) -> list[Held]:
        return [*map(self._cards().__getitem__, self._picks)]

    def _toggle(self, key: str, _value: str) -> None:
        """Where a move is one card, picking a second is a change of mind."""
        if key in self._picks:
            self._picks.remove(key)
            return
        self._picks.append(key)
        moves = self.ask.moves if self.ask else ()
        if len(self._picks) == 2 and all(len(self._presenter.words(move)) < 2 for move in moves):
            picked = self._picked
            if self._choices(picked[1:], moves) and not self._choices(picked, moves):
                self._picks = [key]

    def _choices(self, picked: Sequence[Held], moves: Sequence[Move]) -> list[Choice]:
        return self._presenter.choices(self._view, picked, moves, self._look) if moves else []

    def _buttons(self, verb: str, ask: Ask, controls: Controls) -> list[Button]:
        meaning, moves = self._presenter.verbs[verb], [m for m in ask.moves if m.verb == verb]
        with_cards = self._choices(self._picked, moves) if self._picks else []
        without = self._choices([], moves)
        choices, uses_picks = with_cards or without, bool(with_cards) and with_cards != without
        weight: Weight = "main" if uses_picks or len(ask.verbs) == 1 else "plain"
        if self._suggested:
            weight = "main" if verb == self._suggested.verb else "plain"

        def button(label: str, job: Callable[[], object], weight: Weight, id: str = "") -> Button:
            return controls.button(label, job, weight, id=f"{ask.id} {verb}{id}", key=meaning.key)

        def answer(choice: Choice) -> Callable[[], None]:
            return partial(self._answer, ask, choice.move, picks=uses_picks)

        if not choices:
            return [button(_(meaning.label), partial(self._try, verb, ask), "idle")]
        if meaning.shout:
            return [button(_(meaning.shout), answer(choices[0]), "shout")]
        if meaning.confirm:
            jobs = {_(meaning.label): answer(choices[0]), _("Play on"): lambda: None}
            return [
                button(_(meaning.label), partial(self._offer, _(meaning.confirm), jobs), weight)
            ]
        if len(choices) == 1:
            return [button(choices[0].label, answer(choices[0]), weight)]
        best = next((each.label for each in choices if each.move == str(self._suggested)), "")
        if len(choices) <= MOST_IN_A_ROW and len(ask.verbs) == 1:
            return [
                button(
                    each.label,
                    answer(each),
                    weight if best in ("", each.label) else "plain",
                    f" {each.move}",
                )
                for each in choices
            ]
        question = self._presenter.question(self._view, ask.verbs, self._look)
        jobs = {each.label: answer(each) for each in choices}
        return [
            button(f"{_(meaning.label)}...", partial(self._offer, question, jobs, best), weight)
        ]

    def _brisk_buttons(self, controls: Controls) -> list[Button]:
        """They never move or vanish, since they are hit without looking. Silence is the pass."""

        def button(verb: str, weight: Weight) -> Button:
            meaning, id = self._presenter.verbs[verb], controls.on(verb, partial(self._hit, verb))
            return Button(id, _(meaning.label).capitalize(), weight, meaning.key)

        steady, *raced = (verb for verb in self._presenter.verbs if verb != Pass.verb)
        if isinstance(self._suggested, Pass):  # A lesson waits for it to be said.
            steady = Pass.verb
        due = self.ask and steady in self.ask.verbs
        return [
            button(steady, "main" if due else "idle"),
            *(button(verb, "shout") for verb in raced),
        ]

    def _hit(self, verb: str, ms: str) -> None:
        if self.ask and verb in self.ask.verbs:
            self._early = ""
            self._send(Answer(self.ask.id, verb, int(ms) if self.ask.race and ms else None))
        elif self.ask and self.ask.race:
            self._early = verb

    def _offer(self, question: str, jobs: dict[str, Callable[[], None]], best: str = "") -> None:
        shell = self._shell

        def sheet(controls: Controls) -> Sheet:
            buttons = [
                controls.button(
                    label,
                    shell.closing(job),
                    "main" if label == best else "plain",
                    id=f"choice {label}",
                )
                for label, job in jobs.items()
            ]
            return Sheet(question, buttons=buttons, close=shell.closer(controls))

        self._own_sheet = sheet
        shell.open(sheet)

    def _try(self, verb: str, ask: Ask) -> None:
        if self._picks:  # The rules will say what is wrong with them.
            self._answer(ask, " ".join((verb, *(held.word for held in self._picked))), picks=True)
        else:
            self._shell.say(_("First tap the cards that you want to use."))

    def _answer(self, ask: Ask, text: str, *, picks: bool = False) -> None:
        self._picks_sent = picks
        self._send(Answer(ask.id, text))
