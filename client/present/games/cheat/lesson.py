"""A first game of Cheat."""

from client.i18n import N_
from client.present.lesson import Lesson, Step, deal, each

LESSON = Lesson(
    [deal("S2 HK C8", "D3 SQ", "C4 H7 D9")],
    [
        Step(
            0,
            "play S2",
            N_(
                "To win, get rid of your cards, one a turn and face down: a"
                " two is due, and you have one."
            ),
        ),
        *each("pass", 1, 2),
        Step(1, "play D3"),
        Step(
            0,
            "pass",
            N_(
                "The rank rises every turn, and a wrong call costs you "
                "the pile, so let this three go."
            ),
        ),
        Step(2, "pass"),
        Step(2, "play C4"),
        *each("pass", 0, 1),
        Step(
            0,
            "play HK",
            N_("A five is due and you have none, so you have to lie: lay the king as a five."),
        ),
        *each("pass", 1, 2),
        Step(1, "play SQ"),
        Step(
            0,
            "call",
            N_(
                "That was the last card that {names[1]} had, and it wins"
                " if nobody objects, so call."
            ),
        ),
        Step(2, "pass"),
        Step(2, "play H7"),
        Step(
            0, "pass", N_("The liar took the whole pile, but this seven may well be true, so pass.")
        ),
        Step(1, "pass"),
        Step(
            0,
            "play C8",
            N_("You kept a true card for last, and no call can hurt that: lay the eight."),
        ),
        *each("call", 1, 2),
    ],
    N_("The wrong callers shared the pile. A real game deals the whole deck."),
)
