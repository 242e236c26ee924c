"""Weighing the cards to play, by playing each of them out on guesses at the other hands."""

from collections.abc import Iterable, Sequence

from engine.bots.mighty.worlds import PUT_AWAY, Layout, World, friend_in
from engine.games.mighty import laws
from engine.games.mighty.laws import JOKER_CALL, MIGHTY, PLAYERS, POINT_CARDS, Trick
from engine.games.mighty.moves import Play
from engine.games.mighty.state import MightyView
from models.card import JOKER, Card
from models.player import Seat


class Prospect:
    """What has come of one play so far."""

    def __init__(self, play: Play, view: MightyView, seat: Seat, unplayed: Sequence[Card]) -> None:
        self.play, self._view, self._seat, self._unplayed = play, view, seat, unplayed
        self._total = self._tries = 0

    @property
    def gain(self) -> float:
        return self._total / self._tries

    def try_on(self, layout: Layout) -> None:
        view = self._view
        declarer, friend, points = view.declarer, view.friend, list(view.points)
        assert declarer is not None and view.call and view.trick and view.contract
        points[declarer] += laws.points_in(layout[PUT_AWAY])
        if friend is None:
            friend = friend_in(layout, view.call, declarer)
        world = World(layout[:PLAYERS], view.trick, declarer, friend, points, self._unplayed)
        won, friend = world.play_out(self.play)
        unit = laws.unit(view.contract, won, view.minimum, view.call == "none")
        self._total += laws.shares(declarer, friend)[self._seat] * unit
        self._tries += 1


def unlike_plays(
    plays: Iterable[Play], view: MightyView, trick: Trick, unplayed: Sequence[Card]
) -> list[Play]:
    """The first of each set of plays that must come to the same, such as a 7 and the 8 above it."""
    special = JOKER, MIGHTY[trick.trump], JOKER_CALL[trick.trump], view.call
    others = [face for face in unplayed if face not in view.hand]
    unlike: dict[object, Play] = {}
    for play in plays:
        face = play.cards[0]
        above = sum(other.suit == face.suit and other.rank > face.rank for other in others)
        kind = face.suit, above, face in POINT_CARDS
        unlike.setdefault(play if face in special else kind, play)
    return [*unlike.values()]
