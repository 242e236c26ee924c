"""How a game ended, and how the evening stands."""

from client.core import wording
from client.core.updates import Lobby, Over
from client.i18n import _
from client.present.look import Look
from client.present.story import DEEDS
from client.web.worker.screen import Ending, StoryChart


def draw_ending(over: Over, room: Lobby | None, look: Look, parting: str) -> Ending:
    """`parting` is the last sentence of a lesson."""
    won = over.outcome is not None and look.seat in over.outcome.winners
    title = _("You win!") if won else _("Game over") if over.outcome else _("The deal is void")
    chart, next_game = None, parting
    if story := over.story:
        legend = {str(deed): _(meaning) for deed, meaning in DEEDS.items() if deed != "unknown"}
        chart = StoryChart(story.threads, story.highlights, legend, story.note)
    if room:
        names = ", ".join(map(wording.readiness, room.members))
        gone = f"{_('The host has gone.')} " * room.may_take_over
        next_game = gone + _("Next game: {names}.").format(names=names)
    columns = wording.score_rows(over, look.names)
    scores = [
        [*row] for row in zip(*([label, *cells] for label, cells in columns.items()), strict=True)
    ]
    return Ending(
        title, won, over.text, scores if len(columns) > 1 else [], chart, next_game, over.digest
    )
