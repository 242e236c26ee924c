"""The page's text, under a browser's translator and with names that run from right to left."""

import copy
import json
from random import Random

import pytest

from tests.web.browser import DESKTOP
from tests.web.puppet import PLAIN_WORKER, Puppet

TRANSLATE = """how => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes.filter(node => !node.parentNode.closest("font"))) {
        const font = document.createElement("font");
        node.before(font);
        if (how === "wrap") font.append(node);
        else font.append(node.data.toUpperCase()), node.remove();
    }
    if (how === "merge") {
        document.querySelectorAll("font").forEach(font => font.replaceWith(...font.childNodes));
        document.body.normalize();
    }
}"""
"""It replaces every text node, as Chrome's does. Others might keep them, or join them up."""
TEXT = "() => document.getElementById('app').textContent.toUpperCase()"
WHERE = """([selector, words]) => {
    const element = [...document.querySelectorAll(selector)].findLast(
        each => words.every(word => each.textContent.includes(word)));
    element.style.whiteSpace = "nowrap";
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), lefts = {};
    for (let node; (node = walker.nextNode()); )
        for (const word of words.filter(word => node.data.includes(word))) {
            const range = new Range(), at = node.data.indexOf(word);
            range.setStart(node, at), range.setEnd(node, at + word.length);
            lefts[word] ??= range.getBoundingClientRect().left;
        }
    return words.toSorted((a, b) => lefts[a] - lefts[b]);
}"""
DANA, YOSSI, SALMA = "דנה", "יוסי", "سلمى"


@pytest.fixture
def bo(database, friend, monkeypatch):
    monkeypatch.setattr("client.core.solo.Random", lambda seed=None: Random(seed or 3))
    bo = friend(DESKTOP, reduced_motion="reduce")
    bo.page.add_init_script(PLAIN_WORKER)
    return bo


def show(friend, screen):
    friend.page.evaluate("text => show(JSON.parse(text))", json.dumps(screen))


def drawn_order(friend, selector, *words):
    """The words as they stand from left to right."""
    return tuple(friend.page.evaluate(WHERE, [selector, words]))


def test_a_translated_page_shows_all_that_an_untouched_one_does(database, bo):
    puppet, rng = Puppet(call_bar="ask"), Random(1)
    screens = [puppet.screen]
    puppet.deal("cheat", {"Bots": "2", "Level": "easy", "Turn limit": "4"})
    while not puppet.body["ending"]:
        screens.append(puppet.screen)
        puppet.step(rng)
    screens.append(puppet.screen)

    def texts(how):
        bo.page.goto(database.page)
        for screen in screens:
            show(bo, screen)
            yield bo.page.evaluate(TEXT)
            if how:
                bo.page.evaluate(TRANSLATE, how)

    untouched = [*texts(None)]
    for how in ("wrap", "merge", "replace"):
        assert [*texts(how)] == untouched, how
    show(bo, screens[-1])
    assert bo.page.text_content("header h1") == "CHEAT", "what has not changed stays translated"


def test_a_name_leaves_its_sentence_in_order(database, bo, monkeypatch):
    monkeypatch.setattr("client.core.session.BOT_NAMES", (YOSSI, f"{SALMA} 2!", "Lynx"))
    puppet, rng = Puppet(name=DANA, call_bar="ask"), Random(1)
    puppet.deal("war", {"Bots": "2", "Battle limit": "1"})
    while not puppet.body["ending"]:
        puppet.step(rng)
    assert "\u2068" not in json.dumps(puppet.screen, ensure_ascii=False)
    screen, look = copy.deepcopy(puppet.screen), puppet.app.model.visit.table.look
    said = [
        ("", f"{look.players([0, 1, 2])} win."),
        ("", f"{DANA}: 7 cards"),
        ("", "אבי, רות: 9 left"),
        (DANA, "שלום, חברים 42!"),
        ("Bo\u200f", "5 of them"),
        ("\u202eCy", "one two"),
    ]
    screen["talk"]["say"], screen["title"] = "say", "Room שישי (3)"
    screen["tools"][0]["label"] = f"Remove: {DANA}"
    screen["talk"]["lines"] = [
        {"number": number, "kind": "chat", "speaker": speaker, "text": text}
        for number, (speaker, text) in enumerate(said)
    ]
    bo.page.goto(database.page)
    show(bo, screen)
    for words in (
        (DANA, YOSSI, "and", "!", "2", SALMA, "win"),
        (DANA, "7", "cards"),
        ("אבי", "רות", "9", "left"),
        (DANA, "!", "42", "חברים", "שלום"),
        ("Bo", "5", "of"),
        ("Cy", "one", "two"),
    ):
        assert drawn_order(bo, ".talk p", *words) == words
    assert drawn_order(bo, "header h1", "Room", "שישי", "3") == ("Room", "שישי", "3")
    assert bo.page.get_attribute("header .tool", "aria-label") == f"Remove: \u2068{DANA}\u2069"


def test_a_link_cannot_turn_the_greeting_round(database, bo):
    bo.page.goto(f"{database.page}#%E2%80%AEone two")
    assert drawn_order(bo, ".cover p", "invited", "one", "two") == ("invited", "one", "two")
