"""Pedrosky's rules page, its help and the words for its refusals."""

from client.i18n import N_
from client.present.presenter import OptionWords, Preset, Verb

RULES = (
    N_(
        "A game of memory. Make the sum of your face-down cards small, and call when you believe "
        "that nobody's is smaller."
    ),
    N_(
        "The Spanish deck runs from 1 to 12 in swords, cups, coins and cudgels, and has two "
        "jokers. Cards count their number, but a joker counts 20 and the 12 of swords nothing, "
        "though it is still a 12 for matching."
    ),
    N_(
        "You get four cards in numbered slots, and peek at two of them. Whatever you see, you see "
        "only once. Cards keep their slots, and a slot that is emptied is not filled again. One "
        "card from the stock starts the table pile; the top of that pile is the table card."
    ),
    N_(
        "On your turn, do one thing. Swap a card of yours for the table card. Burn two or more "
        "cards of one number, or a joker by itself. Match the table card, burning one or more "
        "cards of its number. Draw from the stock. Or call, even on your first turn. A joker in a "
        "hand or on the table goes with no card but another joker."
    ),
    N_(
        "Only you see a card that you draw, and it never makes your hand longer. Swap it for a "
        "card of yours, which goes on the pile; drop it on the pile; match it with cards of its "
        "number, which follow it onto the pile; or use its power."
    ),
    N_(
        "A card has a power only as it is drawn, and goes on the pile when the power is used. A 7 "
        "lets you look at a card of yours. An 8 lets you spy on another player's. A 9 trades one "
        "of yours for one of theirs, with neither seen. A joker matches any one card of yours. "
        "The whole table sees which slots you touch."
    ),
    N_(
        "Burned cards are turned up and go on the pile in the order that you name them. If you "
        "were wrong, they go back to their slots and you take the table card into a new slot. Any "
        "card that you drew is then dropped, and your turn is over."
    ),
    N_(
        "You always hold at least one card, so you cannot burn or match your last. You may burn "
        "two or more that are your whole hand, if there is a table card: it becomes your hand, in "
        "the lowest of their slots."
    ),
    N_(
        "An empty pile stays empty until a card is laid on it, and until then a penalty card "
        "comes unseen from the stock. If a turn ends with no stock, the pile is shuffled into a "
        "new one and a card is turned up."
    ),
    N_(
        "A call turns up every hand at once. If the caller alone has the lowest sum, it comes off "
        "their score; if not, it is added, with 10 more. The others add their sums in any case. "
        "The next player starts the next round. At 100 you leave the table, and the last one "
        "there wins. If the last players leave together, the lowest score among them wins."
    ),
    N_(
        "The other modes have no such points: the lowest sum wins the round, and a tie shares it. "
        "Practice is a single round. A league gives 3 for a round won alone and 1 for a shared "
        "one; the wins mode gives 1 for either. There the highest total wins the match."
    ),
)

VERBS = {
    "peek": Verb(
        "",
        N_("peek"),
        "peek 1 2",
        N_("See your first cards."),
        typing=N_(
            "A run of slots can be written 1-8. Swords are S, cups H, coins D and cudgels C."
        ),
    ),
    "draw": Verb("d", N_("draw one"), "draw", N_("Look at the top card of the stock.")),
    "swap": Verb(
        "s", N_("swap"), "swap 3", N_("Put the table card, or the card that you drew, in a slot.")
    ),
    "match": Verb(
        "m",
        N_("match"),
        "match 2",
        N_("Burn cards with the number of the table card, or of the card that you drew."),
    ),
    "burn": Verb("b", N_("burn"), "burn 1 4", N_("Burn cards of one number, or a joker alone.")),
    "call": Verb(
        "c",
        N_("call the round"),
        "call",
        N_("Knock twice: all hands are shown and scored."),
        confirm=N_("Call the round? All hands are then shown and scored."),
    ),
    "drop": Verb("x", N_("drop"), "drop", N_("Put the card that you drew on the pile.")),
    "look": Verb("l", N_("look"), "look 3", N_("With a drawn 7: see a card of yours.")),
    "spy": Verb(
        "y",
        N_("spy"),
        "spy NAME 2",
        N_("With a drawn 8: see another player's card."),
        typing=N_("Give their name, or their seat from 0."),
    ),
    "trade": Verb(
        "e",
        N_("trade"),
        "trade 1 NAME 2",
        N_("With a drawn 9: exchange a card of yours for another player's, unseen."),
    ),
    "again": Verb("a", N_("again"), "again", N_("Vote for another round.")),
    "stop": Verb("s", N_("stop"), "stop", N_("End an open-ended match.")),
}

OPTIONS = {
    "mode": OptionWords(
        N_("Kind of game"),
        N_("Stay under the target, practise for one round, or score for the rounds that you win."),
        {
            "points": N_("for points"),
            "league": N_("league"),
            "practice": N_("practice"),
            "wins": N_("for wins"),
        },
    ),
    "rounds": OptionWords(
        N_("Rounds"), N_("In a league, or a game for wins. With 0, it goes on until someone stops.")
    ),
    "decks": OptionWords(
        N_("Decks"), N_("Hands and peeks grow with the number of decks. A room takes up to 16.")
    ),
    "target": OptionWords(N_("Out at"), N_("The score at which a player leaves the table.")),
    "penalty": OptionWords(
        N_("Failed call costs"), N_("What a failed call costs, on top of the sum.")
    ),
    "powers": OptionWords(N_("Card powers"), N_("Whether a drawn 7, 8, 9 or joker has its power.")),
    "hand": OptionWords(N_("Cards dealt"), N_("Cards dealt to each player, for each deck.")),
    "peek": OptionWords(N_("Cards seen"), N_("Cards seen at the start, for each deck.")),
    "limit": OptionWords(
        N_("Turn limit"),
        N_(
            "After this many turns a round is scored with no caller, and after this many rounds "
            "the best score still in wins. 0 is no limit."
        ),
    ),
}

PRESETS = {
    "points": Preset(N_("Points to 100"), {}),
    "points-50": Preset(N_("Points to 50"), {"target": "50"}),
    "practice": Preset(N_("Practice round"), {"mode": "practice"}),
    "league": Preset(N_("League of five rounds"), {"mode": "league", "rounds": "5"}),
    "wins": Preset(N_("Wins, until someone stops"), {"mode": "wins"}),
    "two-decks": Preset(N_("Two decks, eight cards, to 200"), {"decks": "2", "target": "200"}),
    "three-decks": Preset(N_("Three decks, twelve cards, to 300"), {"decks": "3", "target": "300"}),
}

REFUSALS = {
    "decks_in_room": N_("In a room, the most decks is {most}."),
    "hand_missing": N_("The deal gives {seat} no cards, but a hand always has at least one."),
    "hand_unwanted": N_("The deal gives cards to {seat}, who has left the table."),
    "not_a_run": N_("'{word}' is not a run of slots. Write one like 1-8."),
    "slot_empty": N_("{seat} has no card in slot {slot}."),
    "slot_twice": N_("Slot {slot} is named twice."),
    "peek_count": N_("The number of slots to peek at is {count}."),
    "last_card": N_("A hand keeps its last card: it cannot be burned or matched."),
    "whole_hand": N_("A whole hand can be burned only when there is a table card to replace it."),
    "no_table_card": N_("There is no table card."),
    "no_stock": N_("There is no stock to draw from."),
    "not_a_rival": N_("Name another player who is still at the table."),
    "powers_off": N_("Powers are off in this game."),
    "power_missing": N_("That power needs a drawn {number}."),
    "false_power": N_("{seat} claimed the power of the number {number}, but drew {card}."),
}
