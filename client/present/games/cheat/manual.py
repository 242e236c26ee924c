"""What a player can look up about Cheat: its rules, moves, options and refusals."""

from client.i18n import N_
from client.present.presenter import PASS, OptionWords, Preset, Verb

RULES = (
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
    N_("Whoever picks up the pile is shown what each of its plays really was."),
    N_(
        "If the rank to claim is the leader's, the game goes in rounds. The leader claims any "
        "rank, and each later player claims that rank too, or skips. A call ends the round, and "
        "whoever was right leads the next: the truthful player, or else the first caller in "
        "playing order. If all skip, the last to lay included, the pile leaves the game and that "
        "player leads."
    ),
)

VERBS = {
    "play": Verb(
        "",
        N_("play"),
        "play H9",
        N_("Lay a card."),
        typing=N_("A rank, such as 9, will do. A joker is JK. To choose the claim: play S2 as 9."),
    ),
    "call": Verb(
        "c", N_("call"), "call", N_("Say that the last play was a lie."), shout=N_("Cheat!")
    ),
    "pass": PASS,
    "skip": Verb("n", N_("skip"), "skip", N_("In a game of rounds: lay nothing this turn.")),
    "discard": Verb(
        "x",
        N_("discard"),
        "discard 7",
        N_("If allowed: remove all the cards of one rank from the game."),
    ),
}

OPTIONS = {
    "cards": OptionWords(
        N_("Cards in a play"),
        N_("Most cards in one play: up to 4 for each deck. One wrong card makes a lie."),
    ),
    "ranks": OptionWords(
        N_("Rank to claim"),
        N_("How each claim follows from the last. The leader's rank holds for a whole round."),
        {
            "up": N_("one higher"),
            "adjacent": N_("within one"),
            "free": N_("any rank"),
            "same": N_("the leader's"),
        },
    ),
    "decks": OptionWords(N_("Decks"), N_("How many decks are dealt.")),
    "limit": OptionWords(
        N_("Turn limit"), N_("After this many turns the fewest cards win. 0 is no limit.")
    ),
    "start": OptionWords(
        N_("First rank"),
        N_("The first rank due, unless the first player may claim any."),
        {"2": N_("the lowest"), "A": N_("ace")},
    ),
    "deck": OptionWords(
        N_("Cards in a deck"), N_("With 36, the ranks run from 6 to A, and 6 takes the place of 2.")
    ),
    "jokers": OptionWords(N_("Jokers"), N_("A joker is true for any claim.")),
    "callers": OptionWords(
        N_("Who may call"),
        N_("Everyone, only the next player, or only the quickest to call."),
        {"all": N_("everyone"), "next": N_("the next player"), "first": N_("the quickest")},
    ),
    "fours": OptionWords(
        N_("Four of a kind"),
        N_(
            "Whether on your turn, before you play, you may show and discard every card of a "
            "rank. That rank is skipped from then on."
        ),
        {"keep": N_("stays in the hand"), "discard": N_("may be discarded")},
    ),
    "places": OptionWords(N_("Play for places"), N_("Play on until one player is left.")),
}

PRESETS = {
    "one-card": Preset(
        N_("One card"), {}, N_("One card a turn. For a first game or a short one, choose Quick.")
    ),
    "classic": Preset(
        N_("Classic"),
        {"cards": "4", "start": "A", "callers": "first"},
        N_("Up to four cards a turn, from aces up, and one challenger."),
    ),
    "bluff": Preset(
        N_("Bluff"),
        {"cards": "4", "ranks": "same"},
        N_("The leader names a rank, and all add to it or skip."),
    ),
    "russian": Preset(
        N_("Russian"),
        {
            "cards": "4",
            "ranks": "same",
            "deck": "36",
            "callers": "next",
            "fours": "discard",
            "places": "on",
        },
        N_("Veryu ne veryu: 36 cards, fours go out, the last one loses."),
    ),
    "quick": Preset(
        N_("Quick"),
        {"cards": "3", "deck": "36"},
        N_("A few minutes: 36 cards, and up to three a turn."),
    ),
}

REFUSALS = {
    "cards_need_decks": N_("More than 4 cards in a play needs 2 decks."),
    "too_many_cards": N_("Too many cards: the most in one play is {most}."),
    "claim_missing": N_("Say what you claim, by ending with: as {rank}"),
    "claim_wrong": N_("The claim has to be: {ranks}."),
    "leader_skips": N_("You lead this round, so you have to lay a card."),
    "discard_short": N_("To discard rank {rank}, you need all {count} of its cards."),
}
