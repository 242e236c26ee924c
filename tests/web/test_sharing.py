"""Passing a lobby's link on from a phone."""

import msgspec
import pytest
import segno
from msgspec.structs import replace

from tests.client.model.player import HOST, Staged
from tests.web.browser import PHONE, SIDEWAYS
from tests.web.puppet import PLAIN_WORKER

LINK = "http://192.168.1.5:8765/#%D0%BF%D1%8F%D1%82%D0%BD%D0%B8%D1%86%D0%B0+" + "3f" * 12
SHARE_SHEET = """navigator.share = async ({ url }) => {
    window.offered = url;
    throw new DOMException("", "AbortError");
}"""
SQUARES = """svg => {
    const line = [...Array(svg.viewBox.baseVal.width).keys()];
    const isDark = (x, y) => svg.firstChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5));
    return line.map(y => line.map(x => Number(isDark(x, y))));
}"""


@pytest.fixture
def host():
    host = Staged("page")
    host.tell(replace(HOST, link=LINK))
    return host


@pytest.fixture
def bo(database, friend, host):
    bo = friend((320, 568), reduced_motion="reduce")
    bo.page.add_init_script(PLAIN_WORKER)
    bo.page.goto(database.page)
    bo.page.evaluate("screen => show(screen)", msgspec.to_builtins(host.screen))
    return bo


def pasted(friend):
    field = friend.field("Your name")
    field.evaluate("field => (field.value = '', field.removeAttribute('maxlength'))")
    field.press("Control+v")
    return field.input_value()


def test_share_uses_the_share_sheet_if_there_is_one_and_otherwise_copies(bo):
    assert bo.page.evaluate("[navigator.share, navigator.clipboard]") == [None, None]
    bo.sees("Only on this network. For friends elsewhere: python3 cheat.py firebase deploy")
    assert bo.in_sight(".sharing button:first-child")
    bo.shoot("sharing")
    bo.page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    bo.tap("Share")
    assert (bo.page.evaluate("offered"), pasted(bo)) == (LINK, "")
    bo.page.evaluate("delete navigator.share")
    bo.tap("Share")
    bo.sees("The link is copied.")
    assert pasted(bo) == LINK


def test_the_code_is_the_links_and_is_whole_on_the_screen(bo, host):
    bo.sees("Show the QR code")
    host.press("Show the QR code")
    bo.page.evaluate("screen => show(screen)", msgspec.to_builtins(host.screen))
    code = bo.page.get_by_role("img", name=LINK)
    # The terminal's library is the judge. Any of the standard's eight masks is right.
    alike = {"error": "L", "boost_error": False, "mode": "byte", "encoding": "utf-8", "eci": True}
    codes = (segno.make_qr(LINK, mask=mask, **alike) for mask in range(8))
    assert code.evaluate(SQUARES) in [[[*row] for row in each.matrix_iter()] for each in codes]
    for width, height in (PHONE, SIDEWAYS):
        bo.page.set_viewport_size({"width": width, "height": height})
        bo.shoot(f"code-{width}")
        box = code.bounding_box()
        assert box["width"] == pytest.approx(box["height"], abs=1)
        assert 200 < box["height"] <= height - box["y"]
