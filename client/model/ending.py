"""How a game ended, and how the evening stands."""

from collections.abc import Sequence

from client.core.standings import total_of
from client.core.updates import Lobby, Member, Over
from client.i18n import _, again
from client.model.screen import Columns, Ending
from client.model.standings import periods, wins_of_games
from client.model.wording import STATUSES
from client.present.look import Look


def draw_ending(over: Over, room: Lobby | None, look: Look) -> Ending:
    next_game = ""
    if room:
        names = ", ".join(map(_readiness, room.members))
        next_game = _("Next game: {names}.").format(names=names)
    if room and room.may_take_over:
        next_game = f"{_('The host has gone.')} {next_game}"
    rest = again(over.text), _scores(over, look), over.story(), next_game, over.digest
    if not over.outcome:
        return Ending("void", _("The deal is void"), *rest, over.record or "")
    if look.seat in over.outcome.credited(len(look.names)):
        return Ending("won", _("You win!"), *rest, over.record or "")
    return Ending("over", _("Game over"), *rest, over.record or "")


def _readiness(member: Member) -> str:
    if member.status != "here":
        return f"{member.name} ({_(STATUSES[member.status])})"
    return _("{name} (ready)").format(name=member.name) if member.ready else member.name


def _scores(over: Over, look: Look) -> Columns | None:
    """A row for each seat."""
    columns: dict[str, Sequence[object]] = {}
    if over.outcome and over.outcome.scores:
        columns[_("Score")] = over.outcome.scores
    tonight = [total_of(name, over.standings.tonight) for name in look.names]
    if over.standings.number:
        for heading, lines in periods(over.standings).items():
            columns[heading] = [wins_of_games(name, lines) for name in look.names]
    elif over.standings.tonight:
        columns[_("Games won")] = [each.wins for each in tonight]
    if any(each.abandoned for each in tonight):
        columns[_("Abandoned")] = [each.abandoned for each in tonight]
    rows = [[*map(str, row)] for row in zip(look.names, *columns.values(), strict=True)]
    corner = _("Wins/games") if over.standings.season and _("Score") not in columns else ""
    return Columns([corner, *columns], rows) if columns else None
