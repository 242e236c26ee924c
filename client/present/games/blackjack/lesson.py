"""A first game of Blackjack."""

from client.i18n import N_
from client.present.lesson import Lesson, Step, deal

LESSON = Lesson(
    [
        deal("SK H9", "D8 C10", stock="C2"),
        deal("C6 HK", "SA D10", stock="C2"),
        deal("SA H5", "C10 D7", stock="D9 C5 C2"),
    ],
    [
        Step(
            0,
            "bet 10",
            N_("The total nearest to 21 takes the pot, and a king counts 10, so bet on your 19."),
        ),
        Step(1, "call"),
        Step(0, "stand", N_("Anything over 21 is a bust, so stand, and take no more cards.")),
        Step(1, "stand"),
        Step(1, "bet 10"),
        Step(
            0,
            "fold",
            N_(
                "{names[1]} shows an ace and bets, and your 16 is poor: "
                "fold, and lose only the ante."
            ),
        ),
        Step(0, "call", N_("Until someone bets, calling keeps you in for free.")),
        Step(1, "call"),
        Step(
            0,
            "hit",
            N_("An ace counts 11, or 1 if that would bust you, so another card is safe: hit."),
        ),
        Step(
            0,
            "hit",
            N_(
                "Now the ace counts 1, and 15 is unlikely to beat a hand "
                "that shows a ten, so hit again."
            ),
        ),
        Step(0, "stand", N_("That makes 20, so stand.")),
        Step(1, "stand"),
    ],
    N_("The most chips after the last round win. The casino preset plays against the house."),
    {"rounds": "3"},
)
