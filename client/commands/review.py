"""`review`: the player's decisions in a record, beside the best bot's."""

from msgspec.structs import astuple

from client.core.review import Review, SeatNeeded, worth_showing
from client.core.settings import Settings
from client.errors import Failure
from client.i18n import _
from client.model.review import critique, no_fault
from client.present.look import Look
from client.present.sentences import table_lines
from client.terminal import stdio
from client.terminal.lines.json_lines import emit
from client.terminal.text import styled
from engine.record import Record
from models.player import Seat


def open_review(record: Record, seat: Seat | None) -> Review:
    try:
        return Review(record, seat)
    except SeatNeeded as failure:
        raise Failure(str(failure) + " " + _("Choose one with --seat N.")) from None


def as_json(review: Review) -> None:
    look = Look(review.names, review.seat, ascii=True, suits=review.presenter.suits)
    for judgement in review.judgements():
        if judgement and judgement.move is not None:
            advice = judgement.advice
            emit(
                {
                    "move": judgement.move,
                    "played": str(judgement.played),
                    "suggested": str(advice.move),
                    "reason": review.reason(judgement, look),
                    "lie_chance": advice.lie_chance,
                    "cost": advice.cost,
                }
            )


def as_text(review: Review, settings: Settings) -> None:
    presenter, console = review.presenter, stdio.console()
    look = Look(review.names, review.seat, settings.ascii, settings.four_colour, presenter.suits)
    lines = []
    for judgement in worth_showing(filter(None, review.judgements())):
        lines += table_lines(presenter, judgement.view, look)
        lines += filter(None, astuple(critique(review, judgement, look)))
    for line in lines or [no_fault()]:
        console.print(styled(line, look), soft_wrap=True)
