"""Tells chat that was typed without Tab from keys that were meant for the table."""

from collections.abc import Mapping

from client.present.presenter import Verb
from client.terminal.screen.guard import BURST
from client.terminal.screen.keys import Key
from models.card import read_card

SLOW_TYPING = 1.5
"""Seconds between two letters of one sentence, at most."""


class StrayLetters:
    def __init__(self) -> None:
        self._keys: list[Key] = []

    def forget(self) -> None:
        self._keys = []

    def sentence(self, key: Key, verbs: Mapping[str, Verb]) -> str:
        """Take a key. Once the latest ones can only be chat, give back what they spell."""
        patience = BURST if self._spell_a_verb(verbs) else SLOW_TYPING
        if self._keys and key.time - self._keys[-1].time > patience:
            self.forget()
        if len(key.text) != 1 or not (self._keys or key.text.isalpha() or key.text == "/"):
            self.forget()
            return ""
        self._keys.append(key)
        text = "".join(each.text for each in self._keys)
        move = (
            text.startswith("/") or self._spell_a_verb(verbs) or all(map(read_card, text.split()))
        )
        if move or sum(map(str.isalpha, text)) < 2:
            return ""
        self.forget()
        return text

    def _spell_a_verb(self, verbs: Mapping[str, Verb]) -> bool:
        """Whether they are the start of a verb, or nothing but the keys of verbs."""
        names = [key.name for key in self._keys]
        word = "".join(key.text for key in self._keys).lower().partition(" ")[0]
        keys = {verb.key for verb in verbs.values()} | {"space"}
        return keys.issuperset(names) or any(verb.startswith(word) for verb in verbs)
