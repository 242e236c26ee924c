"""The nameplate of each seat."""

from rich.text import Text

from client.i18n import ngettext
from client.model.screen import SeatPlate
from client.present.look import Look
from client.terminal.table.blocks import Block, lines
from client.terminal.text import BLUE, GOLD, GREEN, MUTED, RED, box, cut, steady, styled, wrap


class Nameplate(SeatPlate, frozen=True):
    """A warning is shown however little room there is. A remark covers what lies by the seat."""

    def boxed(self, width: int, look: Look) -> Block:
        note, score = self.badge.note, self.badge.score
        inner, foot = width - (4 if width >= 16 else 2), ", ".join(filter(None, (note, score)))
        cards, number, asides = Text(self._cards), Text(str(self.badge.cards)), self._asides()
        ways = [*([cards, aside] for aside in asides), [cards], [number]]
        if self.warning:
            ways.insert(1, [number, *asides])
        if score and Text(foot).cell_len > width - 2:
            # The score moves inside, where it may have to do without its unit.
            whole, figure = Text(score, "bold"), Text(score.split()[0], "bold")
            foot, ways = note, [[cards, whole], [whole], [figure]]
        body = [_first_that_fits(ways, inner)]
        if self.warning not in body[0].plain:
            body += wrap(asides[0], inner)
        title, rim, heavy = self._title(look), self._colour or MUTED, self.awaited or self.won
        words = styled(foot, look, "bold")
        return lines(box(body, width, look, title=title, foot=words, rim=rim, heavy=heavy))

    def one_line(self, room: int, look: Look) -> Block:
        """For the seat at the near edge, when lines are scarce."""
        notes = (styled(note, look, "bold") for note in (self.badge.note, self.badge.score) if note)
        dot = Text(look.glyph(" · ", " - "), MUTED)
        facts = [*self._asides()[-1:], Text(self._cards), *notes]
        rest = Text().join(Text.assemble(dot, fact) for fact in facts)
        title = cut(self._title(look), max(8, room - rest.cell_len - 4), look)
        heavy = self.awaited or self.won
        ends = look.glyph("┫┣", "##") if heavy else look.glyph("┤├", "[]")
        inside = cut(Text.assemble(" ", title, rest, " "), room - 2, look)
        rim = self._colour or MUTED
        return lines([Text.assemble((ends[0], rim), inside, (ends[1], rim))])

    def bubble(self, look: Look, *, tall: bool) -> Block:
        colour = RED if self.shout else BLUE
        words = Text(self.remark.upper() if self.shout else self.remark, f"bold {colour}")
        if tall:
            return lines(box([words], words.cell_len + 6, look, rim=colour, heavy=self.shout))
        return lines([Text(f" {words.plain} ", f"bold reverse {colour}")])

    @property
    def _colour(self) -> str:
        return GREEN if self.won else GOLD if self.awaited else BLUE if self.mine else ""

    @property
    def _cards(self) -> str:
        count = self.badge.cards
        return ngettext("{count} card", "{count} cards", count).format(count=count)

    def _title(self, look: Look) -> Text:
        turn = look.glyph("▶ ", "> ") if self.awaited else ""
        sign = look.glyph("★ ", "* ") if self.won else turn
        out = self.badge.out and not self.won
        return Text(sign + steady(self.name), MUTED if out else f"bold {self._colour}")

    def _asides(self) -> list[Text]:
        if self.warning:
            return [Text(self.warning, f"bold {RED}")]
        return [Text(steady(words), BLUE if self.mine else MUTED) for words in self.about]


def _first_that_fits(ways: list[list[Text]], width: int) -> Text:
    """Each way is one text to be centred, or two for the ends of the line."""
    for way in ways:
        if (spare := width - sum(text.cell_len for text in way)) >= len(way) - 1:
            return Text(" " * spare).join(way)
    return ways[-1][0]
