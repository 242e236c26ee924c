"""What a player can look up about War: its rules, moves, options and refusals."""

from client.i18n import N_
from client.present.presenter import OptionWords, Preset, Verb

RULES = (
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

VERBS = {"flip": Verb("space", N_("flip"), "flip", N_("Turn up your top card."))}

OPTIONS = {
    "down": OptionWords(
        N_("Cards face down"), N_("How many cards each player lays face down in a war.")
    ),
    "war": OptionWords(
        N_("Who goes to war"),
        N_("Everyone in the battle, or only those who tied."),
        {"all": N_("all players"), "tied": N_("tied players")},
    ),
    "pickup": OptionWords(
        N_("Cards won"),
        N_("How they go under the winner's stack."),
        {"ordered": N_("kept in order"), "shuffled": N_("shuffled")},
    ),
    "limit": OptionWords(
        N_("Battle limit"), N_("After this many battles the largest stack wins. 0 is no limit.")
    ),
}

PRESETS = {
    "one-down": Preset(N_("One card down"), {}),
    "three-down": Preset(N_("Three cards down"), {"down": "3"}),
    "fifty": Preset(N_("Fifty battles"), {"down": "3", "limit": "50"}),
}

REFUSALS = {"deal_empty": N_("The deal has no cards.")}
