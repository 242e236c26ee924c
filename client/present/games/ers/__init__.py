"""Egyptian Rat Slap in words. Nothing here points a pattern out before it has been slapped."""

from collections.abc import Iterator, Sequence

from client.i18n import N_, _, ngettext
from client.present.games.ers import table
from client.present.games.ers.patterns import named, sketched
from client.present.look import Look
from client.present.presenter import Badge, Held, OptionWords, Presenter, Verb
from client.terminal.text import Picture
from engine.game import Event, Outcome
from engine.games.ers import Burned, Challenged, Dealt, ErsView, Flipped, Taken
from models.player import Seat


class ErsPresenter(Presenter[ErsView]):
    title = N_("Egyptian Rat Slap")
    blurb = N_("Spot a pattern, and be the first to slap the pile.")
    rules = (
        N_(
            "Win all the cards. The whole deck is dealt into face-down stacks that nobody looks "
            "at. Players take turns to flip their top card onto the pile, skipping anyone who has "
            "none."
        ),
        N_(
            "A face card is a challenge. The next player gets 1 try after a J, 2 after a Q, 3 "
            "after a K and 4 after an A to flip a face card of their own, which passes the "
            "challenge on. If they run out of tries or of cards, the challenger takes the pile."
        ),
        N_(
            "After every flip, anyone may slap. If the pile shows a pattern, the quickest hand "
            "takes it, challenge or not, and the slower ones lose nothing. Your time is counted "
            "on your own screen, so a slow connection costs you nothing. A tie goes to the first "
            "player after the flipper."
        ),
        N_(
            "The usual patterns are a double (two cards of one rank in a row), a sandwich (the "
            "same, with one card between), tens (two in a row that add up to ten), a marriage (K "
            "and Q together, in either order) and a divorce (K and Q with one card between). An A "
            "counts 1, and J, Q and K add up to nothing. Suits never matter. The options add more."
        ),
        N_(
            "Slap when there is no pattern and you burn your top card: it goes face up to the "
            "bottom of the pile, where it is neither a try, a challenge nor part of a pattern. "
            "You may do this on purpose. With no cards left you can still slap your way back in, "
            "but one wrong slap then bars you until you hold cards again."
        ),
        N_(
            "Whoever takes the pile turns it over under their stack, unshuffled, and flips next. "
            "If the turn should pass but nobody else has a card, the flipper takes the pile. You "
            "win when you take a pile and hold every card."
        ),
    )
    verbs = {
        "flip": Verb("space", N_("flip"), "flip", N_("Turn up your top card.")),
        "slap": Verb("s", N_("slap"), "slap", N_("Slap the pile, if you see a pattern.")),
        "pass": Verb("p", N_("pass"), "pass", N_("Let the card go by without waiting.")),
    }
    options = {
        "slaps": OptionWords(
            N_("Patterns"),
            N_(
                "standard: the five usual patterns. all: every pattern. none: no slaps, which is "
                "Beggar-my-neighbour. A pattern's own option overrides this unless it is auto."
            ),
        ),
        "double": OptionWords(N_("Double"), N_("The top two cards have one rank.")),
        "sandwich": OptionWords(N_("Sandwich"), N_("The top and third cards have one rank.")),
        "tens": OptionWords(N_("Tens"), N_("The top two cards add up to ten.")),
        "marriage": OptionWords(N_("Marriage"), N_("The top two cards are K and Q.")),
        "divorce": OptionWords(N_("Divorce"), N_("The top and third cards are K and Q.")),
        "tens_sandwich": OptionWords(
            N_("Tens sandwich"), N_("The top and third cards add up to ten.")
        ),
        "double_sandwich": OptionWords(
            N_("Double sandwich"), N_("The top and fourth cards have one rank.")
        ),
        "top_bottom": OptionWords(
            N_("Top and bottom"),
            N_("The top card has the rank of the first one flipped onto this pile."),
        ),
        "run": OptionWords(
            N_("Run of four"), N_("The top four cards rise or fall by ones. An A is high or low.")
        ),
        "burn": OptionWords(N_("Cards burned"), N_("How many cards a wrong slap costs.")),
        "slap_in": OptionWords(
            N_("Slapping back in"), N_("Whether a player with no cards may slap.")
        ),
        "limit": OptionWords(
            N_("Flip limit"), N_("After this many flips the largest stack wins. 0 is no limit.")
        ),
    }
    presets = {
        N_("The usual patterns"): {},
        N_("Doubles and sandwiches"): {"slaps": "none", "double": "on", "sandwich": "on"},
        N_("Every pattern"): {"slaps": "all"},
        N_("Beggar-my-neighbour"): {"slaps": "none"},
    }
    refusals = {"deal_empty": N_("The deal has no cards.")}
    tallies = {
        "slaps_won": N_("Slaps won"),
        "slaps_wrong": N_("Wrong slaps"),
        "challenges_won": N_("Challenges won"),
    }
    brisk = True
    thinking = 0.3

    def table(self, view: ErsView, look: Look) -> Picture:
        return table.draw(view, look)

    def summary(self, view: ErsView, look: Look) -> list[str]:
        lines = []
        if view.top:
            line = _("Pile: {count}. From the top: {cards}.")
            line = line.format(count=view.pile, cards=look.cards(view.top[: table.DEEPEST]))
            lines.append(_with_first(line, view, look))
        elif view.patterns:
            line = _("The pile is empty. Slap on: {patterns}.")
            lines.append(line.format(patterns=", ".join(map(sketched, view.patterns))))
        else:
            lines.append(_("The pile is empty."))
        if view.challenger is not None:
            line = ngettext(
                "{count} try is left to beat {name}.",
                "{count} tries are left to beat {name}.",
                view.owed,
            )
            lines.append(line.format(count=view.owed, name=look.names[view.challenger]))
        return lines

    def badge(self, view: ErsView, seat: Seat, look: Look) -> Badge:
        count = view.counts[seat]
        if seat == view.challenger:
            return Badge(count, _("challenges"))
        if view.owed and seat == view.player:
            return Badge(count, _("owes {count}").format(count=view.owed))
        if count or (view.taken and view.taken.seat == seat):
            return Badge(count)
        return Badge(0, _("may slap in")) if seat in view.slappers else Badge(0, out=True)

    def hand(self, view: ErsView, look: Look) -> list[Held]:
        return []

    def question(self, view: ErsView, verbs: Sequence[str], look: Look) -> str:
        if "slap" in verbs:
            return _("Slap or pass?")
        if view.owed:
            line = ngettext(
                "Flip: {count} try for a face card.",
                "Flip: {count} tries for a face card.",
                view.owed,
            )
            return line.format(count=view.owed)
        return _("Your turn: flip.")

    def tell(self, event: Event, look: Look) -> str | None:
        match event:
            case Dealt():
                return _("The cards are dealt.")
            case Flipped(seat, card, under):
                line = (
                    _("{name} flips {card} onto {cards}.") if under else _("{name} flips {card}.")
                )
                line = line.format(
                    name=look.names[seat], card=look.card(card), cards=look.cards(under)
                )
                return _with_first(line, event, look)
            case Challenged(payer=payer, tries=tries):
                line = ngettext("{name} has {count} try.", "{name} has {count} tries.", tries)
                return line.format(name=look.names[payer], count=tries)
            case Burned():
                return _wrong_slap(event, look)
            case Taken():
                return _taking(event, look)
        return None

    def verdict(self, outcome: Outcome, view: ErsView, look: Look) -> str:
        if outcome.reason == "limit":
            line = _("The flip limit is reached. Winning with the most cards: {names}.")
            return line.format(names=look.players(outcome.winners))
        return _("{name} holds every card, and wins!").format(name=look.players(outcome.winners))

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


def _with_first(line: str, pile: ErsView | Flipped, look: Look) -> str:
    if not pile.first:
        return line
    return line + " " + _("First card: {card}.").format(card=look.card(pile.first))


def _wrong_slap(burned: Burned, look: Look) -> str:
    if burned.barred:
        line = _("{name} slaps wrongly with nothing to burn, and may slap no more.")
    elif burned.cards:
        line = _("{name} slaps wrongly and burns {cards}.")
    else:
        line = _("{name} slaps wrongly.")
    return line.format(name=look.names[burned.seat], cards=look.cards(burned.cards))


def _taking(taken: Taken, look: Look) -> str:
    if taken.reason == "slap":
        line = ngettext(
            "{name} slaps and takes {count} card: {patterns}.",
            "{name} slaps and takes {count} cards: {patterns}.",
            taken.count,
        )
    elif taken.reason == "challenge":
        line = ngettext(
            "{name} wins the challenge and takes {count} card.",
            "{name} wins the challenge and takes {count} cards.",
            taken.count,
        )
    else:
        line = ngettext(
            "Nobody else can flip, so {name} takes {count} card.",
            "Nobody else can flip, so {name} takes {count} cards.",
            taken.count,
        )
    line = line.format(
        name=look.names[taken.seat], count=taken.count, patterns=named(taken.patterns)
    )
    times = [
        f"{look.names[slap.seat]} {table.milliseconds(slap.ms)}"
        for slap in table.timed(taken.slaps)
    ]
    return f"{line} ({', '.join(times)})" if times else line


PRESENTER = ErsPresenter()
