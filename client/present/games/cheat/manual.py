"""What a player can look up about Cheat: its rules, moves, options and refusals."""

from client.i18n import N_
from client.present.presenter import PASS, OptionWords, Verb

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
)

VERBS = {
    "play": Verb("", N_("play"), "play H9", N_("Lay a card. A rank alone, such as 9, will do.")),
    "call": Verb("c", N_("call"), "call", N_("Say that the last play was a lie.")),
    "pass": PASS,
}

OPTIONS = {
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

PRESETS = {N_("One card a turn"): {}, N_("Up to four"): {"cards": "4"}}

REFUSALS = {
    "cards_need_decks": N_("More than 4 cards in a play needs decks=2."),
    "too_many_cards": N_("Too many cards: the most in one play is {most}."),
    "claim_missing": N_("Say what you claim, by ending with: as {rank}"),
    "claim_wrong": N_("The claim has to be: {ranks}."),
}
