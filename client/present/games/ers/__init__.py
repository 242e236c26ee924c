"""The presenter for Egyptian Rat Slap."""

from collections.abc import Iterator

from client.i18n import N_
from client.present.presenter import Presenter, assembled
from engine.game import Event
from engine.games.ers import Burned, ErsView, Taken
from models.player import Seat


class ErsPresenter(Presenter[ErsView]):
    title = N_("Egyptian Rat Slap")
    blurb = N_("Spot a pattern, and be the first to slap the pile.")
    tallies = {
        "slaps_won": N_("Slaps won"),
        "slaps_wrong": N_("Wrong slaps"),
        "challenges_won": N_("Challenges won"),
    }
    rapid = True
    thinking = 0.3

    def pause(self, event: Event) -> float:
        # None after a flip: the chance to slap has to come with the card.
        if isinstance(event, Taken):
            return 1.0 if event.slaps else 0.7
        return 0.4 if isinstance(event, Burned) else 0

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        if isinstance(event, Burned) and event.seat == seat:
            yield "slaps_wrong"
        if isinstance(event, Taken) and event.seat == seat and event.reason != "unopposed":
            yield "slaps_won" if event.reason == "slap" else "challenges_won"


PRESENTER = assembled(ErsPresenter)
