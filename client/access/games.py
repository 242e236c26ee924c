"""The rules for one game of a room. In each, `game` is as it was, and `after` as it would be."""

from client.access.language import (
    CREATED,
    IS_NOW,
    IS_NUMBER,
    IS_TEXT,
    IS_TRUE,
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

GAME, SEAT = "g[0-9]{3}", "p[0-5]"
LONGEST_UID = 128
NAME, KEY = text(96), text(64)


def game() -> Rules:
    game, after = OLD.up(1), NEW.up(1)
    hosting, in_lobby = after["open/host"].is_me, game["start"].absent
    return node(
        valid=both(fits("$game", GAME), NEW["open"].exists),
        open=_open(),
        plan=node(both(NEW.exists, in_lobby, hosting), text(2000)),
        invite=node(both(NEW.exists, game.up(2)["meta/host"].is_me), text(600)),
        seats=each("$seat", _seat()),
        names=each("$tag", _name()),
        visitors=each("$uid", _visitor()),
        removed=each("$uid", _removal()),
        start=node(
            both(CREATED, game["next"].absent, hosting),
            both(text(8000), either(after["dealt"].exists, _is_old(after))),
        ),
        dealt=each(
            "$seat",
            node(valid=both(IS_TEXT, f"{NEW} === {OLD.up(2)['seats', '$seat', 'key']}")),
            write=both(in_lobby, after["start"].exists, hosting),
        ),
        steps=each("$step", _step()),
        presence=each("$seat", _presence()),
        chat=each("$line", _line()),
        next=_next(),
    )


def host_has_left(game: Node) -> str:
    return f"{game['seats', game['open/seat'], 'uid']} !== {game['open/host']}"


def _is_old(game: Node) -> str:
    """The game was opened under protocol 1."""
    return game["open/seat"].absent


def _sits_in(game: Node, seat: str | Node) -> str:
    return game["seats", seat, "uid"].is_me


def _is_gone(game: Node, seat: str | Node, *reports: str) -> str:
    """The seat's user has said one of these, or has been silent for the lease."""
    beat = game["presence", seat]
    said = (f"{beat['state']} === '{report}'" for report in reports)
    return either(beat.absent, *said, f"{beat['at']} < now - {game['open/lease']}")


def _open() -> Rules:
    previous = NEW.up(2)[NEW["previous"]]
    heir = both(f"{previous['next/game']} === $game", _sits_in(previous, previous["next/seat"]))
    return node(
        both(CREATED, when("$game === 'g001'", NEW.up(3)["meta/host"].is_me, heir)),
        NEW.has("host", "body"),
        host=NEW.is_me,
        body=text(4000),
        seat=spelled(SEAT),
        lease=IS_NUMBER,
        previous=spelled(GAME),
    )


def _seat() -> Rules:
    game, after = OLD.up(2), NEW.up(2)
    hosting, old_name_freed = after["open/host"].is_me, after["names", OLD["tag"]].absent
    # A new lobby does not carry forward someone who has said in the last that they have left.
    not_left = f"{game.up(1)[after['open/previous'], 'presence', '$seat', 'state']} !== 'left'"
    for_another = both(hosting, either(game.exists, "$game === 'g001'", not_left))
    taken = both(NEW.exists, either(NEW["uid"].is_me, for_another))
    # A removal is marked, so that a repeat of it cannot unseat whoever comes next.
    removed = both(hosting, either(_is_old(game), after["removed", OLD["uid"]].exists))
    freed = both(old_name_freed, either(OLD["uid"].is_me, removed))
    renamed = both(
        OLD["uid"].is_me,
        NEW["uid"].is_me,
        f"{NEW['key']} === {OLD['key']}",
        NEW["bot"].absent,
        either(f"{NEW['tag']} === {OLD['tag']}", old_name_freed),
    )
    changed = when(OLD["bot"].exists, both(old_name_freed, hosting), renamed)
    return node(
        both(
            game["start"].absent,
            game["next"].absent,
            when(OLD.absent, taken, when(NEW.absent, freed, changed)),
        ),
        both(
            fits("$seat", SEAT),
            NEW.has("uid", "name", "tag", "key"),
            f"{after['names', NEW['tag']]} === $seat",
        ),
        uid=text(LONGEST_UID),
        name=NAME,
        tag=spelled("n[0-9a-f]{32}"),
        key=KEY,
        stands_for=both(NAME, NEW.up(1)["bot"].exists),
        bot=both(text(16), NEW.up(3)["open/host"].is_me),
    )


def _name() -> Rules:
    """A name comes and goes with the seat that has its tag, so that none is seated twice."""
    seats = NEW.up(2)["seats"]
    return node(
        when(OLD.exists, both(NEW.absent, f"{seats[OLD, 'tag']} !== $tag"), NEW.exists),
        both(spelled(SEAT), f"{seats[NEW, 'tag']} === $tag"),
    )


def _visitor() -> Rules:
    # Only a new lobby, which carries the queue forward, may give an earlier time.
    since = either(IS_NOW, f"{NEW} === {OLD}", OLD.up(3).absent)
    return node(
        both(either(f"$uid === {ME}", NEW.up(2)["open/host"].is_me), OLD.up(2)["next"].absent),
        both(f"$uid.length <= {LONGEST_UID}", NEW.has("name", "since")),
        name=NAME,
        key=KEY,
        since=both(IS_NUMBER, since),
        presence=_heartbeat(),
    )


def _removal() -> Rules:
    return node(
        when(NEW.exists, OLD.up(2)["open/host"].is_me, f"$uid === {ME}"),
        both(f"$uid.length <= {LONGEST_UID}", IS_TRUE),
    )


def _step() -> Rules:
    game = OLD.up(3)

    def gone(seat: str | Node) -> str:
        return _is_gone(game, seat, "away", "left", "done")

    # A bot is gone when the host is.
    marked = when(game["seats", "$seat", "bot"].exists, gone(game["open/seat"]), gone("$seat"))
    dealt_in = both(
        game["dealt", "$seat"].exists,
        either(IS_TEXT, both(game["dealt", NEW["by"]].exists, marked)),
    )
    entry = node(
        both(
            CREATED,
            game["start"].exists,
            game["next/ends"].absent,
            when(IS_TEXT, _sits_in(game, "$seat"), _sits_in(game, NEW["by"])),
            either(_is_old(game), dealt_in),
        ),
        both(fits("$seat", SEAT), either(text(300_000), NEW.has("by", "void"))),
        by=spelled(SEAT),
        void=text(1000),
    )
    return node(valid=fits("$step", f"s[0-9]{{5,7}}({SEAT})?")) | each("$seat", entry)


def _presence() -> Rules:
    game = OLD.up(2)
    cleared = both(game["start"].absent, either(_sits_in(game, "$seat"), game["open/host"].is_me))
    return _heartbeat(when(NEW.exists, _sits_in(NEW.up(2), "$seat"), cleared))


def _heartbeat(write: str = "") -> Rules:
    valid = both(NEW.has("at", "state"), f"{NEW['at']} === now")
    return node(write, valid, at=IS_NUMBER, state=text(16), browser=IS_TRUE)


def _line() -> Rules:
    game, seated = OLD.up(2), NEW["seat"].exists
    seat, visitor = game["seats", NEW["seat"]], game["visitors", ME]
    own_name = f"{NEW['name']} === {when(seated, str(seat['name']), str(visitor['name']))}"
    return node(
        both(CREATED, game["next"].absent, when(seated, seat["uid"].is_me, visitor.exists)),
        both(
            fits("$line", "c[0-9]{13}[0-9a-f]{8}"),
            NEW.has("name", "text", "at"),
            when(NEW["uid"].exists, own_name, both(seated, _is_old(game))),
        ),
        reaction=IS_TRUE,
        uid=NEW.is_me,
        seat=spelled(SEAT),
        name=NAME,
        text=text(800),
        at=IS_NOW,
    )


def _next() -> Rules:
    game = OLD.up(1)
    started, hosting = game["start"].exists, game["open/host"].is_me
    hostless = either(host_has_left(game), _is_gone(game, game["open/seat"], "away", "left"))
    due = when(_is_old(game), started, either(both(started, hosting), hostless))
    return node(
        both(CREATED, _sits_in(game, NEW["seat"]), due),
        both(NEW.has("game", "seat"), game.up(1)[NEW["game"]].absent),
        unplayed=both(IS_TRUE, OLD.up(2)["start"].absent),
        ends=both(IS_TRUE, OLD.up(2)["open/host"].is_me),
        game=spelled(GAME),
        seat=spelled(SEAT),
    )
