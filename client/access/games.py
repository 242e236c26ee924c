"""The rules for a game. `game` is as it was, and `after` as a write would leave it."""

from typing import NamedTuple

from client.access.language import (
    CREATED,
    IS_TEXT,
    IS_TRUE,
    NEW,
    OLD,
    Node,
    Rules,
    both,
    each,
    either,
    fits,
    node,
    spelled,
    text,
    when,
)
from client.access.people import SEAT, SEATS, host_has_left, is_gone, is_old, people, sits_in

GAME, STEP = "g[0-9]{3}", "s([0-9]{5}|[1-9][0-9]{5,6})"
GAMES_IN_ORDER = "".join(f"g{number:03}" for number in range(1, 1000))
"""A rule cannot count with a key, but it can look for two keys side by side in this."""


class Silences(NamedTuple):
    """In milliseconds. They are the rules' own, since a writer who chose them would choose 0."""

    away: int
    """After this a host can be replaced."""
    grace: int
    """After this a player can be given up on. No honest countdown is shorter."""


def game(silences: Silences) -> Rules:
    game, after = OLD.up(1), NEW.up(1)
    hosting, unstarted = after["open/host"].is_me, game["start"].absent
    # A seat is dealt in with its key, so a start is refused if a seat has changed hands.
    dealt_seat = node(valid=both(IS_TEXT, f"{NEW} === {OLD.up(2)['seats', '$seat', 'key']}"))
    return node(
        "",
        both(fits("$game", GAME), NEW["open"].exists),
        open=_open(silences.away),
        plan=node(both(NEW.exists, unstarted, game["next"].absent, hosting), text(2000)),
        invite=node(both(NEW.exists, game.up(2)["meta/host"].is_me), text(600)),
        start=node(
            both(CREATED, game["next"].absent, hosting), both(text(8000), after["dealt"].exists)
        ),
        dealt=node(both(unstarted, after["start"].exists, hosting), NEW.has())
        | each("$seat", dealt_seat),
        steps=each("$step", _step(silences.grace)),
        handed=each("$seat", _handing_over()),
        next=_next(silences.away),
        **people(),
    )


def _open(away_ms: int) -> Rules:
    after, previous = NEW.up(1), NEW.up(2)[NEW["previous"]]
    heir = both(f"{previous['next/game']} === $game", sits_in(previous, previous["next/seat"]))

    def carried(seat: str) -> str:
        """Someone who is there keeps their seat, unless they are openly removed."""
        was, kept = previous["seats", seat], after["seats", seat]
        same = (f"{kept[field]} === {was[field]}" for field in ("uid", "key", "name", "tag"))
        gone = is_gone(previous, seat, away_ms, "away", "out")
        return either(
            was.absent, was["bot"].exists, both(*same), gone, after["removed", was["uid"]].exists
        )

    first = both(NEW.up(3)["meta/host"].is_me, NEW["previous"].absent)
    return node(
        both(CREATED, when("$game === 'g001'", first, both(heir, *map(carried, SEATS)))),
        both(
            NEW.has("host", "seat", "body"),
            after["plan"].exists,
            sits_in(after, NEW["seat"]),
            after["seats", NEW["seat"], "bot"].absent,
        ),
        host=NEW.is_me,
        seat=spelled(SEAT),
        body=text(4000),
        previous=spelled(GAME),
    )


def _step(grace_ms: int) -> Rules:
    game = OLD.up(3)

    def playing(seat: str | Node) -> str:
        return either(game["dealt", seat].exists, both(is_old(game), game["start"].exists))

    def gone(seat: str | Node) -> str:
        return is_gone(game, seat, grace_ms, "done", "out")

    # A bot is gone when the host is. Under protocol 1 the rules cannot find the host's seat.
    host_gone = either(is_old(game), gone(game["open/seat"]))
    absent = when(game["seats", "$seat", "bot"].exists, host_gone, gone("$seat"))
    marker = both(sits_in(game, NEW["by"]), playing(NEW["by"]), absent)
    entry = node(
        both(
            CREATED,
            playing("$seat"),
            game["next/ends"].absent,
            when(IS_TEXT, sits_in(game, "$seat"), marker),
        ),
        both(fits("$seat", SEAT), either(text(300_000), NEW.has("by", "void"))),
        by=spelled(SEAT),
        void=text(1000),
    )
    return node(valid=fits("$step", f"{STEP}({SEAT})?")) | each("$seat", entry)


def _handing_over() -> Rules:
    """It comes before the entry that it names, so all who have read that entry know of it."""
    game = OLD.up(2)
    return node(
        both(CREATED, game["dealt", "$seat"].exists, sits_in(game, "$seat")),
        both(spelled(STEP), game["steps", NEW, "$seat"].absent),
    )


def _next(away_ms: int) -> Rules:
    game = OLD.up(1)
    started, hosting = game["start"].exists, game["open/host"].is_me
    hostless = either(host_has_left(game), is_gone(game, game["open/seat"], away_ms, "away", "out"))
    # A guest cannot move the room on from a deal that someone is still playing.
    played_out = (
        either(game["dealt", seat].absent, is_gone(game, seat, away_ms, "away", "done", "out"))
        for seat in SEATS
    )
    by_guest = both(when(is_old(game), started, hostless), *played_out)
    return node(
        both(CREATED, sits_in(game, NEW["seat"]), either(both(started, hosting), by_guest)),
        both(NEW.has("game", "seat"), NEW.up(2)[NEW["game"], "open"].exists),
        game=both(spelled(GAME), f"'{GAMES_IN_ORDER}'.contains($game + {NEW})"),
        seat=spelled(SEAT),
        ends=both(IS_TRUE, OLD.up(2)["open/host"].is_me),
        unplayed=both(IS_TRUE, OLD.up(2)["start"].absent),
    )
