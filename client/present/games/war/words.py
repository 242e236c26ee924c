"""War in sentences."""

from collections.abc import Sequence

from client.i18n import _, ngettext
from client.present.look import Look
from engine.game import Event, Outcome
from engine.games.war import Dealt, Flipped, Out, Staked, Tied, WarView, Won


def question(view: WarView, verbs: Sequence[str], look: Look) -> str:
    return _("Flip your top card.")


def tell(event: Event, look: Look) -> str | None:
    match event:
        case Dealt():
            return _("The cards are dealt.")
        case Flipped(faces):
            shown = zip(look.names, faces, strict=True)
            return ", ".join(f"{name} {look.card(face)}" for name, face in shown if face) + "."
        case Tied(seats, rank, wars):
            line = _("{names} tie on {rank}.").format(names=look.players(seats), rank=rank)
            return f"{line} {war_cry(wars)}"
        case Staked(counts):
            line = ngettext(
                "{count} card goes face down.", "{count} cards go face down.", sum(counts)
            )
            return line.format(count=sum(counts))
        case Won(by_seat=by_seat):
            line = victory(event, look.names[event.seat])
            return f"{_('No cards are left to break the tie.')} {line}" if by_seat else line
        case Out(seat):
            return _("{name} has no cards left, and is out.").format(name=look.names[seat])
    return None


def verdict(outcome: Outcome, view: WarView, look: Look) -> str:
    if outcome.is_draw(len(look.names)):
        return _("Everyone is level: a draw.")
    if outcome.reason == "limit":
        line = _("The battle limit is reached. Winning with the most cards: {names}.")
        return line.format(names=look.players(outcome.winners))
    return _("{name} holds every card, and wins!").format(name=look.players(outcome.winners))


def war_cry(wars: int) -> str:
    cries = {1: _("WAR!"), 2: _("DOUBLE WAR!"), 3: _("TRIPLE WAR!")}
    return cries.get(wars) or _("WAR NUMBER {number}!").format(number=wars)


def victory(won: Won, name: str) -> str:
    if won.wars:
        line = ngettext(
            "{name} wins the war: {count} card!", "{name} wins the war: {count} cards!", won.count
        )
    else:
        line = ngettext("{name} takes {count} card.", "{name} takes {count} cards.", won.count)
    return line.format(name=name, count=won.count)
