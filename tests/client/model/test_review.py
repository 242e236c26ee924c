"""The review: the ways to it, what it shows, and playing on from a position."""

from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from client.core import actions, updates
from client.core.plans import Learning, Setup, Solo
from client.core.review import Review
from client.core.stored import FinishedGame
from client.files.archive import load_record
from client.model.screen import MenuBody, ReviewBody, TableBody, WaitingBody
from engine.record import Record, record_of
from tests.client.model.player import ANN, BO, GUEST, HOST, Player
from tests.simulator.device import press_something
from tests.support.games import KINGS, Puzzle, finished, replayed

FORMATS = Path(__file__).parents[2] / "formats"
REASON = "You held 3 of the 4 kings, so 2 kings had to be a lie."


def kings(**changes):
    return msgspec.convert(KINGS | changes, Record)


def keep(player, record):
    player.machine.records["kept"] = FinishedGame(1, "kept", record.game, 0), record


def worked_out(player):
    def done():
        return isinstance(body := player.body, ReviewBody) or body.buttons

    player.wait(0)
    assert done() or player.wait(60, done)
    return player.body


def review(player, record):
    """From the menu's list."""
    keep(player, record)
    player.press("Replays")
    player.press("Review")
    return worked_out(player)


def play_out(player):
    rng = Random(0)
    while not player.until_asked().ending:
        press_something(player.app, rng)
        player.wait(0.05)
    return player.body


def test_a_mistake_is_shown_as_the_player_saw_it_and_the_truth_apart(ann):
    body = review(ann, kings())
    assert msgspec.structs.astuple(body.critique) == (
        "",
        "Your move: pass",
        "Better: call",
        REASON,
        "The cards were: 9♥ 8♥",
    )
    assert (ann.screen.title, len(body.table.hand)) == ("Mistake 1 of 1", 3)
    assert "2 kings" in body.table.log[-1].text
    assert "H9" not in msgspec.json.encode(body.table, enc_hook=str).decode()
    ann.press("Back")
    assert ann.sheet.title == "Replays"


def test_the_cards_of_the_better_move_are_marked(ann):
    record = record_of(Puzzle("cheat", ["S2", "D3 D4"]).engine, seat=0)
    deal = replace(record.deal, hands=[["S2", "H2"], ["D3", "D4"]])
    body = review(ann, replace(record, options={"cards": 2}, deal=deal, moves=[(0, "play H2")]))
    assert [card.state for card in body.table.hand] == ["picked", "picked"]
    assert (body.critique.played, body.critique.truth) == ("Your move: play 2♥ as 2", "")


def test_in_pedrosky_it_recalls_the_cards_that_the_player_had_peeked_at(ann):
    game = Puzzle("pedrosky", ["S7 H1 D5 C6", "S2 H3 D4 C5"], "H4 D7 C7", mode="practice")
    game.play("0 peek 1 3", "1 peek 1 2", "0 call")
    body = review(ann, record_of(game.engine, seat=0))
    assert body.critique.memory == "You had seen: 1: 7†, 3: 5◉"


def test_cheat_has_three_steps_and_they_stop_at_either_end(ann):
    review(ann, record_of(finished("cheat", 3, {"limit": 20}, 0), seat=0))
    headings = []
    for step in (-1, 1, 2, 3):
        assert ann.app.press(ann.body.go, str(step))
        headings.append(ann.screen.title)
    assert [heading.split()[1:] for heading in headings] == [[n, "of", "3"] for n in "1233"]


def test_with_nothing_to_fault_it_says_so(ann):
    body = review(ann, kings(moves=[KINGS["moves"][0], [1, "call"]]))
    assert (body.text, ann.labels) == ("The best bot finds no fault with your moves.", ["Back"])


def test_it_shows_progress_and_leaving_stops_the_work(ann):
    opened, judged = Review(record_of(finished("cheat", 3, {"limit": 20}, 0), seat=0)), []
    judgements = opened.judgements()
    opened.judgements = lambda: (judged.append(each) or each for each in judgements)
    ann.app.review(opened)
    assert (ann.body.done, judged) == (0, [])
    assert ann.wait(1, lambda: ann.body.done >= 0.5)
    assert ann.body.text == f"Going through your moves... {ann.body.done:.0%}"
    so_far = len(judged)
    ann.press("Back")
    ann.wait(5)
    assert (type(ann.body), len(judged)) == (MenuBody, so_far)


def test_a_record_that_cannot_be_reviewed_leaves_the_list_open_and_says_why(ann):
    keep(ann, kings(moves=[[1, "play S7"]]))
    ann.press("Replays")
    ann.press("Review")
    assert (ann.sheet.title, ann.message.split(":")[0]) == ("Replays", "Move 0")


def test_a_record_without_a_seat_may_have_to_ask_who_played(ann):
    keep(ann, kings(seat=None, players=["Badger", "Heron", "Lynx"]))
    ann.press("Replays")
    ann.press("Review")
    ann.press("Heron")
    assert worked_out(ann).critique.reason == REASON


def test_a_record_of_the_second_release_is_reviewed_and_played_on(ann):
    saved = msgspec.json.decode((FORMATS / "2" / "unfinished.json").read_bytes())
    record = msgspec.convert(saved["record"], Record)
    # Ann then lets Badger's last cards go by.
    ending = [(0, "pass"), (0, "play H9 C5"), (1, "pass")]
    body = review(ann, replace(record, moves=[*record.moves, *ending]))
    assert (body.table.seat, body.critique.better) == (1, "Better: call")
    ann.press("Play from here")
    assert cards_of(ann.until_asked()) == cards_of(body.table)


def cards_of(table):
    return [card.held for card in table.hand], [plate.badge for plate in table.seats]


@pytest.mark.parametrize("path", sorted(FORMATS.glob("1/records/*.json")), ids=lambda p: p.stem)
def test_a_record_of_the_first_release_is_reviewed_and_played_on(ann, path):
    record = load_record(path)
    body = review(ann, record := replace(record, moves=record.moves[:18]))
    if isinstance(body, WaitingBody):
        assert not any(each and each.disagrees for each in Review(record).judgements())
        return
    ann.press("Play from here")
    table = ann.until_asked()
    assert (table.seat, cards_of(table)) == (body.table.seat, cards_of(body.table))


def test_a_game_from_a_position_is_a_new_one_that_never_counts(ann):
    review(ann, record := kings())
    ann.press("Play from here")
    assert ann.until_asked().prompt.ask
    assert ann.message == "This game stays out of your statistics."
    ann.press("Cheat!")
    ann.wait(0.5)
    ann = ann.restarted()
    ann.press("Resume a game")
    play_out(ann)
    (_listed, original), (_listed, new) = ann.machine.records.values()
    assert (original, new.moves[:2]) == (record, [record.moves[0], (1, "call")])
    assert replayed(new).outcome
    assert not any(ann.machine.results.values())


def test_a_game_against_bots_ends_with_a_review_that_leads_back_or_to_a_position(ann):
    ann.play("cheat", {"limit": "8"})
    assert not ann.app.press("review")
    ending = play_out(ann).ending
    assert ann.labels == ["Rematch", "Review", "Another game", "Leave"]
    ann.press("Review")
    worked_out(ann)
    ann.press("Back")
    assert ann.body.ending == ending
    ann.press("Review")
    seen = worked_out(ann).table
    ann.press("Play from here")
    assert cards_of(table := ann.until_asked()) == cards_of(seen)
    assert all("easy" in plate.about[0] for plate in table.seats if plate.bot)


def test_a_lesson_has_no_review(ann):
    ann.app.sit(Learning("Ann", "war"))
    play_out(ann)
    assert "Review" not in ann.labels


@pytest.mark.parametrize("pressed", [True, False])
def test_a_game_that_a_bot_played_offers_a_review_for_a_while(pressed):
    ann, ended = Player(pace="fast"), []
    ann.app.shell.autoplay = "random"
    ann.app.sit(Solo("Ann", Setup("cheat", {"limit": "8"}), seed=1), ended.append)
    assert ann.wait(120, lambda: not ann.app.visit)
    assert (ann.labels, ended) == (["Review", "Leave"], [])
    if pressed:
        ann.press("Review")
    ann.wait(10)
    assert ended == ([] if pressed else [None])
    if pressed:
        ann.press("Play from here")
        assert ann.until_asked().prompt.ask


def end_a_game(player, lobby=GUEST, seat=1):
    engine = replayed(record := kings())
    keep(player, record)
    player.begin(engine, seat)
    player.tell(updates.Over(None, engine.view(seat), "It is void.", "", "kept"))
    player.tell(replace(lobby, setup=player.app.visit.setup))
    return engine


def test_in_a_room_it_sends_nothing_and_gives_way_only_to_the_next_deal(bo):
    engine = end_a_game(bo)
    bo.press("Review")
    bo.tell(replace(GUEST, setup=Setup("durak")))
    assert bo.body.critique.reason == REASON
    bo.begin(engine)
    assert (type(bo.body), bo.actions) == (TableBody, [])
    assert not bo.app.press("review")


def test_a_deal_that_comes_while_the_record_is_being_read_is_not_covered(bo):
    engine = end_a_game(bo)
    bo.app.press("review")
    bo.begin(engine)
    assert isinstance(bo.body, TableBody)


def test_a_host_who_is_reviewing_hears_when_the_guests_are_ready(bo):
    members = replace(ANN, host=False), replace(BO, host=True)
    end_a_game(bo, replace(HOST, members=members))
    bo.press("Review")
    assert not bo.screen.alert
    bo.tell(replace(HOST, members=(replace(members[0], ready=True), members[1])))
    assert bo.screen.alert.text == "The table is waiting for you."


def test_a_watcher_has_no_review(bo):
    end_a_game(bo, seat=None)
    assert "Review" not in bo.labels


def test_playing_from_a_position_leaves_a_room_only_after_a_question(bo):
    end_a_game(bo)
    bo.press("Review")
    bo.press("Play from here")
    bo.press("Stay")
    assert (type(bo.body), bo.actions) == (ReviewBody, [])
    bo.press("Play from here")
    bo.press("Leave and play")
    assert bo.actions == [actions.Leave()]
    bo.device.session.ended.finish(None)
    assert bo.app.visit.plan.position.record.moves == kings().moves[:1]
