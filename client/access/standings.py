"""The rules for standings, which change only by one game's result, and only if its players agree.

Each person's machine checks the whole deal, and writes the result that it came to, such as
`<cheat> games:p0 games:p1 wins:p1`. The write that marks the game as `counted` adds one to each
counter that this names, and to no other.
"""

from collections.abc import Callable

from client.access.language import (
    CREATED,
    IS_NUMBER,
    IS_WHOLE,
    ME,
    NEW,
    OLD,
    ROOT,
    Formula,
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
    NAME,
    SEATS,
    TAG,
    hosts_lobby,
    is_gone,
    is_person,
    is_playing,
    sits_in,
)

EVENING_MS = 6 * 3600 * 1000
"""After so long without a game, an evening is over."""
KIND, COUNTERS = "[a-z0-9_]{1,24}", ("games", "wins", "abandoned")
PERIODS = ("tonight", "all")
RESULT = text(200)


def season_of(room: Node) -> Formula:
    return Formula(f"'s' + {room['meta/season']}")


def results() -> Rules:
    game = OLD.up(2)
    mine = both(CREATED, is_playing(game, "$seat"), sits_in(game, "$seat"))
    return each("$seat", node(mine, RESULT))


def counted(grace_ms: int) -> Rules:
    game, room, after = OLD.up(1), OLD.up(3), NEW.up(3)
    was, season = (each["seasons", season_of(room)] for each in (room, after))

    def vote(seat: str) -> str:
        """For the result 2, against it 0, and 1 for no say. Whoever is there must give it too."""
        given = game["results", seat]
        abstains = when(is_gone(game, seat, grace_ms), "1", "0")
        stance = when(given.exists, when(f"{given} === {NEW}", "2", "0"), abstains)
        return when(both(is_playing(game, seat), is_person(game, seat)), stance, "1")

    def has_row(period: str, seat: str) -> str:
        games = period, game["seats", seat, "tag"], "played", season["last/kind"], "games"
        return either(f"!{NEW}.contains(':{seat}')", f"{season[games]} !== {was[games]}")

    return node(
        both(
            CREATED,
            f"{' + '.join(map(vote, SEATS))} > {len(SEATS)}",
            f"{season['last/game']} === $game",
            f"{NEW}.contains('<' + {season['last/kind']} + '>')",
            *(has_row(period, seat) for period in PERIODS for seat in SEATS),
        ),
        RESULT,
    )


def seasons(is_successor: Callable[[Node], str]) -> Rules:
    """A room that takes another's place copies its seasons. One from an earlier release gets some.

    `is_successor` is given the top of the tree as the write would leave it.
    """
    room, after = OLD.up(1), NEW.up(1)
    adopted = both(room["meta"].exists, room["meta/season"].absent, after["meta/season"].exists)
    copied = both(room.absent, is_successor(NEW.up(3)))
    return node(either(adopted, copied)) | each("$season", _season())


def _season() -> Rules:
    room, after = OLD.up(3), NEW.up(3)
    ended = both(
        CREATED,
        f"$season === {season_of(room)}",
        f"{after['meta/season']} !== {room['meta/season']}",
        hosts_lobby(room["games", NEW["game"]]),
    )
    at_present = f"{NEW['at']} === now"
    evening_is_over = f"{OLD.up(1)['last/at']} < now - {EVENING_MS}"
    return node(
        valid=fits("$season", "s[0-9]{1,9}"),
        last=_mark(both(at_present, _is_counting(3)), kind=spelled(KIND)),
        ended=_mark(both(at_present, ended)),
        tonight=node(both(NEW.absent, evening_is_over)) | each("$tag", _row("tonight")),
        all=each("$tag", _row("all")),
    )


def _mark(write: str, **more: str) -> Rules:
    """A game, and a time."""
    return node(write, NEW.has("game", "at", *more), game=spelled(GAME), at=IS_NUMBER, **more)


def _is_counting(depth: int) -> str:
    """Whether this write counts a game into this season, for a node so deep in its room."""
    game, after = (_last_game(tree, depth) for tree in (OLD, NEW))
    return both(
        f"$season === {season_of(OLD.up(depth))}", game["counted"].absent, after["counted"].exists
    )


def _last_game(tree: Node, depth: int) -> Node:
    return tree.up(depth)["games", NEW.up(depth - 2)["last/game"]]


def _row(period: str) -> Rules:
    game = _last_game(OLD, 5)
    as_seated = f"{NEW} === {game['seats', game['names', '$tag'], 'name']}"
    return node(
        valid=both(fits("$tag", TAG), NEW.has("name", "played")),
        name=node(both(_is_counting(5), as_seated), NAME),
        played=each("$kind", _counters(period)),
    )


def _counters(period: str) -> Rules:
    result, seat = _last_game(NEW, 6)["counted"], _last_game(OLD, 6)["names", "$tag"]

    def is_added(counter: str) -> str:
        before, after = (when(each[counter].exists, str(each[counter]), "0") for each in (OLD, NEW))
        one = when(f"{result}.contains('{counter}:' + {seat})", "1", "0")
        return f"{after} === {before} + {one}"

    added = both(
        _is_counting(6),
        f"$kind === {NEW.up(4)['last/kind']}",
        is_playing(_last_game(OLD, 6), seat),
        *map(is_added, COUNTERS),
    )
    seasons = ROOT["rooms", NEW.up(8)["closing", ME, "room"], "seasons"]
    original = seasons["$season", period, "$tag", "played", "$kind"]
    copied = both(*(f"{NEW[counter]} === {original[counter]}" for counter in COUNTERS))
    valid = both(fits("$kind", KIND), NEW.has("games"), either(OLD.up(6).exists, copied))
    return node(added, valid, **dict.fromkeys(COUNTERS, IS_WHOLE))
