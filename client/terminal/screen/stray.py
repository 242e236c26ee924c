"""Tells chat that was typed without Tab from keys that were meant for the table."""

from collections.abc import Callable, Mapping

from client.core.updates import Remark
from client.i18n import _
from client.present.presenter import Verb
from client.terminal.screen.app import Job
from client.terminal.screen.board import Board
from client.terminal.screen.guard import BURST
from client.terminal.screen.keys import Key
from client.terminal.screen.picker import Picker
from models.card import read_card

SLOW_TYPING = 1.5
"""Seconds between two letters of one sentence, at most."""
HOLD = 0.3
"""Seconds for which a key that makes a move waits, in case it is the start of a word."""


class HeldKey:
    """Keeps the `c` of `come on` from calling. The player sees their own call at once even so."""

    def __init__(self, picker: Picker, board: Board, later: Callable[[float, Job], None]) -> None:
        self._picker, self._board, self._later = picker, board, later
        self._key: Key | None = None

    def press(self, key: Key) -> None:
        """Give the picker a key, now or in a moment."""
        held, picker = self._key, self._picker
        if held and key.text.isalpha() and key.name != held.name and key.time < held.time + HOLD:
            self.drop()
            picker.type(held.text + key.text)
            picker.guard.spend(key)
            return
        self.release()
        verb = picker.answered_by(key, patience=2 * HOLD)
        if not (verb and key.text.isalpha() and picker.guard.admits(key)):
            picker.press(key)
            return
        self._key = key
        self._later(HOLD, lambda: self.release() if self._key is key else None)
        if verb.shout and (seat := self._board.look.seat) is not None:
            self._board.remarks[seat] = Remark("", _(verb.shout), shout=True)

    def release(self) -> None:
        key, self._key = self._key, None
        if key:
            self._picker.press(key)

    def drop(self) -> None:
        if self._key and self._board.look.seat is not None:
            self._board.remarks.pop(self._board.look.seat, None)
        self._key = None


class StrayLetters:
    def __init__(self, verbs: Mapping[str, Verb]) -> None:
        self._verbs = verbs
        self._keys: list[Key] = []

    def forget(self) -> None:
        self._keys = []

    def sentence(self, key: Key) -> str:
        """Take a key. Once the latest ones can only be chat, give back what they spell."""
        patience = BURST if self._spell_a_verb() else SLOW_TYPING
        if self._keys and key.time - self._keys[-1].time > patience:
            self.forget()
        if len(key.text) != 1 or not (self._keys or key.text.isalpha() or key.text == "/"):
            self.forget()
            return ""
        self._keys.append(key)
        text = "".join(each.text for each in self._keys)
        move = text.startswith("/") or self._spell_a_verb() or all(map(read_card, text.split()))
        if move or sum(map(str.isalpha, text)) < 2:
            return ""
        self.forget()
        return text

    def _spell_a_verb(self) -> bool:
        """Whether they are the start of a verb, or nothing but the keys of verbs."""
        names = [key.name for key in self._keys]
        word = "".join(key.text for key in self._keys).lower().partition(" ")[0]
        keys = {verb.key for verb in self._verbs.values()} | {"space"}
        return keys.issuperset(names) or any(verb.startswith(word) for verb in self._verbs)
