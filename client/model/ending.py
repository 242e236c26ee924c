"""How a game ended, and how the evening stands."""

from client.core.updates import Lobby, Member, Over, Standing
from client.i18n import _, again
from client.model.screen import Columns, Ending
from client.model.wording import STATUSES
from client.present.look import Look
from models.player import name_key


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
    standings = {name_key(each.name): each for each in over.standings}
    seated = [standings.get(name_key(name), Standing(name)) for name in look.names]
    columns: dict[str, list[int]] = {}
    if over.outcome and over.outcome.scores:
        columns[_("Score")] = [*over.outcome.scores]
    if standings:
        columns[_("Games won")] = [each.wins for each in seated]
    if any(each.abandoned for each in seated):
        columns[_("Abandoned")] = [each.abandoned for each in seated]
    rows = [[*map(str, row)] for row in zip(look.names, *columns.values(), strict=True)]
    return Columns(["", *columns], rows) if columns else None
