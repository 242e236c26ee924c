"""The README's picture."""

from xml.etree import ElementTree

from tools import screenshot


def test_it_shows_a_lie_found_out_and_loads_nothing(tmp_path):
    screenshot.main(tmp_path / "shot.svg")
    svg = (tmp_path / "shot.svg").read_text(encoding="utf-8")
    words = " ".join("".join(ElementTree.fromstring(svg).itertext()).split())
    assert "lied!" in words
    assert "Your turn" in words
    assert "//" not in svg.replace('xmlns="http://www.w3.org/2000/svg"', "")
