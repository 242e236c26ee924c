"""The rules for who is in a game. `game` is as it was, and `after` as a write would leave it."""

from client.access.language import (
    CREATED,
    IS_NOW,
    IS_NUMBER,
    IS_TRUE,
    IS_WHOLE,
    ME,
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

SEAT, SEATS = "p[0-5]", [f"p{number}" for number in range(6)]
UID, TAG = "[A-Za-z0-9_-]{1,128}", "n[0-9a-f]{32}"
GAME = "g[0-9]{3,9}"
NAME, KEY = text(96), spelled("[0-9a-f]{64}")
REPORTS = "(here|ready|bot|done|out|full|away|left|seated)"


def people() -> dict[str, Rules]:
    return {
        "seats": each("$seat", _seat()),
        "names": each("$tag", _name()),
        "visitors": each("$uid", _visitor()),
        "removed": each("$uid", _removal()),
        "presence": each("$seat", _presence()),
        "chat": each("$line", _line()),
    }


def sits_in(game: Node, seat: str | Node) -> str:
    return game["seats", seat, "uid"].is_me


def is_person(game: Node, seat: str) -> str:
    return both(game["seats", seat].exists, game["seats", seat, "bot"].absent)


def is_playing(game: Node, seat: str | Node) -> str:
    return either(game["dealt", seat].exists, both(is_old(game), game["start"].exists))


def hosts_lobby(game: Node) -> str:
    return both(game["open/host"].is_me, _in_lobby(game), f"!({host_has_left(game)})")


def is_gone(game: Node, seat: str | Node, silence_ms: int, *reports: str) -> str:
    """The seat's user has left, has said one of `reports`, or has been silent for this long."""
    beat = game["presence", seat]
    said = (f"{beat['state']} === '{report}'" for report in ("left", *reports))
    return either(beat.absent, *said, f"{beat['at']} < now - {silence_ms}")


def host_has_left(game: Node) -> str:
    return f"{game['seats', game['open/seat'], 'uid']} !== {game['open/host']}"


def is_old(game: Node) -> str:
    """The game was opened under protocol 1, which no new one can be."""
    return game["open/seat"].absent


def _seat() -> Rules:
    game, after = OLD.up(2), NEW.up(2)
    hosting, old_name_freed = after["open/host"].is_me, after["names", OLD["tag"]].absent
    # A new lobby does not carry forward someone who has said in the last that they have left.
    not_left = f"{game.up(1)[after['open/previous'], 'presence', '$seat', 'state']} !== 'left'"
    # The silence of someone whom the host seats counts from then, so they never look long gone.
    beat = after["presence", "$seat"]
    fresh = both(f"{beat['state']} === 'seated'", f"{beat['at']} === now")
    given = both(hosting, fresh, either(game.exists, after["open/previous"].absent, not_left))
    taken = both(NEW.exists, either(NEW["uid"].is_me, given))
    # A removal is marked, so that it is seen, and a repeat of it cannot unseat whoever comes next.
    removed = both(hosting, after["removed", OLD["uid"]].exists)
    freed = both(old_name_freed, either(OLD["uid"].is_me, removed))
    renamed = both(
        OLD["uid"].is_me,
        NEW["uid"].is_me,
        f"{NEW['key']} === {OLD['key']}",
        NEW["bot"].absent,
        either(f"{NEW['tag']} === {OLD['tag']}", old_name_freed),
    )
    changed = when(OLD["bot"].exists, both(old_name_freed, hosting, taken), renamed)
    return node(
        both(_in_lobby(game), when(OLD.absent, taken, when(NEW.absent, freed, changed))),
        both(
            fits("$seat", SEAT),
            NEW.has("uid", "name", "tag", "key"),
            f"{after['names', NEW['tag']]} === $seat",
            # A bot is the host's own. It is gone when the host is, which a person must not be.
            either(NEW["bot"].absent, both(hosting, NEW["uid"].is_me)),
        ),
        uid=spelled(UID),
        name=NAME,
        tag=spelled(TAG),
        key=KEY,
        stands_for=both(NAME, NEW.up(1)["bot"].exists),
        bot=spelled("(random|easy|normal|hard)"),
    )


def _in_lobby(game: Node) -> str:
    return both(game["start"].absent, game["next"].absent)


def _name() -> Rules:
    """A name comes and goes with the seat that has its tag, so that none is seated twice."""
    seats = NEW.up(2)["seats"]
    return node(
        when(OLD.exists, both(NEW.absent, f"{seats[OLD, 'tag']} !== $tag"), NEW.exists),
        both(spelled(SEAT), f"{seats[NEW, 'tag']} === $tag"),
    )


def _visitor() -> Rules:
    game, since = OLD.up(2), NEW["since"]
    # A new lobby carries the queue forward, with its times but with nobody's heartbeat.
    carried = both(game.absent, NEW["presence"].absent)
    by_host = both(NEW.up(2)["open/host"].is_me, either(NEW.absent, carried))
    # A watcher who asks for a seat joins the end of the queue.
    unchanged = both(f"{since} === {OLD['since']}", f"{NEW['key']} === {OLD['key']}")
    return node(
        both(either(f"$uid === {ME}", by_host), game["next"].absent),
        both(
            fits("$uid", UID),
            NEW.has("name", "since"),
            either(f"{since} === now", unchanged, game.absent),
        ),
        name=NAME,
        key=KEY,
        since=both(IS_WHOLE, f"{NEW} >= 0", f"{NEW} <= now"),
        presence=_heartbeat(),
    )


def _removal() -> Rules:
    by_host = both(NEW.up(2)["open/host"].is_me, _in_lobby(OLD.up(2)))
    return node(when(NEW.exists, by_host, f"$uid === {ME}"), both(fits("$uid", UID), IS_TRUE))


def _presence() -> Rules:
    game, after = OLD.up(2), NEW.up(2)
    was, seat = game["seats", "$seat"], after["seats", "$seat"]
    hosting = after["open/host"].is_me
    # The host writes a first heartbeat for someone whom it seats, and never another.
    arriving = both(seat.exists, either(was.absent, was["bot"].exists), _in_lobby(game))
    first = both(hosting, arriving, f"{NEW['state']} === 'seated'")
    cleared = both(seat.absent, either(was["uid"].is_me, hosting))
    return _heartbeat(when(NEW.exists, either(seat["uid"].is_me, first), cleared))


def _heartbeat(write: str = "") -> Rules:
    valid = both(NEW.has("at", "state"), f"{NEW['at']} === now")
    return node(write, valid, at=IS_NUMBER, state=spelled(REPORTS), browser=IS_TRUE)


def _line() -> Rules:
    game, seated = OLD.up(2), NEW["seat"].exists
    seat, visitor = game["seats", NEW["seat"]], game["visitors", ME]
    own_name = when(seated, *(f"{NEW['name']} === {who['name']}" for who in (seat, visitor)))
    return node(
        both(CREATED, game["next"].absent, when(seated, seat["uid"].is_me, visitor.exists)),
        both(
            fits("$line", "c[0-9]{13}[0-9a-f]{8}"),
            NEW.has("name", "text", "at"),
            when(NEW["uid"].exists, own_name, both(seated, is_old(game))),
        ),
        reaction=IS_TRUE,
        uid=NEW.is_me,
        seat=spelled(SEAT),
        name=NAME,
        text=text(800),
        at=IS_NOW,
    )
