"""A first game of Mighty."""

from client.i18n import N_
from client.present.lesson import Lesson, Step, deal, each


def _plays(first: int, cards: str) -> list[Step]:
    return [Step(seat, f"play {card}") for seat, card in enumerate(cards.split(), first)]


LESSON = Lesson(
    [
        deal(
            "JK HA HK S10 D10",
            "SJ CQ DQ HJ S4",
            "SA C10 DK HQ S5",
            "SQ CA DA H3 C4",
            "SK CK H10 H2 C5",
            stock="CJ DJ C2",
        )
    ],
    [
        Step(
            0,
            "bid H 14",
            N_(
                "Each 10, J, Q, K and A is a point: promise to win 14 of "
                "the 20, with hearts as trump."
            ),
        ),
        *each("pass", 1, 2, 3, 4),
        Step(
            0,
            "discard C2 D10 DJ",
            N_(
                "The highest bidder takes three more cards and puts three"
                " away, whose points are safe."
            ),
        ),
        Step(
            0,
            "trump H",
            N_("You could change the trump at the price of a higher bid, but keep hearts."),
        ),
        Step(
            0,
            "friend SA",
            N_(
                "Call the ace of spades, the mighty, which beats all: its "
                "holder is your secret friend."
            ),
        ),
        Step(
            0,
            "play S10",
            N_("The first lead cannot be a trump, so lead a spade, and see who has the mighty."),
        ),
        *_plays(1, "SJ SA SQ SK"),
        *_plays(2, "C10 CA CK"),
        Step(
            0,
            "play CJ",
            N_(
                "{names[2]} is your friend and won you five points, but "
                "now you have to follow suit."
            ),
        ),
        Step(1, "play CQ"),
        *_plays(3, "DA H10"),
        Step(
            0,
            "play JK",
            N_(
                "A trump beats that ace, but the joker beats trumps, except"
                " in the first and last tricks."
            ),
        ),
        *_plays(1, "DQ DK"),
        Step(
            0,
            "play HA",
            N_("The winner of a trick leads the next: lead your best trump, to draw out theirs."),
        ),
        *_plays(1, "HJ HQ H3 H2"),
        Step(0, "play HK", N_("Nobody can beat your last trump, so take the last trick with it.")),
        *_plays(1, "S4 S5 C4 C5"),
    ],
    N_("You and your friend made the bid, so the other three pay. A real deal has ten tricks."),
    {"misdeal": "off"},
)
