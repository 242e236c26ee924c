"""The lines round the table: its heading, the question with its clock, and the message below."""

from math import ceil
from time import monotonic

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from client.core import updates, wording
from client.core.updates import Missing
from client.i18n import _, ngettext
from client.present.look import Look
from client.terminal.screen import paint
from client.terminal.screen.board import Board
from client.terminal.screen.feed import Feed
from client.terminal.screen.paint import Cap
from client.terminal.screen.picker import Picker
from client.terminal.text import GOLD, MUTED, RED, Picture, cut, steady

HURRY = 5
"""Seconds left at which a countdown turns red."""
LONG_BAR, SHORT_BAR = 30, 8
BAR_STEP = 0.1
"""Seconds between two drawings of a running bar."""


class Captions:
    def __init__(self, board: Board, picker: Picker, feed: Feed) -> None:
        self._board, self._picker, self._feed, self._app = board, picker, feed, feed.app
        self.missing: Missing | None = None
        self.words: updates.TableWords | None = None
        self.coaching: updates.Coaching | None = None
        self.glimpse_ends: float | None = None
        self.joinable = False
        """Someone has called since the open question was asked."""
        self.warning = ""

    def heading(self, width: int) -> Text:
        begun, look = self._board.begun, self._board.look
        if missing := self.missing:
            line = ngettext("{names} has gone.", "{names} have gone.", len(missing.seats))
            gone, wait = Text(line.format(names=look.players(missing.seats))), ""
            if missing.deadline:
                seconds = self._seconds_to(missing.deadline)
                wait = " " + _("Waiting {seconds} s for a return.").format(seconds=seconds)
            words = cut(gone, width - len(wait), look).plain + wait
            return paint.banner(words, GOLD, width, look)
        where = [self._board.title, _("watching") * (begun.seat is None)]
        where += [] if self._app.narrow else [begun.room]
        where += [self.words.words] if self.words and width >= 100 else []
        return paint.heading(where, [Cap("?", _("help")), Cap("escape", _("leave"))], width, look)

    def question(self, *, quiet: bool) -> Picture:
        board, look, ask, scene = self._board, self._board.look, self._picker.ask, self._board.scene
        line = self._feed.spinner()
        if scene and scene.glimpse:
            line = Text.assemble(board.told(scene) or "", style="bold")
        elif ask and scene:
            if self.coaching:
                return _asking(steady(self.coaching.text), Text(), self._app.size.width, look, 4)
            question = board.presenter.question(scene.view, ask.verbs, look)
            unclocked = ask.bar or (board.presenter.brisk and ask.race)
            clock = self._clock(None if unclocked else ask.deadline)
            if ask.bar and (quiet or self._feed.message):  # The bar's own line is taken.
                clock = Text(" ") + self._bar(ask, SHORT_BAR)
            return _asking(question, clock, self._app.size.width, look)
        elif others := [seat for seat in (scene.awaited if scene else ()) if seat != look.seat]:
            line = line or Text(_("Waiting for {names}.").format(names=look.players(others)), MUTED)
        return paint.centred(line, self._app.size.width, look)

    def _clock(self, deadline: float | None) -> Text:
        if deadline is None:
            return Text()
        left = self._seconds_to(deadline)
        seconds = _("{seconds} s").format(seconds=left)
        return Text.assemble(" ", (seconds, f"bold reverse {RED}" if left <= HURRY else "bold"))

    def _bar(self, ask: updates.Ask, width: int) -> Text:
        """It turns red once someone has called, when it is the time left to join in."""
        assert ask.deadline
        self._app.redraw(within=BAR_STEP)
        cells = max(0, min(width, ceil(width * (ask.deadline - monotonic()) / ask.bar)))
        full, empty = self._board.look.glyph("━", "#"), self._board.look.glyph("·", ".")
        style = paint.BAD if self.joinable else paint.URGENT
        return Text.assemble((full * cells, style), (empty * (width - cells), MUTED))

    def _seconds_to(self, deadline: float) -> int:
        """This also has the screen drawn again when the number changes."""
        left = deadline - monotonic()
        if left > 0:
            self._app.redraw(within=left % 1)
        return max(0, ceil(left))

    def message(self, *, quiet: bool, over: bool) -> Text:
        """`quiet` leaves out what is always there, to make room for a line being typed."""
        picker, feed = self._picker, self._feed
        if feed.message:
            return feed.message
        if (coaching := self.coaching) and not coaching.move:
            return Text(coaching.text, paint.URGENT)
        if coaching and coaching.move and picker.ask:
            move = self._board.presenter.describe(coaching.move, self._board.look)
            return Text(wording.step_line(coaching, move), paint.GOOD)
        if quiet:
            return Text()
        if picker.ask and picker.ask.bar:
            label = _("Join in?") if self.joinable else _("Silence passes")
            label = set_cell_size(label, cell_len(_("Silence passes")))
            style = paint.BAD if self.joinable else MUTED
            return Text.assemble(self._bar(picker.ask, LONG_BAR), " ", (label, style))
        if picker.verb:
            label = _(self._board.presenter.verbs[picker.verb].label)
            line = _("{verb}: pick the cards, then press Enter.").format(verb=label)
            return Text(line[0].upper() + line[1:], "bold")
        if self._board.scene and self._board.scene.glimpse:
            remember = Text(_("Remember it, then press any key."), paint.URGENT)
            return remember + self._clock(self.glimpse_ends)
        onlookers = Text(steady(wording.onlookers_line(feed.onlookers)), MUTED)
        if over:
            return feed.spinner() or onlookers
        # A narrow window has the warning in its log and its help, and needs the lines for the log.
        return onlookers or Text("" if self._app.narrow else self.warning, paint.BAD)


def _asking(question: str, clock: Text, width: int, look: Look, most: int = 2) -> Picture:
    """The question as a gold block of up to `most` lines, with the clock beside it."""
    lines = paint.wrap(Text(question), width - clock.cell_len - 2)
    lines[most - 1 :] = [Text(" ").join(lines[most - 1 :])] * (len(lines) >= most)
    inner = min(width - clock.cell_len - 2, max(line.cell_len for line in lines))
    block = [paint.banner(cut(line, inner, look).plain, GOLD, inner + 2, look) for line in lines]
    beside = paint.block([clock], clock.cell_len, len(block), look)
    return paint.middle(paint.row(block, beside), width, len(block), look)
