"""From keys to the model's controls for a move.

A verb's key acts at once if the move needs nothing more, or the cards are picked. Otherwise it is
the first letter of a typed line, as any other letter is, and `/` starts a line whatever follows.
"""

from client.i18n import _
from client.model.screen import Button, HandCard, Input, TableBody
from client.terminal.screen.app import CardRoom
from client.terminal.screen.board import Board
from client.terminal.screen.chooser import Chooser
from client.terminal.screen.guard import Guard
from client.terminal.screen.keys import Key
from client.terminal.screen.paint import Cap
from engine.moves import LONGEST_MOVE
from models.card import read_card


class Picker:
    def __init__(self, app: CardRoom, board: Board) -> None:
        self._app, self._board = app, board
        self.guard = Guard()
        self.typed: str | None = None
        self.verb: Button | None = None
        """A verb whose key was pressed, and that waits for its cards."""
        self.chooser: Chooser | None = None
        self.browsing = False
        """The player has moved over the cards since the last question."""
        self.shown_at: float | None = None
        """When the latest event reached the terminal, which is when a race starts."""
        self._ask, self._open = (0, 0), False
        self._letter = ""
        """What was typed for the latest verb, which may turn out to begin a word."""
        self._line_sent = self._gathering = False

    @property
    def _table(self) -> TableBody:
        return self._board.table

    def follow(self, choice: Input | None, *, chat: bool) -> bool:
        """Come into step with a drawing and its open list of moves. True at a new question."""
        board, ask = self._board, self._table.prompt.ask
        asked = self._table.number, ask
        if self._open and asked != self._ask:
            self.browsing = False
            self.cancel_typing()
        if new := bool(ask) and asked != self._ask:
            self._ask, self._line_sent = asked, False
            self.cancel_typing()
            board.point_at(lambda card: card.state != "dim")
            if not (self.browsing or board.picked):
                board.point_at(lambda card: card.state == "apt")
        elif ask and not self._open and self._line_sent and chat:
            # The refused line may have been meant as chat, and the next must not press any keys.
            self.typed, self._line_sent = "", False
        elif self._gathering and board.pointed in board.picked and not choice:
            board.move(1)
        self._open, self._gathering = bool(ask), False
        self.chooser = (self.chooser or Chooser(choice, self._letter)) if choice else None
        return new

    def cancel_typing(self) -> None:
        self.typed = self.verb = None

    def cancel(self) -> bool:
        """Take back the latest step towards a move. False if there was none."""
        if self.typed is not None or self.verb:
            self.cancel_typing()
            return True
        id = "close" if self.chooser else "typing" if self._table.holding else "unpick"
        return self._app.use(id)

    # The line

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
        if self.chooser:
            self.chooser.typed = line
        elif line != self.line:
            self.typed = line.lstrip()[:LONGEST_MOVE] or None
            self.verb = self.verb if self.typed else None
            word = line.upper().rstrip().rpartition(" ")[2]
            self._board.point_at(lambda card: _names(word, card))

    # Keys

    def browse(self, *, toggle: bool = False) -> None:
        """Cards can be picked ahead of the question, since that answers nothing."""
        self.typed, self.browsing = None, True
        if toggle and self._board.pointed:
            self._app.use(self._board.pointed.id)

    def press(self, key: Key) -> None:
        table = self._table
        verb = next((each for each in table.verbs if each.key == key.name), None)
        verb = verb if self.typed is None or not key.text else None
        if table.holding and key.text and key.text != self._letter:
            self._app.use("typing")
            self.type(self._letter + key.text)
            self.guard.spend(key)
        elif verb and (verb.weight == "idle" or table.holding):
            self._use(verb, key)
        elif key.name == "space" and not verb and self.typed is None:
            self.browse(toggle=True)
        elif not table.prompt.ask or table.holding:
            self.guard.spend(key)
        elif self.typing or self.guard.admits(key, rapid=table.rapid or table.prompt.race):
            self._take(key, verb)

    def choose(self, at: int) -> None:
        assert self.chooser
        self._answer(self.chooser.submit, self.chooser.move(at))
        self.guard.spend(self._app.key)

    def _take(self, key: Key, verb: Button | None) -> None:
        pointed = self._board.pointed
        if key.name == "card" and pointed and pointed.state != "picked":
            self._app.use(pointed.id)
        if key.name in ("card", "enter"):
            self._enter()
        elif verb and verb.weight == "plain":
            self.verb, self.typed = verb, key.text.strip() or None
        elif verb:
            self._use(verb, key)
        elif self.typed is not None:
            self.type("" if key.name == "backspace" else self.typed + key.text)
        elif key.name == "/":
            self.typed, self.verb = "", None
        elif not self._table.rapid:  # There, a finger that slips must not block the keys.
            self.type(key.text)

    def _use(self, verb: Button, key: Key) -> None:
        ms = max(0, round((key.time - min(self.shown_at or self.guard.drawn_at, key.time)) * 1000))
        how = "typed" if key.text.isalpha() else ""
        self._answer(verb.id, f"{self._table.moment} {ms}" if self._table.rapid else how)
        self._letter = key.text.strip()
        if not self._table.rapid or verb.weight != "idle":
            self.guard.spend(key)

    def _enter(self) -> None:
        board, line, named = self._board, (self.typed or "").strip(), self._named_cards()
        if line.lower() == "undo" and any(each.id == "undo" for each in self._table.extras):
            self._answer("undo")
        elif named is None:
            self._answer(self._table.move, line)
            self._line_sent = True
        elif self.verb:
            for card in named or board.picked or filter(None, [board.pointed]):
                if card.state != "picked":
                    self._app.use(card.id)
            self._answer(self.verb.id)
        else:
            self._answer(self._table.go, board.pointed.id if board.pointed else "")
            self._gathering = True
        self.guard.spend(self._app.key)

    def _named_cards(self) -> list[HandCard] | None:
        """The cards typed after a verb's key, as in `s2` for `swap 2`. None for any other line."""
        words = (self.typed or "").upper().split()
        if not words:
            return []
        held = {card.held.word.upper(): card for card in self._table.hand}
        if not self.verb or words[0] in held:
            return None
        rest = " ".join(words)[1:].split()
        return [held[word] for word in rest] if all(word in held for word in rest) else None

    def _answer(self, id: str, value: str = "") -> None:
        self.cancel_typing()
        self._letter = ""
        self._app.use(id, value)

    def caps(self) -> list[Cap]:
        table, cancel = self._table, Cap("escape", _("cancel"))
        if not table.prompt.ask:
            return []
        if self.chooser:
            return [Cap("enter", _("go"), urgent=True), Cap("upright", _("choose")), cancel]
        if self.typed is not None and not self.verb:
            return [Cap("enter", _("go"), urgent=True), cancel]
        picking = [Cap("space", _("mark")), Cap("sideways", _("choose"))]
        picking = picking if table.prompt.wants_cards else []
        if self.verb:
            return [Cap("enter", self.verb.label, urgent=True), *picking, cancel]
        verbs = [verb for verb in table.verbs if verb.weight != "idle"]
        by_enter = "/".join(verb.label for verb in verbs if not verb.key)
        enter = [Cap("enter", by_enter, urgent=True)] if by_enter else []
        return [*enter, *(Cap(v.key, v.label, urgent=True) for v in verbs if v.key), *picking]


def _names(word: str, card: HandCard) -> bool:
    """Whether a typed word is the card, its rank or its slot."""
    face = card.held.card
    return word == card.held.word or bool(face and (word == face.index or read_card(word) == face))
