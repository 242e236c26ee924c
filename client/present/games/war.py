"""War in words and pictures."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from client.i18n import N_, _, ngettext
from client.present.look import Look
from client.present.presenter import Badge, Held, OptionWords, Presenter, Verb
from client.terminal import cards
from client.terminal.text import BLUE, GOLD, GREEN, RED, Picture
from engine.game import Event, Outcome
from engine.games.war import Dealt, Flipped, Out, Staked, Tied, WarView, Won
from models.player import Seat

WIDEST_COLUMN = 26


class WarPresenter(Presenter[WarView]):
    title = N_("War")
    blurb = N_("The highest card wins, and a tie means war.")
    rules = (
        N_(
            "Win all the cards. The whole deck is dealt into face-down stacks. In each battle "
            "everyone flips their top card, and the highest takes them all. The 2 is low, the A is "
            "high, and suits do not matter."
        ),
        N_(
            "A tie for the highest card means war. Everyone in the battle, tied or not, lays one "
            "card face down and another face up, and the highest of the new cards takes "
            "everything. Another tie means another war."
        ),
        N_(
            "If you run short in a war, your last card is the one that you turn up. With none "
            "left, the card that you last showed fights on. If none of the tied players has a card "
            "left, the first of them in seat order takes the battle."
        ),
        N_(
            "The winner puts the cards under their stack: their own first, then those of each "
            "player after them, all in the order laid. Whoever then has no cards is out, and the "
            "last player left wins. There is nothing to decide, so fast-forward when you like."
        ),
    )
    verbs = {"flip": Verb("space", N_("flip"), "flip", N_("Turn up your top card."))}
    options = {
        "down": OptionWords(
            N_("Cards face down"), N_("How many cards each player lays face down in a war.")
        ),
        "war": OptionWords(
            N_("Who goes to war"),
            N_("all: everyone in the battle goes to war. tied: only the tied players do."),
        ),
        "pickup": OptionWords(
            N_("Cards won"),
            N_("ordered: the cards won keep their order. shuffled: they are shuffled."),
        ),
        "limit": OptionWords(
            N_("Battle limit"), N_("After this many battles the largest stack wins. 0 is no limit.")
        ),
    }
    presets = {
        N_("One card down"): {},
        N_("Three cards down"): {"down": "3"},
        N_("Fifty battles"): {"down": "3", "limit": "50"},
    }
    refusals = {"deal_empty": N_("The deal has no cards.")}
    tallies = {"battles_won": N_("Battles won"), "wars_won": N_("Wars won")}
    brisk = True
    fast_forward = True
    thinking = 0.1

    def table(self, view: WarView, look: Look) -> Picture:
        large = cards.is_roomy(look)
        width = min(WIDEST_COLUMN, look.width // len(view.counts))
        columns = [_column(view, seat, look, width) for seat in range(len(view.counts))]
        air = [Text()] * large
        picture = [*_banner(view, look), *air, *cards.beside(columns, 0), *air, _stakes(view)]
        return cards.centred(picture, look.width)

    def summary(self, view: WarView, look: Look) -> list[str]:
        if not any(view.laid):
            return [_("Battles fought: {count}.").format(count=view.battle)]
        rows = (
            f"{name} " + " ".join(look.card(face) if face else "??" for face in row)
            for name, row in zip(look.names, view.laid, strict=True)
            if row
        )
        return [_("Battle {number}: {cards}.").format(number=view.battle, cards=", ".join(rows))]

    def badge(self, view: WarView, seat: Seat, look: Look) -> Badge:
        at_war = view.wars and seat in view.fighters
        out = not (view.counts[seat] or view.laid[seat])
        return Badge(view.counts[seat], _("at war") if at_war else "", out)

    def hand(self, view: WarView, look: Look) -> list[Held]:
        return []

    def question(self, view: WarView, verbs: Sequence[str], look: Look) -> str:
        return _("Flip your top card.")

    def tell(self, event: Event, look: Look) -> str | None:
        match event:
            case Dealt():
                return _("The cards are dealt.")
            case Flipped(faces):
                shown = zip(look.names, faces, strict=True)
                return ", ".join(f"{name} {look.card(face)}" for name, face in shown if face) + "."
            case Tied(seats, rank, wars):
                line = _("{names} tie on {rank}.").format(names=look.players(seats), rank=rank)
                return f"{line} {_war_cry(wars)}"
            case Staked(counts):
                line = ngettext(
                    "{count} card goes face down.", "{count} cards go face down.", sum(counts)
                )
                return line.format(count=sum(counts))
            case Won(by_seat=by_seat):
                line = _victory(event, look.names[event.seat])
                return f"{_('No cards are left to break the tie.')} {line}" if by_seat else line
            case Out(seat):
                return _("{name} has no cards left, and is out.").format(name=look.names[seat])
        return None

    def verdict(self, outcome: Outcome, view: WarView, look: Look) -> str:
        if outcome.reason == "limit":
            line = _("The battle limit is reached. Winning with the most cards: {names}.")
            return line.format(names=look.players(outcome.winners))
        return _("{name} holds every card, and wins!").format(name=look.players(outcome.winners))

    def pause(self, event: Event) -> float:
        match event:
            case Flipped(wars=wars):
                return 0.7 if wars else 0.25
            case Won(wars=wars):
                return 1.5 if wars else 0.55
        return {Tied: 1.0, Staked: 0.7, Out: 0.6}.get(type(event), 0)

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        if isinstance(event, Won) and event.seat == seat:
            yield from ("battles_won", "wars_won") if event.wars else ("battles_won",)


def _war_cry(wars: int) -> str:
    cries = {1: _("WAR!"), 2: _("DOUBLE WAR!"), 3: _("TRIPLE WAR!")}
    return cries.get(wars) or _("WAR NUMBER {number}!").format(number=wars)


def _victory(won: Won, name: str) -> str:
    if won.wars:
        line = ngettext(
            "{name} wins the war: {count} card!", "{name} wins the war: {count} cards!", won.count
        )
    else:
        line = ngettext("{name} takes {count} card.", "{name} takes {count} cards.", won.count)
    return line.format(name=name, count=won.count)


def _banner(view: WarView, look: Look) -> Picture:
    """Two rows, or three on a large table. A war fills them from edge to edge."""
    large = cards.is_roomy(look)
    if view.won:
        words = _victory(view.won, look.name(view.won.seat, 20 if large else 12))
    elif view.wars:
        blades = min(3, view.wars) * (3 if large else 1)
        left, right = look.glyph("»", ">") * blades, look.glyph("«", "<") * blades
        words = f"{left}  {' '.join(_war_cry(view.wars))}  {right}"
    else:
        words = ""
    if not view.wars:
        return [*[Text()] * large, Text(words, "bold"), Text()]
    colour, width = GOLD if view.won else RED, min(look.width, 78)
    (band,) = cards.centred([Text(words)], width)
    band.stylize(f"bold reverse {colour}")
    above, below = (Text(look.glyph(*teeth) * width, colour) for teeth in ("▲^", "▼v"))
    return [*[above] * large, band, below]


def _column(view: WarView, seat: Seat, look: Look, width: int) -> Picture:
    """A player's cards on the table or, before they flip, their stack; then their name."""
    large = cards.is_roomy(look)
    row = _row(view, seat, look) or cards.stack(view.counts[seat], look, large=large)
    # The newest cards are on the right, so it is the left that gives way.
    row = [line[1 - width :] for line in row]
    leading = seat in view.highest and (view.won or view.wars)
    style = f"bold {GREEN if view.won else RED}" if leading else ""
    name = Text(look.name(seat, width - 1), style)
    meter = [_meter(view, seat, look, min(16, width - 5))] if large else []
    return cards.centred([*row, name, *meter], width)


def _row(view: WarView, seat: Seat, look: Look) -> Picture:
    laid, large = view.laid[seat], cards.is_roomy(look)
    strips = []
    for place, face in enumerate(laid, 1):
        last = place == len(laid)
        fighting = last and seat in view.fighters
        leading = fighting and seat in view.highest and bool(view.won or view.wars)
        beaten = not fighting or bool(view.won and not leading)
        picture = cards.draw(face, look, dim=beaten, marked=leading, large=large)
        strips.append(picture if last else [line[: cards.EDGE if face else 2] for line in picture])
    return cards.beside(strips, 0)


def _meter(view: WarView, seat: Seat, look: Look, cells: int) -> Text:
    """A player's share of all the cards."""
    count, total = view.counts[seat], sum(view.counts) + sum(map(len, view.laid))
    full = -(-cells * count // max(1, total))
    return Text.assemble(
        (look.glyph("━", "=") * full, BLUE),
        (look.glyph("┈", ".") * (cells - full), "dim"),
        f" {count:<2}",
    )


def _stakes(view: WarView) -> Text:
    count = sum(map(len, view.laid))
    if view.wars and not view.won:
        line = ngettext("{count} card at stake", "{count} cards at stake", count)
        return Text(line.format(count=count), f"bold {RED}")
    return Text(_("Battle {number}").format(number=view.battle) if view.battle else "", "dim")


PRESENTER = WarPresenter()
