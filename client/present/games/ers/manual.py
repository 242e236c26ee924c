"""What a player can look up about Egyptian Rat Slap: its rules, moves, options and refusals."""

from client.i18n import N_
from client.present.presenter import OptionWords, Preset, Verb

RULES = (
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

VERBS = {
    "flip": Verb("space", N_("flip"), "flip", N_("Turn up your top card.")),
    "slap": Verb("s", N_("slap"), "slap", N_("Slap the pile, if you see a pattern.")),
    "pass": Verb("p", N_("pass"), "pass", N_("Let the card go by without waiting.")),
}

OPTIONS = {
    "slaps": OptionWords(
        N_("Patterns"),
        N_(
            "The five usual patterns, all of them, or none, which is Beggar-my-neighbour. A "
            "pattern's own option overrides this unless it is auto."
        ),
        {"standard": N_("standard"), "all": N_("all"), "none": N_("none")},
    ),
    "double": OptionWords(N_("Double"), N_("The top two cards have one rank.")),
    "sandwich": OptionWords(N_("Sandwich"), N_("The top and third cards have one rank.")),
    "tens": OptionWords(N_("Tens"), N_("The top two cards add up to ten.")),
    "marriage": OptionWords(N_("Marriage"), N_("The top two cards are K and Q.")),
    "divorce": OptionWords(N_("Divorce"), N_("The top and third cards are K and Q.")),
    "tens_sandwich": OptionWords(N_("Tens sandwich"), N_("The top and third cards add up to ten.")),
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
    "slap_in": OptionWords(N_("Slapping back in"), N_("Whether a player with no cards may slap.")),
    "limit": OptionWords(
        N_("Flip limit"), N_("After this many flips the largest stack wins. 0 is no limit.")
    ),
}

PRESETS = {
    "usual": Preset(N_("The usual patterns"), {}),
    "doubles": Preset(
        N_("Doubles and sandwiches"), {"slaps": "none", "double": "on", "sandwich": "on"}
    ),
    "every": Preset(N_("Every pattern"), {"slaps": "all"}),
    "beggar": Preset(N_("Beggar-my-neighbour"), {"slaps": "none"}),
}

REFUSALS = {"deal_empty": N_("The deal has no cards.")}
