"""From presses to a move: the cards that are picked, and each thing that can be done with them."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from client.core.actions import Answer, TakeTime
from client.core.game import HOLD, LATE_CALL
from client.core.updates import Ask, Remark
from client.errors import Failure
from client.i18n import _
from client.model.choosing import choice_sheet
from client.model.controls import Controls
from client.model.device import Send
from client.model.screen import Button, HandCard, Sheet, Weight
from client.model.shell import Sheets, Shell
from client.model.tabletop import Tabletop
from client.present.presenter import Choice, ListPicker, NumberPicker
from client.present.sorting import in_order
from client.present.zones import Held
from engine.moves import Move, Pass

MOST_IN_A_ROW = 3
"""A verb that leaves more choices than this opens a list of them."""
NEVER_BY_GO = ("call", "pass", "slap")
"""These are too costly to make with the key that plays a card."""


class Reply(NamedTuple):
    text: str
    uses_picks: bool
    ms: int | None = None


class Picking:
    def __init__(self, shell: Shell, top: Tabletop, send: Send) -> None:
        self._shell, self._top, self._presenter, self._act = shell, top, top.presenter, send
        self.sheets = Sheets(shell)
        """They belong to the open question, and close with it."""
        self.ask: Ask | None = None
        """None once an answer is sent. If that is refused, the question comes back."""
        self.called = False
        """Someone has called since the question was asked."""
        self._asked = (0, -inf)
        self._picks: list[str] = []
        """The ids of the picked cards, in the order that they were picked."""
        self._suggested: Move | None = None
        self._sent: Reply | None = None
        self._held: Reply | None = None
        self._missed: tuple[tuple[str, ...], float] = (), -inf
        """The verbs of the last question whose bar ran out, and when it did."""
        self._early = ""
        """A verb that was pressed during a race, such as the next flip. It waits for the end."""

    def open(self, ask: Ask) -> None:
        if ask.id != self._asked[0]:
            self._asked, self.called = (ask.id, self._shell.now()), False
            self._shell.end_error()
        self.ask, self._sent = ask, None
        early, self._early = self._early, ""
        if early in ask.verbs:
            self._shell.later(0, lambda: self.answer(early) if self.ask is ask else None)

    def close(self) -> None:
        if self.ask and self.ask.bar:
            self._missed = self.ask.verbs, self._shell.now()
        if self._sent and self._sent.uses_picks:
            self._picks = []
        self.ask = self._suggested = self._sent = self._held = None
        self.sheets.clear()
        self._shell.end_error()

    def suggest(self, move: Move) -> None:
        """Pick its cards, and make its button the one that stands out."""
        self._top.lay()
        self._picks, self._suggested = [], move
        for word in self._presenter.pointed_at(move):
            ids = (id for id, held in self._cards().items() if held.word == word)
            self._picks += [id for id in ids if id not in self._picks][:1]

    def answer(self, text: str) -> None:
        """Send a move as it is typed. The session says what is wrong with it, if anything is."""
        self._send(Reply(text, uses_picks=True))

    # The cards

    @property
    def wants_cards(self) -> bool:
        """Whether the open question is answered by choosing from the hand."""
        moves, presenter = self.ask.moves if self.ask and self._top.hand else (), self._presenter
        return any(presenter.words(move) or not presenter.verbs[move.verb].key for move in moves)

    def draw_hand(self, controls: Controls) -> list[HandCard]:
        cards, moves = self._cards(), self.ask.moves if self.ask else ()
        self._picks = [id for id in self._picks if id in cards]
        playable = {word for move in moves for word in self._presenter.words(move)}
        if self._picks:
            controls.on("unpick", lambda _value: self._picks.clear())

        def draw(id: str, held: Held) -> HandCard:
            if not held.word:
                return HandCard(id, held, "gap")
            controls.on(id, lambda _value: self._toggle(id))
            if id in self._picks:
                return HandCard(id, held, "picked")
            if playable and held.word not in playable:
                return HandCard(id, held, "dim")
            return HandCard(id, held, "apt" if held.apt and self.ask else "plain")

        return [draw(id, held) for id, held in cards.items()]

    def _cards(self) -> dict[str, Held]:
        """With two decks a hand can hold the same card twice."""
        cards: dict[str, Held] = {}
        for held in in_order(self._top.hand, self._shell.settings.sort):
            id = f"card {held.word}"
            while id in cards:
                id += "'"
            cards[id] = held
        return cards

    @property
    def _picked(self) -> list[Held]:
        cards = self._cards()
        return [cards[id] for id in self._picks]

    def _toggle(self, id: str) -> None:
        """Where a move is one card, picking a second is a change of mind."""
        if id in self._picks:
            self._picks.remove(id)
            return
        self._picks.append(id)
        picked, moves = self._picked, self.ask.moves if self.ask else ()
        single = len(picked) == 2 and all(len(self._presenter.words(move)) < 2 for move in moves)
        if single and self._choices(picked[1:], moves) and not self._choices(picked, moves):
            self._picks = [id]

    # The moves

    def draw_controls(self, controls: Controls) -> tuple[str, str]:
        """The ids of `TableBody.go` and `TableBody.move`, which differ for each question."""
        controls.on("typing", lambda _value: setattr(self, "_held", None))
        if not (ask := self.ask):
            return "", ""
        go = controls.on(f"go {ask.id}", partial(self._go, ask))
        return go, controls.on(f"move {ask.id}", self.answer)

    def draw_verbs(self, controls: Controls) -> list[Button]:
        def too_late(_how: str) -> None:
            raise Failure(_("Too late: that play has passed."))

        ask, made = self.ask, []
        missed = self._missed[0] if self._shell.now() < self._missed[1] + LATE_CALL else ()
        for verb in dict.fromkeys([*(ask.verbs if ask else ()), *self._presenter.verbs]):
            meaning = self._presenter.verbs[verb]
            weight: Weight = "main" if ask and verb in ask.verbs else "idle"
            if self._presenter.rapid:
                id = controls.on(verb, partial(self._hit, verb))
            elif ask and verb in ask.verbs:
                id = controls.on(f"{verb} {ask.id}", partial(self._use, verb))
                weight = "main" if self._picks or self._offered(verb)[0] else "plain"
            elif verb in missed and meaning.shout:
                id = controls.on(f"late {verb}", too_late)
            else:
                continue
            made.append(Button(id, _(meaning.label), weight, meaning.key))
        return made

    def draw_buttons(self, controls: Controls) -> list[Button]:
        if self._presenter.rapid:
            return self._rapid_buttons()
        ask = self.ask
        made = [b for verb in ask.verbs for b in self._buttons(verb, ask, controls)] if ask else []
        return sorted(made, key=lambda button: button.weight == "shout")

    def _buttons(self, verb: str, ask: Ask, controls: Controls) -> list[Button]:
        meaning, (choices, uses_picks) = self._presenter.verbs[verb], self._offered(verb)
        weight: Weight = "main" if uses_picks or len(ask.verbs) == 1 else "plain"
        if self._suggested:
            weight = "main" if verb == self._suggested.verb else "plain"

        def button(label: str, weight: Weight, id: str = f"{verb} {ask.id}") -> Button:
            return Button(id, label[:1].upper() + label[1:], weight, meaning.key)

        if not choices:
            return [button(_(meaning.label), "idle")]
        if meaning.shout or meaning.confirm:
            return [button(_(meaning.shout or meaning.label), "shout" if meaning.shout else weight)]
        wide = bool(self._pickers(choices))
        if len(choices) == 1 and not wide:
            return [button(choices[0].label, weight)]
        if wide or len(choices) > MOST_IN_A_ROW or len(ask.verbs) > 1:
            return [button(f"{_(meaning.label)}...", weight)]
        best = [each for each in choices if each.move == str(self._suggested)] or choices
        return [
            button(
                each.label,
                weight if each in best else "plain",
                controls.on(f"{each.move} {ask.id}", partial(self._make, each.move, uses_picks)),
            )
            for each in choices
        ]

    def _rapid_buttons(self) -> list[Button]:
        """They never move or vanish, since they are hit without looking. Silence is the pass."""
        verbs = self._presenter.verbs
        steady, *raced = (verb for verb in verbs if verb != Pass.verb)
        if isinstance(self._suggested, Pass):  # A lesson waits for it to be said.
            steady = Pass.verb
        weights: dict[str, Weight] = dict.fromkeys(raced, "shout")
        weights = {steady: "main" if self.ask and steady in self.ask.verbs else "idle", **weights}
        return [
            Button(verb, _(verbs[verb].label).capitalize(), weight, verbs[verb].key)
            for verb, weight in weights.items()
        ]

    def _choices(self, picked: Sequence[Held], moves: Sequence[Move]) -> list[Choice]:
        scene, look = self._top.scene, self._top.look
        return self._presenter.choices(scene.view, picked, moves, look) if scene and moves else []

    def _offered(self, verb: str) -> tuple[list[Choice], bool]:
        """What the verb can do just now, and whether that is done with the picked cards."""
        moves = [move for move in (self.ask.moves if self.ask else ()) if move.verb == verb]
        with_cards = self._choices(self._picked, moves) if self._picks else []
        without = self._choices([], moves)
        return with_cards or without, bool(with_cards) and with_cards != without

    def _use(self, verb: str, how: str) -> None:
        meaning, (choices, uses_picks) = self._presenter.verbs[verb], self._offered(verb)
        if meaning.confirm:
            self.sheets.open(partial(self._confirmation, verb))
        elif choices:
            self._choose(choices, uses_picks, how)
        elif self._picks:  # The rules will say what is wrong with them.
            self._check_count((verb,))
            self._make(" ".join((verb, *(held.word for held in self._picked))), True, how)
        else:
            self._shell.say(_("First pick the cards that you want to use."), "aside")

    def _go(self, ask: Ask, pointed: str) -> None:
        """Where every move takes several cards, this picks one more until there are enough."""
        cards, moves = self._cards(), [m for m in ask.moves if m.verb not in NEVER_BY_GO]
        least = min((len(self._presenter.words(move)) for move in moves), default=0)
        if least > 1 and len(self._picks) < least and pointed in cards:
            self._picks += [] if pointed in self._picks else [pointed]
            if len(self._picks) < least:
                return
        picked = self._picked or ([cards[pointed]] if pointed in cards else [])
        by_cards = picked and self.wants_cards
        if by_cards and (choices := self._choices(picked, moves)):
            self._choose(choices, uses_picks=True)
        elif len(ask.verbs) == 1 and (choices := self._choices([], moves)):
            self._choose(choices, uses_picks=False)
        elif by_cards:  # The rules will say what is wrong with them.
            self._check_count([move.verb for move in moves])
            self.answer(" ".join(held.word for held in picked))
        elif not ask.race:
            labels = (_(self._presenter.verbs[verb].label) for verb in ask.verbs)
            raise Failure(_("Choose one: {moves}.").format(moves=", ".join(labels)))

    def _check_count(self, verbs: Sequence[str]) -> None:
        """The rules would read a second card as another part of the move, such as its target."""
        moves = [move for move in (self.ask.moves if self.ask else ()) if move.verb in verbs]
        if self._picks[1:] and all(len(self._presenter.words(move)) == 1 for move in moves):
            raise Failure(_("Pick just one card for that."))

    def _hit(self, verb: str, when: str) -> None:
        """A slap counts only for the card that was on the screen."""
        ask, (moment, _space, ms) = self.ask, when.partition(" ")
        if ask and ask.race and verb not in ask.verbs:
            self._early = verb
        elif ask and verb in ask.verbs and not ask.race:
            self._send(Reply(verb, False))
        elif ask and ask.race and moment == str(self._top.moment):
            self._send(Reply(verb, False, int(ms)))

    def _choose(self, choices: list[Choice], uses_picks: bool, how: str = "") -> None:
        if len(choices) == 1 and not self._pickers(choices):
            self._make(choices[0].move, uses_picks, how)
        else:
            self.sheets.open(partial(self._list, choices, uses_picks))

    def _pickers(self, choices: list[Choice]) -> Sequence[ListPicker | NumberPicker]:
        scene, verbs = self._top.scene, {each.move.split()[0] for each in choices}
        moves = [move for move in (self.ask.moves if self.ask else ()) if move.verb in verbs]
        if not scene or len(verbs) > 1:
            return ()
        return self._presenter.pickers(scene.view, self._picked, moves, self._top.look)

    def _list(self, choices: list[Choice], uses_picks: bool, controls: Controls) -> Sheet:
        ask, scene, pickers = self.ask, self._top.scene, self._pickers(choices)
        assert ask and scene
        question = self._presenter.question(scene.view, ask.verbs, self._top.look)
        make, best = partial(self._make, uses_picks=uses_picks), str(self._suggested or "")
        return choice_sheet(controls, ask.id, question, choices, pickers, best, make)

    def _confirmation(self, verb: str, controls: Controls) -> Sheet:
        meaning = self._presenter.verbs[verb]
        label, make = _(meaning.label).capitalize(), partial(self._make, verb, False)
        yes = controls.button(f"confirm {verb}", label, make, "main")
        no = controls.button("play on", _("Play on"), self.sheets.close)
        return Sheet("confirm", "question", _(meaning.confirm), buttons=[yes, no], sudden=True)

    # Sending

    @property
    def holding(self) -> bool:
        return self._held is not None

    @property
    def held_shout(self) -> Remark | None:
        """The player sees their own call at once, though it is not sent yet."""
        verb = self._held and self._presenter.verbs.get(self._held.text)
        return Remark("", _(verb.shout), shout=True) if verb and verb.shout else None

    def _make(self, text: str, uses_picks: bool, how: str = "") -> None:
        """A letter's move is held back where it could be chat. The same letter again sends it."""
        ask, now = self.ask, self._shell.now()
        assert ask
        reply = Reply(text, uses_picks, round((now - self._asked[1]) * 1000) if ask.race else None)
        if self._held and self._held.text == text:
            self._send(self._held)
        elif how != "typed" or not self._top.begun.room:
            self._send(reply)
        else:
            self._held = reply
            self._shell.later(HOLD, lambda: self._send(reply) if self._held is reply else None)
            if ask.bar and ask.deadline and ask.deadline < now + 2 * HOLD:
                self._act(TakeTime())

    def _send(self, reply: Reply) -> None:
        ask, self.ask = self.ask, None
        assert ask
        self._sent, self._held, self._early, self._top.mishap = reply, None, "", None
        self.sheets.clear()
        self._act(Answer(ask.id, reply.text, reply.ms))
