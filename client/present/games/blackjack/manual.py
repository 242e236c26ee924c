"""What a player can look up about Blackjack: its rules, moves, options and refusals."""

from client.i18n import N_
from client.present.presenter import OptionWords, Preset, Verb

RULES = (
    N_(
        "Come as near to 21 as you can. Anything more is a bust. Number cards count their number, "
        "and J, Q and K count 10. An ace counts 11, which makes the total soft, or 1 if 11 would "
        "bust the hand: 5, A, A, 5 is 12."
    ),
    N_(
        "Everyone starts with the same play chips, and whoever has the most after the last round "
        "wins. If you cannot pay the ante or the smallest bet, you are out. The game ends sooner "
        "when one player is left or, in the casino, none."
    ),
    N_("In the casino only a gain is a win: you must end with more chips than you began with."),
    N_(
        "The pot game is played against each other. The last seat deals first, and the deal then "
        "moves on each round; the dealer acts last. All pay the ante and get two cards from a "
        "fresh deck: one face up, and a hole card that only its owner sees."
    ),
    N_(
        "There is one round of betting. Bet to raise the stake, call to match it (free until "
        "someone bets), or fold against a bet and lose what you have paid. A round has at most "
        "three bets, and the stake never passes the highest bet or what the poorest player still "
        "in can pay. If all but one fold, that player takes the pot without showing."
    ),
    N_(
        "Then each player in turn hits for face-up cards, and stands. At 21 or more you can only "
        "stand, and nobody is told of a bust. The hands are shown, and the best total takes the "
        "pot; 21 on two cards is nothing special. If the best total is tied, or all are bust, the "
        "pot goes to the dealer, even one who folded or bust."
    ),
    N_(
        "In the casino game (1-6 players) each plays against the house. Bet an even "
        "number of chips. You get two cards face up and the house gets one; 21 on those two is a "
        "blackjack. The shoe is shuffled between rounds once less than a quarter is left, and if "
        "it runs out within a round the discards are shuffled in."
    ),
    N_(
        "In seat order, hit or stand. On any two cards you may double: your bet doubles and you "
        "get just one more card. Two cards of one value may be split into hands with a bet each, "
        "up to four, which are dealt to and played in turn. Split aces get one card each and no "
        "more choices. 21 after a split is no blackjack. A hand of 21 stands by itself, and a "
        "bust hand loses."
    ),
    N_(
        "The house then draws until it has 17 or more. A blackjack pays 3 to 2. Beating the "
        "house, or staying in while it busts, pays 1 to 1. An equal total returns the bet."
    ),
    N_(
        "When the house shows an ace, you may first insure for half your bet, which pays 2 to 1 "
        "if the house makes blackjack. Its blackjack ties with yours. Against any other hand it "
        "takes just the opening bet, even after a double, a split or a surrender."
    ),
)

VERBS = {
    "bet": Verb(
        "b", N_("bet"), "bet 10", N_("Raise the stake to this. In the casino, open a round.")
    ),
    "call": Verb("c", N_("call bet"), "call", N_("Pot game: match the stake.")),
    "fold": Verb("f", N_("fold"), "fold", N_("Pot game: give up the round.")),
    "hit": Verb("h", N_("hit"), "hit", N_("Take a card.")),
    "stand": Verb("s", N_("stand"), "stand", N_("Take no more cards.")),
    "double": Verb(
        "d", N_("double down"), "double", N_("Casino: double the bet for one last card.")
    ),
    "split": Verb("x", N_("split"), "split", N_("Casino: make two hands of a pair.")),
    "surrender": Verb(
        "u", N_("surrender"), "surrender", N_("Casino, if allowed: give up for half the bet.")
    ),
    "insure": Verb("i", N_("insure"), "insure", N_("Casino: bet that the house has blackjack.")),
    "pass": Verb("p", N_("pass"), "pass", N_("Casino: take no insurance.")),
}

OPTIONS = {
    "mode": OptionWords(
        N_("Kind of game"),
        N_("Play each other for a pot, or play the house."),
        {"pot": N_("pot game"), "casino": N_("casino")},
    ),
    "chips": OptionWords(N_("Starting chips"), N_("The chips that each player starts with.")),
    "rounds": OptionWords(N_("Rounds"), N_("How many rounds are played.")),
    "max_bet": OptionWords(
        N_("Highest bet"), N_("The highest stake, or in the casino the highest opening bet.")
    ),
    "ante": OptionWords(N_("Ante"), N_("Pot game: what each player pays to be dealt in.")),
    "ties": OptionWords(
        N_("Tied pots"),
        N_(
            "Pot game. A shared pot goes to those who tied, or if all are bust, to all who "
            "stayed in. Odd chips go to the first of them after the dealer."
        ),
        {"dealer": N_("to the dealer"), "split": N_("shared")},
    ),
    "decks": OptionWords(N_("Decks"), N_("Casino: the decks in the shoe.")),
    "soft17": OptionWords(
        N_("House on soft 17"),
        N_("Casino: what the house does on a soft 17."),
        {"stand": N_("stands"), "hit": N_("hits")},
    ),
    "payout": OptionWords(N_("Blackjack pays"), N_("Casino: what a blackjack pays, rounded down.")),
    "surrender": OptionWords(
        N_("Surrender"), N_("Casino: a player's first decision may be to give up half the bet.")
    ),
}

PRESETS = {
    "pot": Preset(N_("Pot game"), {}, N_("Bet against each other, with one card hidden.")),
    "pot-split": Preset(N_("Pot game, ties shared"), {"ties": "split"}),
    "casino": Preset(N_("Casino"), {"mode": "casino"}, N_("Play against the house, even alone.")),
    "one-deck": Preset(N_("Casino, one deck"), {"mode": "casino", "decks": "1", "soft17": "hit"}),
    "high-stakes": Preset(
        N_("Casino, high stakes"),
        {
            "mode": "casino",
            "chips": "1000",
            "max_bet": "500",
            "rounds": "30",
            "surrender": "on",
        },
    ),
}

REFUSALS = {
    "chips_too_few": N_("Nobody could play a round: the starting chips must be at least {least}."),
    "max_bet_too_low": N_("In the casino the highest bet must be at least {least}."),
    "deal_not_two": N_("The deal must give two cards to each player who is still in."),
    "deal_too_short": N_("The deal has too few cards for a round."),
    "no_card_left": N_("There is no card left to draw."),
    "bets_used_up": N_("A round has at most three bets."),
    "stake_at_most": N_("The stake cannot go above {stake}."),
    "stake_range": N_("Bet from {least} to {most}."),
    "nothing_to_fold_to": N_("You can fold only against a bet. Calling is free."),
    "must_stand": N_("At 21 or more you can only stand."),
    "overdrew": N_("{seat} took a card at 21 or more."),
    "bet_range": N_("Bet an even number from {least} to {most}."),
    "cannot_afford": N_("That costs {cost}, and you have {chips}."),
    "double_too_late": N_("You can double only on two cards."),
    "not_a_pair": N_("Only two cards of one value can be split."),
    "too_many_hands": N_("You can split into at most four hands."),
    "surrender_off": N_("This table has no surrender."),
    "surrender_too_late": N_("You can surrender only as your first decision."),
}
