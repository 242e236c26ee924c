"""How a game ended, and how the evening stands."""

from rich.text import Text

from client.core.updates import Lobby, Over
from client.i18n import _
from client.present.look import Look
from client.terminal.screen import paint
from client.terminal.text import GREEN, RED, Picture, styled
from models.player import name_key

WIDEST_COLUMN = 16


def result_panel(over: Over, last: Text, width: int, height: int, look: Look) -> Picture:
    """`last` is the line that says what can be done next."""
    won = over.outcome is not None and look.seat in over.outcome.winners
    title = _("You win!") if won else _("Game over") if over.outcome else _("The deal is void")
    colour = GREEN if over.outcome else RED
    verdict = paint.wrap(styled(paint.steady(over.text), look, "bold"), width - 4)
    scores = _scores(over, width - 4, look)
    spare = height - 3 - len(verdict) - len(scores)
    lines = [*verdict, *[Text()] * (spare > 1), *scores, *[Text()] * (spare > 0)]
    inside = paint.middle([*lines[: height - 3], last], width - 4, height - 2, look)
    heading = Text(f" {title} ", f"bold reverse {colour}")
    return paint.box(inside, width, height, look, title=heading, rim=colour, heavy=True)


def next_game_line(room: Lobby) -> str:
    """Who is in the next game, and who is ready for it."""
    names = (
        _("{name} (ready)").format(name=member.name) if member.ready else member.name
        for member in room.members
    )
    line = _("Next game: {names}.").format(names=", ".join(names))
    return f"{_('The host has gone.')} {line}" if room.may_take_over else line


def _scores(over: Over, width: int, look: Look) -> Picture:
    """A column for each seat."""
    standings = {name_key(each.name): each for each in over.standings}
    seated = [standings.get(name_key(name)) for name in look.names]
    rows = {"": list(look.names)}
    if over.outcome and over.outcome.scores:
        rows[_("Score")] = [str(score) for score in over.outcome.scores]
    if any(seated):
        rows[_("Games won")] = [str(each.wins if each else 0) for each in seated]
    if any(each and each.abandoned for each in seated):
        rows[_("Abandoned")] = [str(each.abandoned if each else 0) for each in seated]
    first = max(Text(label).cell_len for label in rows)
    column = min(WIDEST_COLUMN, (width - first) // len(look.names))
    winners = over.outcome.winners if over.outcome else ()
    lines = []
    for label, values in rows.items():
        cells = [
            paint.fit(
                Text(value, paint.GOOD if seat in winners else ""), column - 1, look, "centre"
            )
            for seat, value in enumerate(values)
        ]
        lines.append(Text(" ").join([paint.fit(Text(label, paint.MUTED), first, look), *cells]))
    return lines if len(lines) > 1 else []
