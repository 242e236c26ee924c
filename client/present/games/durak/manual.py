"""What a player can look up about Durak: its rules, moves, options and refusals."""

from client.i18n import N_
from client.present.presenter import PASS, OptionWords, Preset, Verb

RULES = (
    N_(
        "Get rid of your cards: whoever is left holding some is the fool, and all the others "
        "win. The deck has 36 cards, from 6 up to A, and you start with six. One more lies "
        "face up under the stock, to be drawn last, and its suit is trump. Whoever has the "
        "lowest trump shows it and leads the first bout. If nobody has one, the first seat "
        "leads."
    ),
    N_(
        "The leader attacks the next player with one card, or with several of the same rank. "
        "That player defends, and everyone else is an attacker."
    ),
    N_(
        "To defend, cover each attack card with a higher card of its suit. Any trump also "
        "beats a card that is not a trump. While a card is uncovered you may give up instead, "
        "and take everything on the table."
    ),
    N_(
        "Whenever all is covered, the attackers are asked in turn, from the leader, to throw "
        "in or pass. You may throw in cards of any rank that is on the table, even if you "
        "passed before. A bout has at most six attack cards, and never more than the defender "
        "held at its start."
    ),
    N_(
        "When everyone passes or there is no more room, the cards are discarded and the "
        "defender leads. If the defender takes, nothing more is thrown in, and the player "
        "after the defender leads."
    ),
    N_(
        "Between bouts everyone draws up to six cards while the stock lasts: the leader "
        "first, then round the table, and the defender last. If your hand is still empty you "
        "are out, and play skips you. If the last players go out together, it is a draw."
    ),
)

VERBS = {
    "attack": Verb(
        "", N_("attack"), "attack S6 H6", N_("Open a bout with one or more cards of a rank.")
    ),
    "beat": Verb(
        "",
        N_("beat"),
        "beat S6 S9",
        N_("Cover an attack card with one of yours."),
        typing=N_("Name yours second, or alone if it beats only one."),
    ),
    "take": Verb("t", N_("take"), "take", N_("Give up, and pick up the cards on the table.")),
    "throw": Verb("", N_("throw in"), "throw D9", N_("Add cards of ranks that are on the table.")),
    "transfer": Verb(
        "r",
        N_("transfer"),
        "transfer D6",
        N_("If allowed: add cards of the attack's rank, and send it to the next player."),
    ),
    "pass": PASS,
}

OPTIONS = {
    "transfer": OptionWords(
        N_("Transfers"),
        N_(
            "Before covering anything, the defender may add cards of the attack's rank and lead "
            "it against the next player, who must hold enough cards to cover it all and may "
            "transfer in turn."
        ),
    ),
    "pile_on": OptionWords(
        N_("Last throw"),
        N_("When the defender takes, each attacker gets a last throw, if there is room."),
    ),
    "throwers": OptionWords(
        N_("Who throws in"),
        N_("Who attacks: everyone, or only the defender's two neighbours."),
        {"all": N_("everyone"), "neighbours": N_("neighbours only")},
    ),
    "draws": OptionWords(
        N_("Drawn games"),
        N_("When off, a defender who goes out together with the last attackers is the fool."),
    ),
    "deck": OptionWords(
        N_("Cards in the deck"),
        N_(
            "With 52 the deck starts from the 2s. With 24 it starts from the 9s, and at most four "
            "play. Four then have no stock: the last card dealt is shown, and names the trump."
        ),
    ),
    "limit": OptionWords(
        N_("Bout limit"),
        N_(
            "After this many bouts the largest hand is the fool, and a tie is a draw. "
            "0 is no limit."
        ),
    ),
    "first_bout": OptionWords(
        N_("Cards in the first bout"), N_("The most attack cards that the first bout may have.")
    ),
    "teams": OptionWords(
        N_("Two against two"),
        N_(
            "Four play, and those who sit opposite are partners. Nobody throws in against a "
            "partner. Once a player is out, their partner attacks and defends in their turn. The "
            "team that is left holding cards are the fools."
        ),
    ),
}

PRESETS = {
    "throw-in": Preset(N_("Throw-in (Podkidnoy)"), {}),
    "transfer": Preset(N_("Transfer (Perevodnoy)"), {"transfer": "on"}),
    "no-mercy": Preset(N_("No mercy"), {"transfer": "on", "pile_on": "on", "draws": "off"}),
    "first-five": Preset(
        N_("Five in the first bout"),
        {"first_bout": "5", "pile_on": "on"},
        N_("A shorter first attack, and a last throw at whoever takes."),
    ),
    "short-deck": Preset(N_("Short deck"), {"deck": "24"}, N_("24 cards, from the 9s up.")),
    "teams": Preset(N_("Two against two"), {"teams": "on"}, N_("Partners sit opposite.")),
}

REFUSALS = {
    "mixed_ranks": N_("The cards that open an attack must all have one rank."),
    "past_the_cap": N_("Too many cards: this bout has room for {room} more."),
    "not_uncovered": N_("{card} is not waiting to be beaten. Still uncovered: {cards}."),
    "does_not_beat": N_("{card} does not beat {cards}."),
    "throw_rank": N_("Only ranks that are on the table can be thrown in: {ranks}."),
    "transfer_too_late": N_("You cannot transfer once you have covered a card."),
    "transfer_rank": N_("A transfer needs cards of the attack's rank: {rank}."),
    "transfer_too_many": N_("{seat} holds too few cards for that transfer."),
    "deal_empty_hand": N_(
        "The deal needs cards in two hands at least, and in every hand if it has a stock."
    ),
    "deal_no_trump": N_("A deal with no stock has to name its trump suit."),
    "deal_two_trumps": N_("The deal names {suit} as trump, but its stock ends with {card}."),
}
