"""A keyboard in a room, where a letter can be a move or the start of a word."""

from playwright.sync_api import expect

from tests.web.browser import DESKTOP, PHONE

WORDS = {"come on": 50, "please": 400, "c u": 200, "Can't be": 120, "2 bad": 50}
"""Each has the milliseconds between its keys."""


def test_a_word_is_chat_and_a_lone_letter_moves(host, friend):
    ann, bo = host("--start-at", 2, "--call-timer", 0), friend(DESKTOP, call_bar="ask")
    bo.join(ann.link, "Bo")
    ann.type(ann.expect("prompt")["moves"][0])
    bo.page.locator(".moves .shout").click(trial=True)
    ask = bo.screen["body"]["prompt"]["ask"]
    for width, height in (DESKTOP, PHONE):
        bo.page.set_viewport_size({"width": width, "height": height})
        for word, delay in WORDS.items():
            bo.page.keyboard.type(word, delay=delay)
            expect(bo.page.get_by_label("Say something")).to_have_value(word)
            bo.page.keyboard.press("Enter")
            ann.expect("chat", name="Bo", text=word)
            bo.page.keyboard.press("Escape")
    assert bo.screen["body"]["prompt"]["ask"] == ask
    bo.page.keyboard.press("c")
    ann.expect("called")

    ann.type("lobby")
    ann.expect("room")
    for order in ("game pedrosky", "start"):
        ann.type(order)
    ann.expect("begun")
    ann.play_on()
    bo.until("body.game === 'pedrosky' && body.prompt.ask")
    bo.pick(0), bo.pick(1), bo.tap("Peek"), bo.tap("I will remember")
    bo.page.locator(".moves [data-key=c]").click(trial=True)  # It would ask whether to call.
    bo.page.keyboard.type("come on", delay=200)
    expect(bo.page.get_by_label("Say something")).to_have_value("come on")
    assert bo.screen["sheets"] == []
