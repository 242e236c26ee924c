"""`replay`: check game records, and show them."""

from collections.abc import Sequence
from pathlib import Path

from client.core.recording import BadRecord, Recording, check, hand_lines, recording_of, told
from client.core.settings import Settings
from client.errors import Failure
from client.files import archive
from client.i18n import _
from client.model import wording
from client.present.look import Look
from client.present.presenter import find_presenter
from client.present.sentences import table_lines
from client.terminal import stdio
from client.terminal.lines.json_lines import emit
from client.terminal.story import draw_story
from client.terminal.text import styled
from models.card import HIDDEN


def as_json(paths: Sequence[Path]) -> None:
    errors = []
    for path in paths:
        emit(line := _verdict(path))
        if "error" in line:
            errors.append(line["error"])
    if errors:
        count = _("Records with an error: {count}.").format(count=len(errors))
        raise Failure(f"{count} {errors[0]}")


def _verdict(path: Path) -> dict[str, object]:
    try:
        engine = check(archive.load_record(path)).engine
    except BadRecord as bad:
        return {"error": bad.reason} | ({} if bad.move is None else {"move": bad.move})
    except Failure as failure:
        return {"error": str(failure)}
    state, outcome = engine.state, engine.outcome
    seats = range(len(engine.players))
    return {
        "finished": outcome is not None,
        "hands": [[slot.known_face or HIDDEN for slot in state.held(seat)] for seat in seats],
        "winners": outcome.winners if outcome else [],
        "scores": outcome.scores if outcome else state.standing(),
    }


def as_text(paths: Sequence[Path], settings: Settings) -> None:
    """Print each game whole, or step through it at a terminal. A bad file stops no other."""
    failures = []
    for path in paths:
        try:
            shown = _Reader(recording_of(archive.load_record(path)), settings)
        except Failure as failure:
            failures.append(
                f"{path}: {failure}" if isinstance(failure, BadRecord) else str(failure)
            )
            continue
        if stdio.is_interactive() and len(paths) == 1:
            shown.step_through()
        else:
            shown.print_whole()
    if failures:
        raise Failure(" ".join(failures))


class _Reader:
    def __init__(self, played: Recording, settings: Settings) -> None:
        self._recording = played
        self._presenter = find_presenter(played.begun.setup.game)
        self._console = stdio.console()
        self._look = Look(
            [player.name for player in played.begun.players],
            played.begun.seat,
            ascii=settings.ascii,
            four_colour=settings.four_colour,
            suits=self._presenter.suits,
        )
        self._say(f"{wording.setup_line(played.begun.setup)}: {', '.join(self._look.names)}")

    def print_whole(self) -> None:
        """Under each line of the log come the hands that have changed. The result is last."""
        before: list[str] = []
        *log, (_index, result) = told(self._recording, self._look).items()
        for index, line in log:
            self._say(line)
            hands = self._hands(index)
            for hand in hands:
                if hand not in before:
                    self._say(f"  {hand}")
            before = hands
        self._story()
        self._say(result)

    def step_through(self) -> None:
        steps, at = [*told(self._recording, self._look).items()], 0
        usage = _("Enter goes on. Or type back, a number, end or quit.")
        self._say(usage)
        while True:
            index, line = steps[at]
            for row in table_lines(self._presenter, self._recording.scenes[index].view, self._look):
                self._say(row)
            for hand in self._hands(index):
                self._say(f"  {hand}")
            self._say(f"{at + 1}/{len(steps)}  {line}")
            if at == len(steps) - 1:
                self._story()
            print("> ", end="", flush=True)
            word = "quit" if (typed := stdio.read_line()) is None else typed.lower()
            if word in ("q", "quit") or (not word and at == len(steps) - 1):
                return
            moves = {"": at + 1, "n": at + 1, "b": at - 1, "back": at - 1, "end": len(steps)}
            if word in moves or word.isdecimal():
                at = max(0, min(len(steps) - 1, moves[word] if word in moves else int(word) - 1))
            else:
                self._say(usage)

    def _hands(self, index: int) -> list[str]:
        hands = self._recording.hands
        return hand_lines(hands[index], self._look) if hands else []

    def _story(self) -> None:
        if story := self._recording.story:
            for line in draw_story(story, self._look, self._console.width):
                self._console.print(line, soft_wrap=True)

    def _say(self, line: str) -> None:
        self._console.print(styled(line, self._look), soft_wrap=True)
