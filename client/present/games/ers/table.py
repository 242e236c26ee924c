"""The pile of Egyptian Rat Slap. Each card lands in the same spot, so the eye need not move."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from client.i18n import _, ngettext
from client.present.games.ers.patterns import SKETCHES, named, sketched
from client.present.look import Look
from client.terminal import cards
from client.terminal.text import BLUE, GOLD, GREEN, RED, Picture
from engine.games.ers import FANNED, FIRST, PATTERNS, ErsView, Slapper, Taken

TIMED = 50
"""A time below this many ms is no reaction: it comes from a record that lists none."""
DEEPEST = 4
"""How many cards it takes to see every pattern."""
MS_PER_CELL = 40
NAME_CELLS = 14


def draw(view: ErsView, look: Look) -> Picture:
    large = cards.is_roomy(look)
    width = 70 if large else 46
    air = [Text()] * large
    picture = [_headline(view, look), _detail(view), *air, *_middle(view, look, width)]
    if large:
        picture += [*air, *_race(view, look)]
    room = look.height - len(picture)
    return cards.centred([*picture, *_legend(view, look.width, room)], look.width)


def timed(slaps: Sequence[Slapper]) -> list[Slapper]:
    return [slap for slap in slaps if slap.ms >= TIMED]


def milliseconds(ms: int) -> str:
    return _("{ms} ms").format(ms=ms)


def _headline(view: ErsView, look: Look) -> Text:
    if taken := view.taken:
        line = ngettext("{name} takes {count} card", "{name} takes {count} cards", taken.count)
        line = line.format(name=look.name(taken.seat, NAME_CELLS), count=taken.count)
        if taken.reason == "slap":
            return Text(f" {_('SLAP!')} {line} ", f"bold reverse {GREEN}")
        return Text(f" {line} ", f"bold reverse {BLUE}")
    if view.burns:
        line = _("Wrong slap: {name}").format(name=look.name(view.burns[-1].seat, NAME_CELLS))
        return Text(f" {line} ", f"bold reverse {RED}")
    if view.flipper is None:
        return Text()
    return Text(_("{name} flips").format(name=look.name(view.flipper, NAME_CELLS)), "bold")


def _detail(view: ErsView) -> Text:
    if view.taken:
        return Text(_why(view.taken), "bold")
    # Burned cards lie where the tries are otherwise shown.
    return _tries_left(view.owed) if view.burns and view.owed else Text()


def _why(taken: Taken) -> str:
    if taken.reason == "slap":
        return named(taken.patterns)
    return _("the challenge is won") if taken.reason == "challenge" else _("nobody else has a card")


def _middle(view: ErsView, look: Look, width: int) -> Picture:
    """The top card in the centre, the rest fanned out to its left, and a panel on each side."""
    large = cards.is_roomy(look)
    card_width = cards.LARGE_WIDTH if large else cards.WIDTH
    fan_width = card_width + cards.EDGE * ((FANNED if large else DEEPEST) - 1)
    right = (width - card_width) // 2
    left = width - right - fan_width
    fan = [Text(" " * (fan_width - line.cell_len)) + line for line in _fan(view, look, large)]
    count = Text(_("Pile: {count}").format(count=view.pile).rjust(fan_width))
    columns = [
        cards.centred(_first(view, look, large), left),
        cards.centred([*fan, count], fan_width),
        cards.centred(_aside(view, look, large), right),
    ]
    return cards.beside(columns, 0)


def _marked(view: ErsView) -> list[int]:
    """The depths of the cards that won the pile. Before it is won, nothing is pointed out."""
    patterns = view.taken.patterns if view.taken else ()
    return [depth for name in patterns for depth in PATTERNS[name].depths]


def _fan(view: ErsView, look: Look, large: bool) -> Picture:
    marked = _marked(view)
    pictures = [
        cards.draw(face, look, marked=depth in marked, large=large)
        for depth, face in enumerate(view.top[: FANNED if large else DEEPEST])
    ]
    return cards.fan(pictures[::-1]) or cards.gap(look, large=large)


def _first(view: ErsView, look: Look, large: bool) -> Picture:
    if "top_bottom" not in view.patterns:
        return [Text()]
    picture = cards.gap(look, large=large)
    if view.first:
        picture = cards.draw(view.first, look, marked=FIRST in _marked(view), large=large)
    return [*picture, Text(_("First"))]


def _aside(view: ErsView, look: Look, large: bool) -> Picture:
    """What matters most beside the pile: the race just won, the tries owed or the cards burned."""
    if view.taken and not large:
        times = timed(view.taken.slaps)[: cards.HEIGHT]
        return [Text(), *(_time(slap, look, 9, slap is view.taken.slaps[0]) for slap in times)]
    burned = view.burns[-1].cards if view.burns else ()
    if not burned:
        return [Text(), *_tries(view, look, 18 if large else 9)]
    fan = cards.fan([cards.draw(face, look, dim=True, large=large) for face in burned])
    return [*fan, Text(_("Burned"), RED)]


def _tries(view: ErsView, look: Look, cells: int) -> Picture:
    if view.challenger is None:
        return []
    return [
        Text(" ".join(look.glyph("●", "*") * view.owed), f"bold {GOLD}"),
        _tries_left(view.owed),
        Text(_("to beat {name}").format(name=look.name(view.challenger, cells))),
    ]


def _tries_left(owed: int) -> Text:
    line = ngettext("{count} try left", "{count} tries left", owed)
    return Text(line.format(count=owed), f"bold {GOLD}")


def _time(slap: Slapper, look: Look, cells: int, won: bool) -> Text:
    name = set_cell_size(look.name(slap.seat, cells), cells)
    return Text(f"{name} {milliseconds(slap.ms):>7}", f"bold {GREEN}" if won else "")


def _race(view: ErsView, look: Look) -> Picture:
    """The reaction times as bars. The rows are there even when empty, so that nothing jumps."""
    rows = min(len(view.counts), max(2, look.height - 15))
    slaps = view.taken.slaps if view.taken else ()
    cells = max((min(14, cell_len(look.names[slap.seat])) for slap in slaps), default=0)
    lines = []
    for slap in timed(slaps)[:rows]:
        line = _time(slap, look, cells, slap is slaps[0])
        line.append(" " + (look.glyph("━", "=") * min(25, slap.ms // MS_PER_CELL)).ljust(25))
        lines.append(line)
    return lines + [Text()] * (rows + (look.height >= 17) - len(lines))


def _legend(view: ErsView, width: int, room: int) -> Picture:
    """The patterns in play, with their names if there is room. It never depends on the pile."""
    if not view.patterns:
        return []
    sketches = [SKETCHES[name] for name in view.patterns]
    forms = ([*map(sketched, view.patterns)], [_("Slap on:"), *sketches], sketches)
    for form, space in zip(forms, ("   ", "  ", " "), strict=True):
        if len(lines := _packed(form, space, width)) <= room:
            return [Text(line, "dim") for line in lines]
    return []


def _packed(items: Sequence[str], space: str, width: int) -> list[str]:
    lines = [items[0]]
    for item in items[1:]:
        if cell_len(lines[-1] + space + item) <= width:
            lines[-1] += space + item
        else:
            lines.append(item)
    return lines
