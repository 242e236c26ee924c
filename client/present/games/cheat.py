"""Cheat in words and pictures."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from client.i18n import N_, _, ngettext
from client.present.look import Look
from client.present.presenter import PASS, Badge, Choice, Held, OptionWords, Presenter, Verb
from client.terminal import cards
from client.terminal.text import GOLD, GREEN, RED, Picture, styled
from engine.game import Event, Outcome
from engine.games.cheat import (
    Called,
    CheatView,
    Dealt,
    Laid,
    Passed,
    PickedUp,
    Play,
    Played,
    Revealed,
)
from engine.moves import Move
from models.card import RANKS, rank_name
from models.player import Seat


class CheatPresenter(Presenter[CheatView]):
    title = N_("Cheat")
    blurb = N_("Lie about your cards, and catch the others at it.")
    rules = (
        N_("Be the first to get rid of your cards. The whole deck is dealt."),
        N_(
            "On your turn, lay a card face down and claim that it has the rank that is due. The "
            "rank starts at 2 and goes up by one every turn: 2, 3 ... K, A, then 2 again. You may "
            "lay any card you like, but you must lay one."
        ),
        N_(
            "Everyone else then calls or passes. If anyone calls, the card is turned up. A liar "
            "takes the whole pile. If it was the truth, the callers share the pile between them."
        ),
        N_("Your last card can be called like any other. If your hand is still empty, you win."),
    )
    verbs = {
        "play": Verb(
            "", N_("play"), "play H9", N_("Lay a card. A rank alone, such as 9, will do.")
        ),
        "call": Verb("c", N_("call"), "call", N_("Say that the last play was a lie.")),
        "pass": PASS,
    }
    options = {
        "cards": OptionWords(
            N_("Cards in a play"),
            N_("Most cards in one play: up to 4 for each deck. One wrong card makes a lie."),
        ),
        "ranks": OptionWords(
            N_("Rank to claim"),
            N_(
                "up: each claim is one higher. adjacent: the same, one higher or one lower. free: "
                "any rank. With the last two, name your claim: play S2 as 9."
            ),
        ),
        "decks": OptionWords(N_("Decks"), N_("How many decks are dealt.")),
        "limit": OptionWords(
            N_("Turn limit"), N_("After this many turns the fewest cards win. 0 is no limit.")
        ),
    }
    presets = {N_("One card a turn"): {}, N_("Up to four"): {"cards": "4"}}
    refusals = {
        "cards_need_decks": N_("More than 4 cards in a play needs decks=2."),
        "too_many_cards": N_("Too many cards: the most in one play is {most}."),
        "claim_missing": N_("Say what you claim, by ending with: as {rank}"),
        "claim_wrong": N_("The claim has to be: {ranks}."),
    }
    tallies = {
        "bluffs": N_("Bluffs"),
        "bluffs_caught": N_("Bluffs caught"),
        "calls": N_("Calls"),
        "calls_right": N_("Right calls"),
    }

    def table(self, view: CheatView, look: Look) -> Picture:
        large = cards.is_roomy(look)
        laid = self._laid(view, look, large)
        # The latest play is drawn beside the pile, so the pile is drawn without it.
        under = view.pile - view.played.count if view.played and view.pile else 0
        size = f"{under} + {view.pile - under}" if under < view.pile else view.pile
        count = Text(_("Pile: {count}").format(count=size))
        pile = cards.centred([*cards.stack(under, look, large=large), count])
        middle = cards.beside([pile, laid], 4)
        space = [Text()] * large
        headline, due = self._headline(view, look), self._due(view, look)
        return cards.centred([headline, Text(), *space, *middle, *space, *space, due])

    def _laid(self, view: CheatView, look: Look, large: bool) -> Picture:
        if not view.played or not (view.pile or view.revealed):
            return []
        faces = view.revealed.cards if view.revealed else (None,) * view.played.count
        fanned = cards.fan([cards.draw(face, look, large=large) for face in faces])
        count, rank = view.played.count, view.played.claim
        claim = rank if count == 1 else f"{count} {look.glyph('×', 'x')} {rank}"
        return cards.centred([*fanned, Text(_("Claim: {claim}").format(claim=claim), "bold")])

    def _headline(self, view: CheatView, look: Look) -> Text:
        if view.revealed:
            word, colour = (_("A LIE!"), RED) if view.revealed.lied else (_("THE TRUTH!"), GREEN)
            return _shout(word, colour, look)
        if view.callers:
            return _shout(_("CHEAT!"), GOLD, look)
        line = styled(self.tell(view.played, look) or "", look, "bold") if view.played else Text()
        line.truncate(look.width, overflow="crop")
        return line

    def _due(self, view: CheatView, look: Look) -> Text:
        """All the ranks in their order, so that a player can see which will fall to them."""
        if len(view.claims) == len(RANKS):
            return Text(_("Next claim: {ranks}").format(ranks=_ranks(view)))
        ranks = (
            Text(f"[{rank}]", f"bold reverse {GOLD}") if rank in view.claims else Text(rank, "dim")
            for rank in map(rank_name, RANKS)
        )
        before, _mark, after = _("Next claim: {ranks}").partition("{ranks}")
        line = Text.assemble(before, Text(" ").join(ranks), after)
        return line if line.cell_len <= look.width else Text(before + _ranks(view) + after)

    def summary(self, view: CheatView, look: Look) -> list[str]:
        line = _("Pile: {count}. Rank due: {ranks}.")
        return [line.format(count=view.pile, ranks=_ranks(view))]

    def badge(self, view: CheatView, seat: Seat, look: Look) -> Badge:
        return Badge(view.counts[seat], _("called") if seat in view.callers else "")

    def hand(self, view: CheatView, look: Look) -> list[Held]:
        due = view.claims if view.player == look.seat else ()
        return [Held(face, str(face), apt=face.index in due) for face in view.hand]

    def question(self, view: CheatView, verbs: Sequence[str], look: Look) -> str:
        if "call" in verbs and view.played:
            return _("{name} claims {claim}. Call or pass?").format(
                name=look.names[view.played.seat],
                claim=_claim(view.played.count, view.played.claim),
            )
        if len(view.claims) == 1 and view.most == 1:
            claim = _claim(1, view.claims[0])
        elif len(view.claims) < len(RANKS):
            claim = _("rank {ranks}").format(ranks=_ranks(view))
        else:
            claim = _ranks(view)
        line = ngettext(
            "Your turn: lay {count} card, claiming {ranks}.",
            "Your turn: lay up to {count} cards, claiming {ranks}.",
            view.most,
        ).format(count=view.most, ranks=claim)
        honest = any(face.index in view.claims for face in view.hand)
        return line if honest else line + " " + _("You have to bluff!")

    def tell(self, event: Event, look: Look) -> str | None:
        match event:
            case Dealt():
                return _("The cards are dealt.")
            case Played(seat, count, claim):
                line = _("{name} claims {claim}.")
                return line.format(name=look.names[seat], claim=_claim(count, claim))
            case Called(callers=callers):
                line = ngettext("{names} calls: Cheat!", "{names} call: Cheat!", len(callers))
                return line.format(names=look.players(callers))
            case Revealed(seat, cards=faces, lied=lied):
                line = _("{cards}: {name} lied!") if lied else _("{cards}: {name} told the truth.")
                return line.format(cards=look.cards(faces), name=look.names[seat])
            case PickedUp(seat, count):
                line = ngettext(
                    "{name} picks up {count} card.", "{name} picks up {count} cards.", count
                )
                return line.format(name=look.names[seat], count=count)
        return None

    def verdict(self, outcome: Outcome, view: CheatView, look: Look) -> str:
        if outcome.reason == "limit":
            line = _("The turn limit is reached. Winning with the fewest cards: {names}.")
            return line.format(names=look.players(outcome.winners))
        return _("{name} has no cards left, and wins!").format(name=look.players(outcome.winners))

    def pause(self, event: Event) -> float:
        return {Called: 0.9, Revealed: 1.6, PickedUp: 0.4, Passed: 0.1}.get(type(event), 0)

    def tally(self, event: Event, seat: Seat) -> Iterator[str]:
        if isinstance(event, Laid) and any(face.index != event.claim for face in event.cards):
            yield "bluffs"
        if isinstance(event, Revealed) and seat in event.callers:
            yield from ("calls", "calls_right") if event.lied else ("calls",)
        if isinstance(event, Revealed) and event.seat == seat and event.lied:
            yield "bluffs_caught"

    def words(self, move: Move) -> Sequence[str]:
        return ()  # Any card may be played, so none is dimmed.

    def choices(
        self, view: CheatView, picked: Sequence[Held], moves: Sequence[Move], look: Look
    ) -> list[Choice]:
        if not any(isinstance(move, Play) for move in moves):
            return super().choices(view, picked, moves, look)
        if not 1 <= len(picked) <= view.most:
            return []
        play = " ".join(("play", *(held.word for held in picked)))
        # The menu opens on the truth, if that may be claimed.
        truth = picked[0].word[1:]
        first = view.claims.index(truth) if truth in view.claims else 0
        return [
            Choice(_("Claim: {claim}").format(claim=claim), f"{play} as {claim}")
            for claim in view.claims[first:] + view.claims[:first]
        ]


def _shout(word: str, colour: str, look: Look) -> Text:
    spaced = " ".join(word) if cards.is_roomy(look) else word
    return Text(spaced.center(look.width * 2 // 3), f"bold reverse {colour} on #ffffff")


def _claim(count: int, rank: str) -> str:
    """In words, since "claims 3" could as well mean three cards."""
    names = {
        "2": (_("a two"), ngettext("{count} two", "{count} twos", count)),
        "3": (_("a three"), ngettext("{count} three", "{count} threes", count)),
        "4": (_("a four"), ngettext("{count} four", "{count} fours", count)),
        "5": (_("a five"), ngettext("{count} five", "{count} fives", count)),
        "6": (_("a six"), ngettext("{count} six", "{count} sixes", count)),
        "7": (_("a seven"), ngettext("{count} seven", "{count} sevens", count)),
        "8": (_("an eight"), ngettext("{count} eight", "{count} eights", count)),
        "9": (_("a nine"), ngettext("{count} nine", "{count} nines", count)),
        "10": (_("a ten"), ngettext("{count} ten", "{count} tens", count)),
        "J": (_("a jack"), ngettext("{count} jack", "{count} jacks", count)),
        "Q": (_("a queen"), ngettext("{count} queen", "{count} queens", count)),
        "K": (_("a king"), ngettext("{count} king", "{count} kings", count)),
        "A": (_("an ace"), ngettext("{count} ace", "{count} aces", count)),
    }
    one, several = names[rank]
    return one if count == 1 else several.format(count=count)


def _ranks(view: CheatView) -> str:
    return _("any rank") if len(view.claims) == len(RANKS) else "/".join(view.claims)


PRESENTER = CheatPresenter()
