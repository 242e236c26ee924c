"""A first game of War."""

from client.i18n import N_
from client.present.lesson import Lesson, Step, deal, each

LESSON = Lesson(
    [deal("SK S3 H7 C2 SA", "D5 D9 C7 H3 DQ")],
    [
        Step(
            0,
            "flip",
            N_("To win, get all the cards: both flip their top one, and the higher takes the two."),
        ),
        Step(1, "flip"),
        Step(0, "flip", N_("Your king won, and both cards went under your stack, so flip again.")),
        Step(1, "flip"),
        Step(
            0,
            "flip",
            N_(
                "The next two will tie, which means war: one more card "
                "face down, and another decides."
            ),
        ),
        Step(1, "flip"),
        Step(
            0,
            "flip",
            N_("The ace is the highest card, and now those that you won come round again."),
        ),
        Step(1, "flip"),
        *each("flip", 0, 1),
    ],
    N_("A real game deals the whole deck. There is nothing to decide, so fast-forward at will."),
)
