"""Where the player is, as the presses that lead there from the menu. A reload makes them again."""

from client.core.plans import Learning, Solo
from client.model.screen import MenuBody, ReplayBody, ReviewBody, Screen, Sheet
from client.model.visit import Visit

Press = tuple[str, str]
LAST_STEP = "999999"


class Bookmark:
    def __init__(self) -> None:
        self.presses: list[Press] | None = None
        self._way_in: list[Press] = []
        """What was pressed to open the present replay or review, which no screen shows."""

    def note(self, id: str, value: str) -> None:
        if id in ("replay", "review"):
            self._way_in = [("replays", ""), (id, value)]
        elif id.startswith("seat"):
            self._way_in.append((id, value))

    def move(self, screen: Screen, visit: Visit | None, saved_game: str) -> bool:
        """Put it at this screen. False if it was there already."""
        before, self.presses = self.presses, self._way_to(screen, visit, saved_game)
        return self.presses != before

    def _way_to(self, screen: Screen, visit: Visit | None, saved_game: str) -> list[Press]:
        if visit and isinstance(visit.plan, Learning):
            return [("learn", visit.plan.game)]
        if visit and isinstance(visit.plan, Solo):
            if isinstance(screen.body, ReviewBody):
                step = str(screen.body.step)
                return [("replays", ""), ("review", visit.last_record), ("step", step)]
            if visit.last_record:
                return [("replays", ""), ("replay", visit.last_record), ("step", LAST_STEP)]
            return [("resume", saved_game)]
        if visit:  # The page's address leads back to the room.
            return []
        if isinstance(screen.body, ReplayBody | ReviewBody):
            return [*self._way_in, ("step", str(screen.body.step))]
        if isinstance(screen.body, MenuBody):
            sheets = (press for sheet in screen.sheets for press in _to_sheet(sheet))
            return [("game", screen.body.game), *sheets]
        return []


def _to_sheet(sheet: Sheet) -> list[Press]:
    """A sheet has the id of the button that opens it."""
    if sheet.kind == "question":
        return []
    fields = [(each.id, each.value) for each in sheet.inputs if sheet.id == "set up"]
    # The form is filled in twice, since a value may be allowed only once a later one is set.
    return [(sheet.id, ""), *fields, *fields]
