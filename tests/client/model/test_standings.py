"""A room's standings, and what its host cannot take back."""

import pytest
from msgspec.structs import replace

from client.core import actions
from client.core.updates import SeasonRead, Standing, Standings
from tests.client.model.player import GUEST, HOST, Staged

TONIGHT = (Standing("Bo", "cheat", 2, 2), Standing("Ann", "cheat", 2, 0))
STANDINGS = Standings(
    TONIGHT, (*TONIGHT, Standing("ANN", "war", 9, 5), Standing("Cy", "war", 9, 4)), 2
)
RANKED = replace(HOST, standings=STANDINGS, may_close=True)


def test_a_lobby_shows_the_leaders_with_those_who_have_not_come(bo):
    bo.tell(replace(GUEST, standings=Standings(number=1)))
    assert not (bo.body.standings or bo.body.leaders.lines())
    bo.tell(replace(GUEST, standings=STANDINGS))
    assert bo.body.leaders.lines() == [
        "Tonight: ANN 0/2, Bo 2/2",
        "Season 2: ANN 5/11, Cy 4/9, Bo 2/2",
    ]
    assert not bo.body.upkeep


def test_the_standings_have_each_game_and_lead_to_earlier_seasons(bo):
    bo.tell(RANKED)
    bo.press("Standings")
    bo.tell(SeasonRead(STANDINGS))
    grids = bo.screen.sheets[-1].grids
    assert [grid.headings[0] for grid in grids] == ["All games", "Cheat", "War"]
    assert grids[2].rows == [["ANN", "5/9"], ["Cy", "4/9"]]
    bo.press("Season 1")
    assert bo.actions == [actions.ReadSeason(), actions.ReadSeason(1)]
    bo.tell(SeasonRead(Standings((), TONIGHT, 1), ended=86400))
    (sheet,) = bo.screen.sheets
    assert [button.label for button in sheet.buttons] == ["Season 2"]
    assert bo.app.press(sheet.close) and not bo.screen.sheets


@pytest.mark.parametrize(
    ("label", "action"),
    [
        ("New season", actions.NewSeason()),
        ("New link", actions.NewLink()),
        ("Delete the room", actions.DeleteRoom()),
    ],
)
def test_what_cannot_be_taken_back_is_asked_first(bo, label, action):
    bo.tell(RANKED)
    bo.press(label)
    assert [each.label for each in bo.screen.sheets[-1].buttons if each.weight == "main"] == [
        "Cancel"
    ]
    bo.press("Cancel")
    assert not (bo.actions or bo.screen.sheets)
    bo.press(label), bo.press(label)
    assert bo.actions == [action]


def test_a_guest_who_hosts_on_anothers_machine_cannot_close_the_room():
    bo = Staged()
    bo.tell(replace(RANKED, may_close=False))
    assert [button.label for button in bo.body.upkeep] == ["New season"]
