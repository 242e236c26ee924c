import json
import re
import shlex
import subprocess
import sys

import pytest

from engine.games import NAMES
from tests.support.players import CHEAT, ROOT
from tools import rules

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def example(page, language):
    return re.search(f"(?s)```{language}\n(.*?)```", (ROOT / "docs" / page).read_text())[1]


@pytest.mark.parametrize("name", NAMES)
def test_each_rules_page_is_what_make_docs_writes(name):
    assert (rules.FOLDER / f"{name}.md").read_text() == rules.page(name)


def test_the_example_bot_plays_a_whole_game():
    bot = [sys.executable, "-c", example("interface.md", "python"), "play", "--level", "easy"]
    played = subprocess.run([*bot, "--seed", "1"], cwd=ROOT, capture_output=True, text=True)
    assert (played.returncode, played.stderr) == (0, "")
    assert "win" in played.stdout


def test_the_example_bot_plays_game_after_game_in_the_arena():
    bot = shlex.join([sys.executable, "-c", example("interface.md", "python")])
    flags = ["--players", "mine,random", "--games", "4", "--seed", "1", "--json"]
    summary = json.loads(subprocess.check_output([*CHEAT, "sim", "--bot", f"mine={bot}", *flags]))
    assert summary["games"] == 4
    assert summary["wins"][0] > summary["wins"][1]


def test_the_example_record_replays(tmp_path):
    (record := tmp_path / "record.json").write_text(example("interface.md", "json"))
    replayed = json.loads(subprocess.check_output([*CHEAT, "replay", "--json", record]))
    assert sorted(replayed["hands"][0]) == ["H9", "S2"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else []
        assert anchor in ["", *(heading.lower().replace(" ", "-") for heading in headings)]
