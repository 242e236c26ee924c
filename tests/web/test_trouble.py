"""When a friend cannot get in, the page says why."""

import pytest

FAILING_STORAGE = """
self.fault = "QuotaExceededError";
IDBObjectStore.prototype.put = () => { throw new DOMException("", self.fault); };
"""


def break_storage(friend):
    """The worker's own script is the only place from which to reach its storage."""

    def prefix(route):
        response = route.fetch(url=route.request.url.replace("party.test", "127.0.0.1"))
        route.fulfill(response=response, body=FAILING_STORAGE + response.text())

    friend.context.route("**/worker/storage.js", prefix)


def test_a_wrong_link_and_a_full_table(host, friend, party):
    ann, bo = host("--game", "pedrosky"), friend()
    for name in ("Cy", "Di", "Ed"):
        party.join(name, room=ann.all("room")[0]["invite"]).expect("room")
    bo.join(ann.link.replace("friday", "monday"), "Bo")
    bo.sees("There is no room called monday there.")
    bo.shoot("wrong-link")
    bo.page.goto("about:blank")
    bo.join(ann.link, "Bo")
    bo.sees("The table is full: this game seats 4.")


def test_storage_that_is_full_or_blocked(host, friend):
    ann, bo = host(), friend()
    break_storage(bo)
    bo.join(ann.link, "Bo")
    bo.sees("storage is full")
    for worker in bo.page.workers:
        worker.evaluate("self.fault = 'SecurityError'")
    bo.tap("Try again")
    bo.sees("does not let the page store your seat")
    assert ann.all("room")[-1]["players"] == ["Ann"]


@pytest.mark.parametrize(
    "lack",
    [
        "const known = CSS.supports; CSS.supports = (...a) => !/:has/.test(a[0]) && known(...a)",
        "FormData = class extends FormData { constructor(form) { super(form); } }",
    ],
    ids=["Firefox 120", "Safari 16.3 or Chrome 111"],
)
def test_a_browser_that_is_just_too_old(database, friend, lack):
    bo = friend()
    bo.page.add_init_script(lack)
    bo.page.goto(database.page)
    bo.sees("This browser is too old")


def test_an_old_browser(database, friend):
    bo = friend()
    bo.context.add_init_script("delete window.WebAssembly")
    bo.page.goto(database.page + "#friday")
    bo.sees("This browser is too old")


def test_a_download_that_fails(database, friend):
    bo = friend()
    bo.context.route("**/*.wasm", lambda route: route.abort())
    bo.page.goto(database.page + "#friday")
    bo.sees("The game could not be loaded.")
    bo.errors.clear()
