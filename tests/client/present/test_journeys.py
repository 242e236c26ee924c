"""Which cards go where, worked out from two tables."""

from client.present.journeys import journeys, places
from client.present.look import Look
from client.present.presenter import find_presenter
from tests.support.games import PEOPLE, Puzzle


def made(game, *moves):
    """The journeys from the table before these moves to the table after them, as seat 0 sees it."""
    presenter, count = find_presenter(game.engine.game.name), len(game.engine.players)
    look = Look(PEOPLE[:count], 0)

    def now():
        view = game.engine.view(0)
        badges = [presenter.badge(view, seat, look) for seat in range(count)]
        return places(presenter.table(view, look), badges)

    before = now()
    game.play(*moves)
    return {(each.source, each.target, str(each.face)) for each in journeys(before, now())}


def test_a_play_goes_from_its_seat_to_the_pile_face_down_and_the_pile_comes_back():
    game = Puzzle("cheat", ["S2 S9", "H9 H4", "D5 D6"])
    assert made(game, "0 play S2") == {("seat 0", "0.0", "None")}
    assert made(game, "1 pass", "2 pass") == {("0.0", "pile", "None")}
    assert made(game, "1 play H9") == {("seat 1", "1.0", "None")}
    assert made(game, "0 call", "2 pass") == {("pile", "seat 1", "None")}


def test_cards_that_are_seen_travel_face_up():
    game = Puzzle("durak", ["S6 CA", "S9 CK"], "", "H")
    assert made(game, "0 attack S6") == {("seat 0", "S6", "S6")}
    assert made(game, "1 take") == {("S6", "seat 1", "S6")}


def test_a_card_that_is_turned_over_goes_nowhere():
    game = Puzzle("blackjack", ["S5 HA", "D9 CQ"], "DA C5 DK", rounds=1).play("0 call", "1 call")
    assert made(game, "0 hit") == {("stock", "1.0.0.2", "DA")}
    assert made(game, "0 stand", "1 stand") == set()
