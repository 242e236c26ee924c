"""From picked slots to moves. Long hands have too many moves to list, so these are built."""

from collections.abc import Iterator, Sequence

from client.present.look import Look
from engine.games.pedrosky.moves import Bunch, Burn, Call, Peek, Single, Spy, Trade, runs
from engine.games.pedrosky.state import PedroskyView
from engine.moves import Move


def offers(
    view: PedroskyView, slots: tuple[int, ...], moves: Sequence[Move], look: Look
) -> list[Move]:
    """What can be done with exactly these slots, of the kinds that `moves` has.

    Too few slots for a peek bring up the peeks that include them.
    """
    if 0 < len(slots) < view.peeks and not view.turn:
        return [move for move in moves if isinstance(move, Peek) and {*slots} < {*move.slots}]
    kinds = list(dict.fromkeys(map(type, moves)))
    offered = [move for kind in kinds for move in _of_kind(kind, slots, view, look)]
    # A lone choice is played at once, and a stray Enter must not end the round.
    return [] if offered == [Call()] and len(kinds) > 1 else offered


def objects(move: Move, look: Look) -> list[str]:
    """What follows the verb in a menu, with players by name."""
    match move:
        case Spy(other, other_slot):
            return [look.names[other], str(other_slot)]
        case Trade(slot, other, other_slot):
            return [str(slot), look.glyph("⇄", "<>"), look.names[other], str(other_slot)]
        case Peek(slots):
            return [",".join(runs(slots))]
        case Bunch(slots):
            return runs(slots)
    return [str(word) for word in move.words()]


def _of_kind(
    kind: type[Move], slots: tuple[int, ...], view: PedroskyView, look: Look
) -> Iterator[Move]:
    rivals = [(s, slot) for s in view.playing if s != look.seat for slot in view.slots[s]]
    if issubclass(kind, Peek):
        yield from [kind(slots)] if len(slots) == view.peeks else ()
    elif issubclass(kind, Burn):
        yield from [kind(slots)] if 0 < len(slots) < len(view.hand) + bool(view.table) else ()
    elif issubclass(kind, Single):
        yield from [kind(*slots)] if len(slots) == 1 else ()
    elif issubclass(kind, Trade):
        yield from (kind(slots[0], *place) for place in rivals if len(slots) == 1)
    elif issubclass(kind, Spy):
        yield from (kind(*place) for place in rivals if not slots)
    elif not slots:
        yield kind()
