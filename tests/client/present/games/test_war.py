"""War in words and pictures."""

from client.core.updates import Scene
from client.present.games.war import PRESENTER
from client.present.look import Look
from engine.dealing.open import Layout, StackedDealer
from engine.games.war import Flip, Flipped, Staked, Tied, Won
from tests.support.games import PEOPLE, new_engine
from tests.support.tables import SMALL, both_sizes, drawn_table, new_board, spoken, text_of

LOOK = Look(PEOPLE[:2], 0)
WAR = "S9 SQ SA", "H9 HJ H3"


def scenes(hands, **options):
    """Each event of the first battle, with its view."""
    dealer = StackedDealer([Layout([hand.split() for hand in hands])])
    engine, heard = new_engine("war", len(hands), options, dealer), []
    engine.start(lambda event, to: heard.append((event, engine.view(0))))
    for seat in engine.awaited:
        engine.play(seat, Flip())
    return heard


def drawn(view, size=SMALL, names=PEOPLE[:2]):
    """In ASCII, where a rank is one character however large the card is."""
    return drawn_table("war", view, Look(names, 0, ascii=True), size)


def test_a_war_is_told_step_by_step():
    assert [PRESENTER.tell(event, LOOK) for event, _ in scenes(WAR)[1:]] == [
        "Ann 9♠, Bo 9♥.",
        "Ann and Bo tie on 9. WAR!",
        "2 cards go face down.",
        "Ann A♠, Bo 3♥.",
        "Ann wins the war: 6 cards!",
        "Bo has no cards left, and is out.",
    ]


@both_sizes
def test_a_war_has_a_banner_and_its_stakes_and_hides_the_cards_laid_down(size):
    pictures = {type(event): drawn(view, size) for event, view in scenes(WAR)}
    assert "WAR!" in pictures[Tied]
    assert "4 cards at stake" in pictures[Staked]
    assert "Ann wins the war" in pictures[Won]
    assert not {"Q", "J"} & set("".join(pictures.values()))


def test_a_flip_stays_on_the_table_until_the_next():
    dealer = StackedDealer([Layout([["SK", "S7"], ["HQ", "H8"]])])
    engine, board = new_engine("war", 2, {}, dealer), new_board("war", ascii=True)
    engine.start(lambda event, to: board.tell(Scene(engine.view(0), (), event)))
    for ranks in ("KQ", "78"):
        for seat in engine.awaited:
            engine.play(seat, Flip())
        board.tell(Scene(engine.view(0), engine.awaited))
        assert not any(engine.view(0).laid)
        assert set("KQ78") & set(text_of(board.draw_table(50, 20))) == set(ranks)


@both_sizes
def test_the_deciding_cards_stay_in_sight_in_the_longest_war(size):
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9"]
    hands = [
        " ".join(suit + rank for rank in ranks) + f" {suit}{last}" for suit, last in ("SK", "HQ")
    ]
    *_, view = (v for e, v in scenes([*hands, "", "", "", ""], down=0) if isinstance(e, Flipped))
    assert all(part in drawn(view, size, PEOPLE) for part in ("K", "Q", "NUMBER 8"))


def test_a_player_whose_last_card_is_on_the_table_is_not_out_yet():
    outs = [PRESENTER.badge(view, 1, LOOK).out for _, view in scenes(WAR)]
    assert outs == [False] * (len(outs) - 1) + [True]


def test_the_sentences_list_the_table():
    view = next(view for event, view in scenes(WAR) if isinstance(event, Won))
    assert spoken(PRESENTER, view, LOOK) == [
        "Ann wins the war: 6 cards!",
        "Battle 1.",
        "Ann: 9♠ ?? A♠.",
        "Bo: 9♥ ?? 3♥.",
    ]


def test_a_war_won_counts_in_both_tallies():
    won = Won(0, 6, 1, False)
    assert list(PRESENTER.tally(won, 0)) == ["battles_won", "wars_won"]
    assert not list(PRESENTER.tally(won, 1))
