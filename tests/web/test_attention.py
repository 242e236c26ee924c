"""Keeping a phone awake, signalling a turn, and asking it to keep what is stored."""

import pytest

from tests.web.puppet import PLAIN_WORKER, Puppet

PLAYING = """() => [...document.querySelectorAll("video")].some(video =>
    !(video.paused || video.muted || video.loop) && video.videoWidth && video.checkVisibility()
    && video.srcObject.getAudioTracks().length)"""
"""What Safari, which is the strictest, asks of a video before it stays awake for it."""
NOTE_REQUESTS = """
window.locks = 0;
window.persisted = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
navigator.storage.persist = async () => ++persisted;
"""
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
AS_AN_IPHONE = """
delete Navigator.prototype.vibrate;
window.tones = window.glows = 0;
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => (tones += 0.5);
window.AudioContext = class extends AudioContext {
  constructor() { super(); window.audio = this; }
};
const { animate } = Element.prototype;
Element.prototype.animate = function (...how) {
  if (this.id === "glow") glows++;
  return animate.apply(this, how);
};
"""


@pytest.fixture(scope="module")
def screens():
    puppet = Puppet(call_bar="ask")
    menu = puppet.screen
    puppet.deal("cheat", {"Level": "easy"})
    return menu, puppet.screen


def opened(friend, url, script=""):
    bo = friend()
    bo.page.add_init_script(PLAIN_WORKER + script)
    bo.page.goto(url)
    return bo.page


def test_on_plain_http_a_video_plays_for_as_long_as_the_game(database, friend, screens):
    page, (menu, table) = opened(friend, database.page), screens
    assert not page.evaluate("'wakeLock' in navigator")
    for screen in (table, menu, table):
        page.evaluate("screen => show(screen)", screen)
        page.locator("h1").last.click()
        page.wait_for_function(f"() => ({PLAYING})() === {str(screen is table).lower()}")


def test_a_secure_page_holds_a_wake_lock_and_asks_once_for_lasting_storage(
    database, friend, screens
):
    page, (menu, table) = opened(friend, database.url, NOTE_REQUESTS), screens
    for step, given, expected in (
        ("screen => show(screen)", menu, [0, 0]),
        ("screen => show(screen)", table, [1, 1]),
        (HIDE, True, [0, 1]),
        (HIDE, False, [1, 1]),
        ("screen => show(screen)", menu, [0, 1]),
    ):
        page.evaluate(step, given)
        assert page.evaluate("[locks, persisted]") == expected


def test_by_default_a_phone_that_cannot_buzz_glows_and_chimes_once_a_turn(
    database, friend, screens
):
    page, (menu, table) = opened(friend, database.page, AS_AN_IPHONE), screens
    assert table["body"]["prompt"]["alone"]
    page.evaluate("screen => show(screen)", menu)
    page.locator(".cover h1").click()
    page.wait_for_function("() => window.audio?.state === 'running'")
    for _drawing in range(2):
        page.evaluate("screen => show(screen)", table)
    assert page.evaluate("[glows, tones]") == [1, 2]
