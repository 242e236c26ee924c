"""War in words and pictures."""

from dataclasses import replace

import pytest

from client.present.games.war import PRESENTER
from client.present.look import Look
from engine.dealing.open import Layout, StackedDealer
from engine.games.war import Flip, Flipped, Staked, Tied, Won
from tests.support.games import PEOPLE, new_engine

SMALL = Look(PEOPLE[:2], 0)
LARGE = replace(SMALL, width=76, height=20)
WAR = "S9 SQ SA", "H9 HJ H3"


def scenes(hands, **options):
    """Each event of the first battle, with its view."""
    dealer = StackedDealer([Layout([hand.split() for hand in hands])])
    engine, heard = new_engine("war", len(hands), options, dealer), []
    engine.start(lambda event, to: heard.append((event, engine.view(0))))
    for seat in engine.awaited:
        engine.play(seat, Flip())
    return heard


def drawn(view, look):
    return "\n".join(line.plain for line in PRESENTER.table(view, look))


def test_a_war_is_told_step_by_step():
    assert [PRESENTER.tell(event, SMALL) for event, _ in scenes(WAR)[1:]] == [
        "Ann 9♠, Bo 9♥.",
        "Ann and Bo tie on 9. WAR!",
        "2 cards go face down.",
        "Ann A♠, Bo 3♥.",
        "Ann wins the war: 6 cards!",
        "Bo has no cards left, and is out.",
    ]


@pytest.mark.parametrize("look", [SMALL, LARGE, replace(SMALL, ascii=True)])
def test_a_war_has_a_banner_and_its_stakes_and_the_table_keeps_its_size(look):
    pictures = {type(event): drawn(view, look) for event, view in scenes(WAR)}
    assert "W A R !" in pictures[Tied]
    assert "4 cards at stake" in pictures[Staked]
    assert "Ann wins the war" in pictures[Won]
    assert not {"Q", "J"} & set("".join(pictures.values()))
    assert len({picture.count("\n") for picture in pictures.values()}) == 1


@pytest.mark.parametrize("width", [46, 76])
def test_the_deciding_cards_stay_in_sight_in_the_longest_war(width):
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9"]
    hands = [
        " ".join(suit + rank for rank in ranks) + f" {suit}{last}" for suit, last in ("SK", "HQ")
    ]
    look = Look(PEOPLE, 0, width, 20)
    *_, view = (v for e, v in scenes([*hands, "", "", "", ""], down=0) if isinstance(e, Flipped))
    assert all(part in drawn(view, look) for part in ("K", "Q", "N U M B E R   8"))


def test_a_player_whose_last_card_is_on_the_table_is_not_out_yet():
    outs = [PRESENTER.badge(view, 1, SMALL).out for _, view in scenes(WAR)]
    assert outs == [False] * (len(outs) - 1) + [True]


def test_the_summary_lists_the_table():
    view = next(view for event, view in scenes(WAR) if isinstance(event, Won))
    assert PRESENTER.summary(view, SMALL) == ["Battle 1: Ann 9♠ ?? A♠, Bo 9♥ ?? 3♥."]


def test_a_war_won_counts_in_both_tallies():
    won = Won(0, 6, 1, False)
    assert list(PRESENTER.tally(won, 0)) == ["battles_won", "wars_won"]
    assert not list(PRESENTER.tally(won, 1))
