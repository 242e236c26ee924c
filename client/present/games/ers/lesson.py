"""A first game of Egyptian Rat Slap."""

from client.i18n import N_
from client.present.lesson import Lesson, Step, deal, each

NO_SLAP = each("pass", 0, 1)

LESSON = Lesson(
    [deal("S4 D7 S7 HQ", "H4 C2 C3 D9")],
    [
        Step(
            0,
            "flip",
            N_("To win, get all the cards: you take turns to flip your top one onto the pile."),
        ),
        Step(
            0,
            "pass",
            N_("Anyone may slap after a flip, but a wrong slap costs a card, so let this one go."),
        ),
        Step(1, "pass"),
        Step(1, "flip"),
        Step(0, "slap", N_("Two of a rank in a row are a double: slap it, and the pile is yours.")),
        Step(1, "pass"),
        Step(0, "flip", N_("Whoever takes the pile flips next.")),
        *NO_SLAP,
        Step(1, "flip"),
        *NO_SLAP,
        Step(0, "flip", N_("Flip again, and keep an eye on the seven.")),
        Step(0, "slap", N_("Two of a rank with one card between are a sandwich: slap!")),
        Step(1, "pass"),
        Step(
            0,
            "flip",
            N_(
                "Next comes a queen, which gives {names[1]} two tries to flip"
                " a face card or lose the pile."
            ),
        ),
        *NO_SLAP,
        Step(1, "flip"),
        *NO_SLAP,
        Step(1, "flip"),
        *NO_SLAP,
    ],
    N_("Also slap two cards that make ten, and a king with a queen. In a real game, be quick!"),
)
