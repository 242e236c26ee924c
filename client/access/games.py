"""The rules for a game. `game` is as it was, and `after` as a write would leave it."""

from typing import NamedTuple

from client.access import standings
from client.access.language import (
    CREATED,
    IS_NOW,
    IS_TEXT,
    IS_TRUE,
    IS_WHOLE,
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
from client.access.people import (
    GAME,
    SEAT,
    SEATS,
    host_has_left,
    is_gone,
    is_old,
    is_person,
    is_playing,
    people,
    sits_in,
)

STEP = "s([0-9]{5}|[1-9][0-9]{5,6})"
DESERTED_MS = 10 * 60 * 1000
"""When everyone in a room has been silent for so long, whoever comes may open its next lobby."""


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
    all_left = (
        _is_empty(game, seat, f"{game['presence', seat, 'state']} === 'left'") for seat in SEATS
    )
    played_out = both(NEW.absent, game["counted"].exists, *all_left)
    return node(
        both(NEW.absent, _is_spent()),
        both(fits("$game", GAME), NEW["open"].exists),
        open=_open(silences.away),
        plan=node(both(NEW.exists, unstarted, game["next"].absent, hosting), text(2000)),
        invite=node(both(NEW.exists, game.up(2)["meta/host"].is_me), text(600)),
        start=node(
            both(CREATED, game["next"].absent, hosting), both(text(8000), after["dealt"].exists)
        ),
        dealt=node(both(unstarted, after["start"].exists, hosting), NEW.has())
        | each("$seat", dealt_seat),
        steps=node(played_out) | each("$step", _step(silences.grace)),
        handed=each("$seat", _handing_over()),
        results=standings.results(),
        counted=standings.counted(silences.grace),
        revised=node(NEW.exists, IS_NOW),
        next=_next(silences.away),
        **people(),
    )


def _is_empty(game: Node, seat: str, *ways: str) -> str:
    """The seat has no person in it, or else one of these holds."""
    return either(f"!({is_person(game, seat)})", *ways)


def _is_spent() -> str:
    """Whether nobody has any more need of a game. Its players have seen it end, or had time to."""

    def has_seen_it(seat: str) -> str:
        gone = is_gone(OLD, seat, standings.EVENING_MS)
        return _is_empty(OLD, seat, f"!{is_playing(OLD, seat)}", OLD["results", seat].exists, gone)

    long_ago = (_is_empty(OLD, seat, is_gone(OLD, seat, standings.EVENING_MS)) for seat in SEATS)
    # A deal that was void shows what its second deal has to keep.
    following = OLD.up(1)[OLD["next/game"]]
    settled = either(
        f"!{OLD['counted']}.contains(' void')", following.absent, following["next"].exists
    )
    seen = both(OLD["counted"].exists, settled, *map(has_seen_it, SEATS))
    return both(OLD["next"].exists, either(OLD["start"].absent, seen, both(*long_ago)))


def _serves(room: Node) -> str:
    return both(room["meta/server"].exists, room["meta/host"].is_me)


def _open(away_ms: int) -> Rules:
    after, previous = NEW.up(1), NEW.up(2)[NEW["previous"]]
    # The same write makes the `next` that leads here, so a deleted game cannot be opened again.
    heir = both(f"{previous['next/game']} === $game", OLD.up(2)[NEW["previous"], "next"].absent)

    def carried(seat: str) -> str:
        """Someone who is there keeps their seat, unless they are openly removed."""
        was, kept = previous["seats", seat], after["seats", seat]
        same = (f"{kept[field]} === {was[field]}" for field in ("uid", "key", "name", "tag"))
        gone = is_gone(previous, seat, away_ms, "away", "out")
        removed = after["removed", was["uid"]].exists
        return _is_empty(previous, seat, was["uid"].is_me, both(*same), gone, removed)

    all_carried = either(_serves(OLD.up(3)), both(*map(carried, SEATS)))
    return node(
        both(CREATED, when(NEW["previous"].exists, both(heir, all_carried), OLD.up(3).absent)),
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

    def gone(seat: str | Node) -> str:
        return is_gone(game, seat, grace_ms, "done", "out")

    # A bot is gone when the host is. Under protocol 1 the rules cannot find the host's seat.
    host_gone = either(is_old(game), gone(game["open/seat"]))
    absent = when(game["seats", "$seat", "bot"].exists, host_gone, gone("$seat"))
    marker = both(sits_in(game, NEW["by"]), is_playing(game, NEW["by"]), absent)
    entry = node(
        both(
            CREATED,
            is_playing(game, "$seat"),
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
    from_a_seat = both(sits_in(game, NEW["seat"]), either(both(started, hosting), by_guest))
    gone = (_is_empty(game, s, sits_in(game, s), is_gone(game, s, DESERTED_MS)) for s in SEATS)
    room = OLD.up(3)
    first_comer = when(room["meta/server"].exists, _serves(room), both(*gone))
    # A rule cannot count with a key, but it can make a key of a number.
    number = NEW["number"]
    in_order = f"$game === {_key(f'({number} - 1)')}", f"{NEW['game']} === {_key(str(number))}"
    return node(
        both(CREATED, when(NEW["seat"].exists, from_a_seat, first_comer)),
        both(NEW.has("game", "number"), *in_order, NEW.up(2)[NEW["game"], "open"].exists),
        game=spelled(GAME),
        number=IS_WHOLE,
        seat=spelled(SEAT),
        ends=both(IS_TRUE, OLD.up(2)["open/host"].is_me),
        unplayed=both(IS_TRUE, OLD.up(2)["start"].absent),
    )


def _key(number: str) -> str:
    zeros = when(f"{number} < 10", "'00'", when(f"{number} < 100", "'0'", "''"))
    return f"'g' + {zeros} + {number}"
