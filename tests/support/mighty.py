"""Small deals of Mighty. Hands are parted by `|`, and seat 0 declares unless a test bids."""

from tests.support.games import Puzzle

PLAIN = "H2 H3 | H4 H5 | H6 H7 | H8 H9 | D2 D3"
KEEP = [f"{seat} keep" for seat in range(5)]


def dealt(hands=PLAIN, kitty="", redeals=0, **options):
    """Any later deal has the same cards."""
    layout = hands.split("|"), kitty
    return Puzzle("mighty", *layout, redeals=[layout] * redeals, **options)


def in_turn(game, words):
    """Moves parted by commas, each made by the first seat awaited."""
    for text in filter(None, words.split(",")):
        game.play(f"{game.engine.awaited[0]} {text}")
    return game


def won_by_first(game, bid="S 13"):
    return in_turn(game, f"bid {bid}" + ", pass" * 4)


def declared(hands, bid="S 13", friend="none", **options):
    """At the first lead, with no kitty."""
    game = won_by_first(dealt(hands, misdeal="off", **options), bid)
    return in_turn(game, f"trump {bid[0]}, friend {friend}")


def second_trick(hands, bid="S 13", friend="none", last=False):
    """Seat 0 has won a trick of diamonds. Unless this is the `last`, all hold one more."""
    first = ["DK", "DQ", "DJ", "D10", "D9"]
    spare = [""] * 5 if last else ["D4", "D3", "D2", "D5", "D6"]
    parts = zip(first, hands.split("|"), spare, strict=True)
    return in_turn(declared("|".join(map(" ".join, parts)), bid, friend), ",".join(first))


def legal(game, seat=None):
    seat = game.engine.awaited[0] if seat is None else seat
    return {str(move).removeprefix("play ") for move in game.engine.legal(seat)}
