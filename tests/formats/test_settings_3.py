"""The settings in `3/`. Every later release must open them whole."""

import json
import shutil
from pathlib import Path

import msgspec

from client.files import settings
from tests.web.puppet import Puppet

SAMPLES = Path(__file__).with_name("3")


def test_a_settings_file_opens_whole_and_is_written_back_the_same():
    shutil.copy(sample := SAMPLES / "settings.json", settings.path())
    settings.remember(sort="rank")
    settings.remember(sort="suit")
    assert json.loads(settings.path().read_text()) == json.loads(sample.read_text())


def test_the_settings_of_a_browser_open_whole_and_are_not_written_again():
    stored = json.loads((SAMPLES / "browser-settings.json").read_text())
    page = Puppet(**stored)
    assert stored.items() <= msgspec.to_builtins(page.app.model.shell.settings).items()
    assert page.remembered == {}
