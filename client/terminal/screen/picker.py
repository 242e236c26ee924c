"""From keys to a move.

A verb's key acts at once if the move needs nothing more, or the cards are marked. Otherwise it is
the first letter of a typed line, as any other letter is, and `/` starts a line whatever follows.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import inf
from time import monotonic

from client.core.actions import Action, Answer, Undo
from client.core.game import LATE_CALL
from client.core.updates import Ask
from client.errors import Failure
from client.i18n import _
from client.present.presenter import Choice, Verb
from client.present.zones import Held
from client.terminal.screen.app import Job
from client.terminal.screen.board import Board
from client.terminal.screen.chooser import Chooser
from client.terminal.screen.guard import Guard
from client.terminal.screen.keys import Key
from client.terminal.screen.paint import Cap, key_name
from engine.game import View
from engine.moves import LONGEST_MOVE, Move
from models.card import read_card

NEVER_BY_ENTER = ("call", "pass", "slap")


class Picker:
    def __init__(
        self, board: Board, send: Callable[[Action], None], confirm: Callable[[str, str, Job], None]
    ) -> None:
        """`confirm` is given a question, a label for its yes, and what to do on a yes."""
        self._presenter, self._hand, self._look = board.presenter, board.hand, board.look
        self._in_room = bool(board.begun.room)
        self._send, self._confirm = send, confirm
        self.guard = Guard()
        self.ask: Ask | None = None
        self.typed: str | None = None
        self.verb: str | None = None
        """A verb whose key was pressed, and that waits for its cards."""
        self.chooser: Chooser | None = None
        self.browsing = False
        """The player has moved over the cards since the last question."""
        self.shown_at: float | None = None
        """When the latest event reached the terminal, which is when a race starts."""
        self._view = View()
        self._last_id = 0
        self._ran_out_at = -inf
        """When a bar last closed a question that the player had not answered."""
        self._marks_sent = False
        self._line_sent = False
        self._early: tuple[str, Key] | None = None
        """A verb whose key was pressed during a race, such as the next flip, and that key."""

    def open(self, ask: Ask, view: View) -> None:
        if ask.id != self._last_id:
            self._last_id = ask.id
            self.guard.arm()
            self.cancel_typing()
            if not (self.browsing or self._hand.marks):
                self._hand.point_at([held.word for held in self._hand.cards if held.apt])
        elif self._line_sent and self._in_room:
            # The refused line may have been meant as chat, and the next must not press any keys.
            self.typed = ""
        self.ask, self._view, self._marks_sent, self._line_sent = ask, view, False, False
        words = {word for move in ask.moves for word in self._presenter.words(move)}
        self._hand.offer(words or None)
        early, self._early = self._early, None
        if early and early[0] in ask.verbs:
            self._answer(*early)

    def close(self) -> None:
        if self.ask and self.ask.bar:
            self._ran_out_at = monotonic()
        self.ask, self.browsing = None, False
        self.cancel_typing()
        self._hand.offer(None)
        if self._marks_sent:
            self._hand.mark(())

    def cancel_typing(self) -> None:
        self.typed = self.verb = self.chooser = None

    def cancel(self) -> bool:
        """Take back the latest step towards a move. False if there was none."""
        if self.typed is not None or self.verb or self.chooser:
            self.cancel_typing()
        elif self._hand.marks:
            self._hand.mark(())
        else:
            return False
        return True

    @property
    def wants_cards(self) -> bool:
        verbs = self._presenter.verbs
        keyless = self.ask and any(not verbs[verb].key for verb in self.ask.verbs)
        return bool(self._hand.pointed and (keyless or self._hand.playable))

    @property
    def typing(self) -> bool:
        """Whether there is a line to show. A verb's key alone does not make one yet."""
        if self.chooser or self.typed is None:
            return bool(self.chooser)
        return not self.verb or len(self.typed) > 1

    @property
    def line(self) -> str:
        return self.chooser.typed if self.chooser else self.typed or ""

    def edits(self, key: Key) -> bool:
        """Whether the key is for the line. After one letter, the arrows still move over cards."""
        editing = key.text or key.name in ("backspace", "delete") or key.name.startswith("ctrl+")
        moving = key.name in ("left", "right", "home", "end") and len(self.typed or "") > 1
        if self.typing and (editing or moving):
            self.guard.spend(key)  # If the question closes now, the rest of the word is no answer.
            return True
        return False

    def type(self, line: str) -> None:
        """The line has been edited."""
        if line == self.line:
            return
        if self.chooser:
            self.chooser.typed = line
            return
        self.typed = line.lstrip()[:LONGEST_MOVE] or None
        if not self.typed:
            self.verb = None
        else:
            word = self.typed.split()[-1].upper()
            self._hand.point_at([held.word for held in self._hand.cards if _names(word, held)])

    def press(self, key: Key) -> None:
        if self.chooser:
            if key.name == "item":
                self._answer(self.chooser.move(key.at), key)
        elif self._steer(key):
            pass
        elif self._is_late(key):
            self.guard.spend(key)
            raise Failure(_("Too late: that play has passed."))
        elif not self.ask:
            self.guard.spend(key)
        elif self.typing or self.guard.admits(key, brisk=self._presenter.brisk or self.ask.race):
            self._take(key, self.ask)

    def _is_late(self, key: Key) -> bool:
        shouts = (verb.key for verb in self._presenter.verbs.values() if verb.shout)
        return key.name in shouts and not self.typing and key.time < self._ran_out_at + LATE_CALL

    def answered_by(self, key: Key, patience: float) -> Verb | None:
        """The verb that this key alone would send, if the question can wait so many seconds."""
        ask = self.ask
        if not ask or ask.race or self._presenter.brisk or self.typed is not None or self.chooser:
            return None
        if ask.deadline and ask.deadline < monotonic() + patience:
            return None
        verb = self._keys(ask.verbs).get(key.name)
        if verb and len(self._choices([], _of(verb, ask))) == 1:
            return self._presenter.verbs[verb]
        return None

    @property
    def takes_words(self) -> bool:
        """Whether the question is one that a typed line may answer, rather than one key."""
        verbs = self.ask.verbs if self.ask else ()
        return bool(verbs) and not any(self._presenter.verbs[verb].shout for verb in verbs)

    def _steer(self, key: Key) -> bool:
        """Cards can be picked ahead of the question, since that answers nothing."""
        hand = self._hand
        spaces = self.typed is not None or "space" in self._keys(self._presenter.verbs)
        match key.name:
            case "left" | "right":
                hand.move(-1 if key.name == "left" else 1)
            case "home" | "end":
                hand.move_to(0 if key.name == "home" else len(hand.cards))
            case "down":
                hand.move_down()
            case "up":
                self._toggle()
            case "space" if not spaces:
                self._toggle()
            case "card" if not key.twice:
                hand.move_to(key.at)
                self._toggle()
            case _:
                return False
        self.typed, self.browsing = None, True
        return True

    def _toggle(self) -> None:
        """Where a move is one card, marking a second is a change of mind."""
        hand, moves = self._hand, self.ask.moves if self.ask else ()
        hand.toggle()
        if len(hand.marks) != 2 or any(len(self._presenter.words(move)) > 1 for move in moves):
            return
        if self._choices(hand.pointed, moves) and not self._choices(hand.marked, moves):
            hand.marks = [hand.cursor]

    def _take(self, key: Key, ask: Ask) -> None:
        verb = self._keys(ask.verbs).get(key.name)
        if key.name == "card":
            if self._hand.cursor not in self._hand.marks:
                self._hand.toggle()
            self._enter(key, ask)
        elif key.name == "enter":
            self._enter(key, ask)
        elif self.typed is not None and (key.text or not verb):
            self.type("" if key.name == "backspace" else self.typed + key.text)
        elif verb:
            self._use(verb, key, ask)
        elif ask.race and (later := self._keys(self._presenter.verbs).get(key.name)):
            self._early = later, key  # It waits for the race to end, and gives up nothing.
        elif key.name == "/":
            self.typed, self.verb = "", None
        elif not self._presenter.brisk:  # There, a finger that slips must not block the keys.
            self.type(key.text)

    def _use(self, verb: str, key: Key, ask: Ask) -> None:
        moves, marked = _of(verb, ask), self._hand.marked
        meaning = self._presenter.verbs[verb]
        if meaning.confirm:
            answer = partial(self._answer, verb, key, marks=False)
            self._confirm(_(meaning.confirm), _(meaning.label).capitalize(), answer)
        elif marked and (choices := self._choices(marked, moves)):
            self._choose(choices, key)
        elif choices := self._choices([], moves):
            self._choose(choices, key, marks=False)
        elif marked:
            self._answer(" ".join((verb, *(held.word for held in marked))), key)
        else:
            self.verb, self.typed = verb, key.text.strip() or None

    def _enter(self, key: Key, ask: Ask) -> None:
        if not self._in_room and (self.typed or "").strip().lower() == "undo":
            self.cancel_typing()
            self._send(Undo())
            return
        picked = self._typed_cards()
        if picked is None:
            self._answer(self.typed or "", key)
            self._line_sent = True
            return
        moves = _of(self.verb, ask) if self.verb else ask.moves
        moves = [move for move in moves if move.verb not in NEVER_BY_ENTER]
        if not picked and self._gather(moves):
            return
        picked = picked or self._hand.marked or self._hand.pointed
        if self.wants_cards and (choices := self._choices(picked, moves)):
            self._choose(choices, key)
        elif self._lone_verb(ask) and (choices := self._choices([], moves)):
            self._choose(choices, key, marks=False)
        elif self.wants_cards:  # The rules will say what is wrong with them.
            self._answer(" ".join((self.verb or "", *(held.word for held in picked))).strip(), key)
        elif not ask.race:
            keys = (
                f"{key_name(cap.key, self._look)} ({cap.label})" for cap in self._verb_caps(ask)
            )
            raise Failure(_("Press a key: {keys}.").format(keys=", ".join(keys)))

    def _gather(self, moves: Sequence[Move]) -> bool:
        """Where every move takes several cards, Enter marks one more. True while some are due."""
        hand = self._hand
        least = min((len(self._presenter.words(move)) for move in moves), default=0)
        if least < 2 or len(hand.marks) >= least:
            return False
        if hand.cursor not in hand.marks:
            hand.toggle()
        if len(hand.marks) == least:
            return False
        hand.move(1)
        return True

    def _typed_cards(self) -> list[Held] | None:
        """The cards typed after a verb's key, as in `s2` for `swap 2`. None for any other line."""
        words = (self.typed or "").upper().split()
        if not words:
            return []
        held = {each.word.upper(): each for each in self._hand.cards}
        if not self.verb or words[0] in held:
            return None
        rest = " ".join(words)[1:].split()
        return [held[word] for word in rest] if all(word in held for word in rest) else None

    def _lone_verb(self, ask: Ask) -> bool:
        return len(ask.verbs) == 1 and ask.verbs[0] not in NEVER_BY_ENTER

    def _choices(self, picked: Sequence[Held], moves: Sequence[Move]) -> list[Choice]:
        return self._presenter.choices(self._view, picked, moves, self._look) if moves else []

    def _choose(self, choices: Sequence[Choice], key: Key, *, marks: bool = True) -> None:
        if len(choices) == 1:
            self._answer(choices[0].move, key, marks=marks)
            return
        self.cancel_typing()
        self.chooser = Chooser(choices, key.text.strip())

    def _answer(self, text: str, key: Key, *, marks: bool = True) -> None:
        assert self.ask
        ask, self.ask, self._marks_sent = self.ask, None, marks
        self.cancel_typing()
        self._early = None
        self.guard.spend(key)
        start = self.shown_at or self.guard.drawn_at
        ms = max(0, round((key.time - start) * 1000)) if ask.race else None
        self._send(Answer(ask.id, text, ms))

    def _keys(self, verbs: Iterable[str]) -> dict[str, str]:
        keyed = {self._presenter.verbs[verb].key: verb for verb in verbs}
        return {key: verb for key, verb in keyed.items() if key}

    def _verb_caps(self, ask: Ask) -> list[Cap]:
        verbs = (self._presenter.verbs[verb] for verb in ask.verbs)
        return [Cap(verb.key, _(verb.label), urgent=True) for verb in verbs if verb.key]

    def caps(self) -> list[Cap]:
        cancel = Cap("escape", _("cancel"))
        if not self.ask:
            return []
        if self.chooser:
            return [Cap("enter", _("go"), urgent=True), Cap("upright", _("choose")), cancel]
        if self.typed is not None and not self.verb:
            return [Cap("enter", _("go"), urgent=True), cancel]
        picking = [Cap("space", _("mark")), Cap("sideways", _("choose"))] * self.wants_cards
        if self.verb:
            label = _(self._presenter.verbs[self.verb].label)
            return [Cap("enter", label, urgent=True), *picking, cancel]
        verbs = (self._presenter.verbs[verb] for verb in self.ask.verbs)
        by_enter = "/".join(_(verb.label) for verb in verbs if not verb.key)
        enter = [Cap("enter", by_enter, urgent=True)] * bool(by_enter)
        return [*enter, *self._verb_caps(self.ask), *picking]


def _names(word: str, held: Held) -> bool:
    """Whether a typed word is the card, its rank or its slot."""
    face = held.card
    return word == held.word or bool(face and (word == face.index or read_card(word) == face))


def _of(verb: str, ask: Ask) -> list[Move]:
    return [move for move in ask.moves if move.verb == verb]
