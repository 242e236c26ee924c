"""The review of a record, from the seat of whoever played it."""

from collections.abc import Iterable, Iterator

from client.core.recording import check, who_played
from client.errors import Failure
from client.i18n import _
from client.present.look import Look
from client.present.presenter import find_presenter
from engine.record import Record
from engine.review import Judgement, judge
from models.player import Seat

COSTLIEST = 3


class SeatNeeded(Failure):
    """The record does not say who played, and nobody has."""


class Review:
    def __init__(self, record: Record, seat: Seat | None = None) -> None:
        """Raises BadRecord, SeatNeeded, or a Failure for a seat that the record cannot show."""
        engine = check(record).engine
        self.record, self.options, self.outcome = record, engine.options, engine.outcome
        self.names = [player.name for player in engine.players]
        self.game, self.presenter = engine.game.name, find_presenter(engine.game.name)
        self.seat = self._choose_seat(seat)

    def judgements(self) -> Iterator[Judgement | None]:
        """Each is worked out only when it is asked for. None is a pause in a long thought."""
        return judge(self.record, self.seat)

    def reason(self, judgement: Judgement, look: Look) -> str:
        """Why the advised move is the one to make, in a sentence."""
        return self.presenter.justify(judgement, self.options, look)

    def _choose_seat(self, asked: Seat | None) -> Seat:
        owner = who_played(self.record)
        if self.record.witness and owner is None:
            raise Failure(_("That game was only watched, so there is nothing to review."))
        if self.record.witness and asked not in (None, owner):
            raise Failure(_("A room's record can be reviewed only from its owner's seat."))
        seat = owner if asked is None else asked
        if seat is None or seat not in range(len(self.names)):
            seats = ", ".join(f"{number} {name}" for number, name in enumerate(self.names))
            unsaid = _("The record does not say who played.") + " " if seat is None else ""
            raise SeatNeeded(unsaid + _("Its seats are: {seats}.").format(seats=seats))
        return seat


def worth_showing(judgements: Iterable[Judgement]) -> list[Judgement]:
    """The costliest mistakes, the worst first. In a game that has no costs, all in their order."""
    mistakes = [each for each in judgements if each.disagrees]
    if any(each.advice.cost is None for each in mistakes):
        return mistakes
    return sorted(mistakes, key=lambda each: -(each.advice.cost or 0))[:COSTLIEST]
