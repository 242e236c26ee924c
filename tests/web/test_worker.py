"""What the worker adds to the model: the door, and settings from a browser."""

import pytest

from tests.web.puppet import Puppet


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("http://party.test/#", "not a whole invite"),
        ("http://party.test/#friday@host:port", "not a whole invite"),
        ("https://cards.test/#friday@192.168.1.5:8765", "Open http://192.168.1.5:8765/#friday"),
    ],
)
def test_a_link_that_leads_nowhere(url, words):
    puppet = Puppet(url)
    puppet.press("door join", "Bo")
    assert words in puppet.body["text"]


def test_an_unknown_preference_costs_none_of_the_others():
    puppet = Puppet(name="Bo", theme="sepia", shoe_size=9)
    puppet.press("settings")
    puppet.set("On your turn", "sound")
    settings = puppet.app.model.shell.settings
    assert (settings.name, settings.theme, puppet.remembered) == ("Bo", "auto", {"alert": "sound"})
