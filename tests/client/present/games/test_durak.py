"""Durak in words and pictures."""

from dataclasses import replace

import pytest

from client.files.languages import languages, use_language
from client.present.games.durak import PRESENTER
from client.present.look import Look
from engine.bots.bot import Turn
from engine.games.durak import events
from models.card import card
from tests.support.games import PEOPLE, Puzzle
from tests.support.tables import SMALL, both_sizes, drawn_table, spoken, where

LOOK = Look(PEOPLE[:3], 0)


def durak(*hands, stock="", **options):
    return Puzzle("durak", hands, stock, "H", **options)


def drawn(game, size=SMALL):
    view = game.engine.view(0)
    return drawn_table("durak", view, replace(LOOK, names=PEOPLE[: len(view.counts)]), size)


def asked(game):
    (seat,) = game.engine.awaited
    return game.engine.view(seat), Turn(game.engine, seat).moves


def offered(game, picked):
    view, moves = asked(game)
    held = [each for each in PRESENTER.hand(view, LOOK) if each.word in picked.split()]
    return [choice.move for choice in PRESENTER.choices(view, held, moves, LOOK)]


@both_sizes
def test_a_defence_lies_on_its_attack_and_both_can_be_read(size):
    game = durak("S6 D6 CA", "S9 CK C8", stock="DQ HJ").play("0 attack S6 D6", "1 beat S9")
    rows = [row for row in drawn(game, size).splitlines() if "Room" not in row]
    attacks, defence = (where("\n".join(rows), rank)[1] for rank in "69")
    assert rows[attacks].count("6") == 2
    assert defence > attacks
    assert 0 <= rows[defence].index("9") - rows[attacks].index("6") <= 2


@pytest.mark.parametrize("language", languages())
def test_six_pairs_fit_the_smallest_table(language):
    use_language(language)
    game = durak("S6 D6 C6 S7 D7 C9 HK", "S9 D9 C7 S10 D10 C10 CA", stock="CK HA")
    game.play("0 attack S6 D6 C6", "1 s9", "1 d9", "1 c7", "0 throw S7 D7 C9", "1 s10", "1 d10")
    picture = drawn(game)
    assert all(name in picture for name in ("6♠", "6♦", "6♣", "7♠", "7♦", "A♥"))
    assert picture.count("10") == 2


def test_the_trump_shows_under_the_stock_and_its_suit_stays_when_the_stock_is_gone():
    game = durak("S6 CA", "S9 CK", stock="DQ HJ")
    assert all(part in drawn(game) for part in ("J♥", "Stock: 2", "Discard: 0"))
    assert "Q" not in drawn(game)
    assert "▐J♥ ▐░░░▌▌" in drawn(game)
    game.play("0 attack S6", "1 beat S9", "0 pass")
    assert all(part in drawn(game) for part in ("Trump: ♥ hearts", "Stock: 0", "Discard: 2"))
    assert not set("J69") & set(drawn(game))


def test_the_sentences_tell_the_pairs_and_what_may_be_thrown():
    game = durak("S6 D6 CA", "S9 CK C8", stock="DQ HJ").play("0 attack S6 D6", "1 beat S9")
    assert spoken(PRESENTER, game.engine.view(0), LOOK) == [
        "Ann attacks Bo.",
        "Stock: 2, ending with J♥. On the table: 6♠ beaten by 9♠, 6♦ uncovered. Discard: 0. "
        "Trump: ♥ hearts. Room for 1 more, of rank: 6 9.",
    ]


@pytest.mark.parametrize(
    ("hand", "moves", "expected"),
    [
        ("S9", [], "Your lead: attack Bo."),
        ("S9 CK", ["0 s7"], "Beat 7♠, or take?"),
        ("S9 D7", ["0 s7"], "Beat 7♠, transfer or take?"),
        ("S6 D7", ["0 s7"], "You cannot beat 7♠. Transfer, or take?"),
        ("S6 CK", ["0 s7"], "You cannot beat 7♠, so take."),
        ("S9 CK", ["0 s7", "1 s9"], "Throw in against Bo, or pass?"),
        ("S9 CK", ["0 ca", "1 take"], "You have nothing to throw in, so pass."),
        ("S9 CK", ["0 s7", "1 take"], "Bo is taking. Throw in more, or pass?"),
    ],
)
def test_the_question_names_only_what_can_be_done(hand, moves, expected):
    view, legal = asked(durak("S7 C7 CA", hand, transfer="on", pile_on="on").play(*moves))
    assert PRESENTER.question(view, [move.verb for move in legal], LOOK) == expected


def test_a_card_with_several_uses_offers_each():
    game = durak("H6 S7 D7 CA CK", "H7 C8", transfer="on").play("0 attack S7 D7")
    assert offered(game, "H7") == ["beat S7 H7", "beat D7 H7", "transfer H7"]
    assert offered(game, "C8") == offered(game, "") == []


def test_a_throw_is_offered_even_if_it_is_beyond_those_listed():
    game = durak("H2 S2 D2 C2 D3 C3 H3 D4 C4 H4", "S3 S4 S9 SK DK CK", deck=52)
    game.play("0 attack S2", "1 beat S2 S3")
    view, moves = asked(game)
    singles = [move for move in moves if len(PRESENTER.words(move)) == 1]
    choices = PRESENTER.choices(view, PRESENTER.hand(view, LOOK)[:3], singles, LOOK)
    assert [choice.move for choice in choices] == ["throw C2 D2 C3"]


def test_each_seat_wears_its_role():
    def roles():
        return [PRESENTER.badge(game.engine.view(0), seat, LOOK).note for seat in range(3)]

    game = durak("S6 CA", "S9 D7", "DK").play("0 attack S6", "1 beat S9")
    assert roles() == ["attacks", "defends", ""]
    game.play("0 pass")
    assert roles() == ["passes", "defends", ""]
    game.play("2 pass", "1 attack D7", "2 beat DK")
    assert roles() == ["the fool", "safe", "safe"]


@pytest.mark.parametrize(
    ("hands", "options", "expected"),
    [
        (("S6", "S9 CA"), {}, "Bo is left holding cards"),
        (("S6", "S9"), {}, "a draw"),
        (("S6", "S9"), {"draws": "off"}, "Bo defended last"),
        (("S6 C6 C7", "S9"), {}, "Ann is left holding cards"),
    ],
)
def test_the_verdict_names_the_fool(hands, options, expected):
    engine = durak(*hands, **options).play("0 attack S6", "1 beat S9").engine
    assert expected in PRESENTER.verdict(engine.outcome, engine.view(0), LOOK)


def test_the_table_waits_only_after_the_last_card_is_covered():
    game = durak("S6 D6 CA", "S9 D9 C8").play("0 attack S6 D6", "1 beat S9", "1 beat D9")
    first, last = (event for event in game.events if isinstance(event, events.Covered))
    assert PRESENTER.pause(first) == 0 < PRESENTER.pause(last)


def test_tallies_count_for_their_own_seat():
    taken = events.PickedUp(1, (card("S6"),))
    assert [list(PRESENTER.tally(taken, seat)) for seat in (0, 1)] == [[], ["picked_up"]]


def test_the_table_says_who_the_partners_are():
    game = durak("H6", "D6", "C6", "S6", teams="on")
    assert "Ann and Cy against Bo and Di" in drawn(game)


def test_a_player_who_is_out_shares_the_fate_of_their_partner():
    game, look = durak("H6", "D6 D7", "", "", teams="on"), Look(PEOPLE[:4], 0)

    def roles():
        return [PRESENTER.badge(game.engine.view(0), seat, look).note for seat in range(4)]

    assert roles() == ["attacks", "defends", "out", "out"]
    game.play("0 attack H6", "1 take")
    assert roles() == ["safe", "the fool", "safe", "the fool"]
    verdict = PRESENTER.verdict(game.engine.outcome, game.engine.view(0), look)
    assert verdict == "The other team is out, so Bo and Di are the fools!"
