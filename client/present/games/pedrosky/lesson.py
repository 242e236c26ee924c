"""A first game of Pedrosky."""

from client.i18n import N_
from client.present.lesson import Lesson, Step, deal

LESSON = Lesson(
    [deal("D11 C5 H5 D10", "H9 S6 D3 C6", stock="H2 C10 S7 D4 H11 C1 S10 C3")],
    [
        Step(
            0,
            "peek 1 2",
            N_(
                "The lowest sum wins, but your cards lie face down: peek at two, and remember them."
            ),
        ),
        Step(1, "peek 1 2"),
        Step(0, "swap 1", N_("Slot 1 holds an 11 and the table shows a 2, so swap them.")),
        Step(1, "draw"),
        Step(1, "drop"),
        Step(0, "draw", N_("The table card is too high now, so draw from the stock instead.")),
        Step(0, "look 3", N_("A drawn 7 lets you look at a card of your own: try slot 3.")),
        Step(1, "draw"),
        Step(1, "swap 1"),
        Step(
            0,
            "burn 2 3",
            N_("Slots 2 and 3 are both fives, and cards of one number can be burned together."),
        ),
        Step(1, "draw"),
        Step(1, "drop"),
        Step(
            0, "draw", N_("You are down to a 2 and a card that you have never seen, so draw again.")
        ),
        Step(
            0,
            "swap 4",
            N_("A 1 is almost surely lower than the unknown card, so put it in slot 4."),
        ),
        Step(1, "draw"),
        Step(1, "drop"),
        Step(0, "call", N_("Your sum is 3, which is hard to beat: call, and all hands are shown.")),
    ],
    N_("In a match your sums add up and 100 puts you out, but a good call takes points off."),
    {"mode": "practice"},
)
