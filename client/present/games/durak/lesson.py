"""A first game of Durak."""

from client.i18n import N_
from client.present.lesson import Lesson, Step, deal

LESSON = Lesson(
    [deal("H6 S7 D9 C10", "S9 DJ HA C8 S10 D6 C7", stock="H8")],
    [
        Step(
            0,
            "attack S7",
            N_(
                "Whoever is left with cards is the fool, so shed your weak"
                " ones: attack with the seven."
            ),
        ),
        Step(1, "beat S7 S9"),
        Step(
            0, "throw D9", N_("You may throw in any rank that is on the table, and now a nine is.")
        ),
        Step(1, "beat D9 DJ"),
        Step(
            0,
            "pass",
            N_("You have nothing more that fits, so pass: the cards are discarded, and you draw."),
        ),
        Step(1, "attack HA"),
        Step(
            0,
            "take",
            N_(
                "Hearts are trump and nothing beats their ace, so take "
                "it, and lose your turn to lead."
            ),
        ),
        Step(1, "attack C8"),
        Step(
            0,
            "beat C8 C10",
            N_("A higher card of the same suit beats an attack: cover the eight with your ten."),
        ),
        Step(1, "throw S10"),
        Step(
            0,
            "beat S10 H6",
            N_("You have no spade, but even the lowest trump beats any other suit."),
        ),
        Step(1, "throw D6"),
        Step(
            0,
            "beat D6 H8",
            N_("Your six let another six in, so beat that too, with the cheaper of your trumps."),
        ),
        Step(1, "pass"),
        Step(
            0,
            "attack HA",
            N_(
                "Beating everything gives you the lead, and with the stock"
                " gone, an empty hand is safe."
            ),
        ),
        Step(1, "take"),
    ],
    N_("In a real game you draw back up to six cards, so save your trumps for the end."),
)
