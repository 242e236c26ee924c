"""The page's statistics, records and replays."""

from random import Random

from playwright.sync_api import expect

from tests.web.browser import DESKTOP, SIDEWAYS


def test_a_finished_game_is_counted_replayed_and_opened_by_the_terminal(
    database, friend, party, tmp_path
):
    bo = friend(call_bar="ask", reduced_motion="reduce")
    bo.page.goto(database.page)
    bo.tap("Replays")
    bo.sees("You have not finished a game yet.")
    bo.tap("Close")
    bo.deal("Cheat", {"Bots": "2", "Level": "easy", "Turn limit": "3"})
    bo.hurry()
    bo.play_out(Random(1))
    ended = bo.screen["body"]
    winners = [seat for seat, plate in enumerate(ended["seats"]) if plate["won"]]
    bo.tap("Leave")

    bo.tap("Statistics")
    won = "1 (100%)" if ended["seat"] in winners else "0 (0%)"
    expect(bo.page.locator("dialog tr").last).to_contain_text(f"Cheat1{won}")
    bo.shoot("statistics")
    bo.tap("Close")

    bo.tap("Replays")
    bo.page.get_by_role("dialog").get_by_role("button", name="Cheat").click()
    bo.tap("Next step")
    bo.until("body.step === 1")
    bo.page.keyboard.press("ArrowRight")
    replay = bo.until("body.step === 2")
    bo.tap("Change seat")
    replay = bo.until(f"body.table.seat !== {replay['table']['seat']}")
    for text in (replay["caption"], *replay["hands"]):
        bo.sees(text)
    for width, height in ((320, 568), SIDEWAYS, DESKTOP):
        bo.page.set_viewport_size({"width": width, "height": height})
        for step in (3, replay["steps"] - 1):
            bo.page.get_by_role("slider").fill(str(step))
            bo.until(f"body.step === {step}")
            bo.shoot(f"replay-{width}-{step}")
            assert all(map(bo.in_sight, (".prompt", ".track small", ".playback .chips")))

    with bo.page.expect_download() as download:
        bo.tap("Save as a file")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    terminal = party.run("replay", path, "--json")
    assert terminal.wait() == 0
    assert (terminal.lines[-1]["finished"], terminal.lines[-1]["winners"]) == (True, winners)
    bo.page.go_back()
    bo.until("body.kind === 'menu'")
