"""The worker's Python, run here on a virtual clock. It shows in a moment what Pyodide would."""

import heapq
import json

from client.web.worker.app import PageApp

PLAIN_WORKER = """
window.Worker = class {
  constructor() { window.show = (screen) => this.onmessage({ data: ["show", screen] }); }
  postMessage() {}
};
"""
"""With this in place of its worker, a page draws whatever it is given."""
STORAGE_ANSWERS = {"read": [], "put": None, "swap": True}
"""A storage that is empty, and accepts every write."""


class Puppet:
    def __init__(self, url="http://party.test/", host=None, **settings):
        self.screen, self.now, self.remembered = None, 0.0, {}
        self.url, self.host = url, host
        self._answers, self._presses = [], 0
        arrival = {"url": url, "host": host, "settings": {"pace": "instant"} | settings}
        self.app = PageApp(self._call, json.dumps(arrival))
        self.app.bridge.now = lambda: self.now
        self.wait(0)

    def _call(self, number, service, arguments):
        match service, json.loads(arguments):
            case "timer", [seconds]:
                heapq.heappush(self._answers, (self.now + max(0, seconds), number, "null"))
            case _ if service in STORAGE_ANSWERS:
                answer = json.dumps(STORAGE_ANSWERS[service])
                heapq.heappush(self._answers, (self.now, number, answer))
            case "presses", _:
                self._presses = number
            case "show", [screen]:
                self.screen = screen
            case "address", [address]:
                self.url = address["link"]
            case "host", [link]:
                self.host = link
            case "remember", [changes]:
                self.remembered |= changes

    @property
    def body(self):
        return self.screen["body"]

    def wait(self, seconds):
        until = self.now + seconds
        while self._answers and self._answers[0][0] <= until:
            self.now, number, answer = heapq.heappop(self._answers)
            self.app.bridge.answer(number, answer)
        self.now = until

    def press(self, id, value=""):
        self.app.bridge.answer(self._presses, json.dumps([id, value]))
        self.wait(0)

    def set(self, label, value):
        inputs = self.screen["sheets"][-1]["inputs"]
        self.press(next(each["id"] for each in inputs if each["label"] == label), value)

    def set_up(self, game, choices):
        self.press("game", game)
        self.press("set up")
        for label, value in choices.items():
            self.set(label, value)

    def deal(self, game, choices):
        self.set_up(game, choices)
        self.press("deal")

    def follow_advice(self):
        """Tap whatever stands out. A list of moves opens on the one that is advised."""
        buttons, weights = self.body["buttons"], ["main", "shout", "plain", "idle"]
        if best := min(buttons, key=lambda each: weights.index(each["weight"]), default=None):
            self.press(*offered(self.screen, "moves")[buttons.index(best)][1:])
        for sheet in self.screen["sheets"]:
            choice, *_ = sheet["inputs"] or [{"submit": sheet["buttons"][0]["id"], "value": ""}]
            self.press(choice["submit"], choice["value"])

    def step(self, rng):
        match next_tap(self.screen, rng):
            case "hand", at:
                self.press(self.body["hand"][at]["id"])
            case where, at:
                self.press(*offered(self.screen, where)[at][1:])
            case None:
                self.wait(1)


def offered(screen, row):
    """For each button in the sheet's `answers` or the table's `moves`: its label, id and value."""
    body = screen["body"]
    if row == "moves":
        value = f"{body['moment']} 300" if body["rapid"] else ""
        return [(each["label"], each["id"], value) for each in body["buttons"]]
    sheet = screen["sheets"][-1]
    if sheet["kind"] != "choice":
        return [(each["label"], each["id"], "") for each in sheet["buttons"]]
    choice = sheet["inputs"][:2][-1]  # The first picker is shown, if there are any.
    return [(item["label"], choice["submit"], item["value"]) for item in choice["items"]]


def next_tap(screen, rng):
    """What someone might tap who has not read the rules: a row, and a place in it."""
    body = screen["body"]
    ready = [at for at, each in enumerate(body["buttons"]) if each["weight"] != "idle"]
    cards = [at for at, held in enumerate(body["hand"]) if held["state"] not in ("dim", "gap")]
    picked = [at for at in cards if body["hand"][at]["state"] == "picked"]
    mains = [at for at in ready if body["buttons"][at]["weight"] == "main"]
    if screen["sheets"]:
        return "answers", 0
    if len(ready) < len(body["buttons"]) and cards and not mains and rng.random() < 0.8:
        return "hand", rng.choice(picked if len(picked) > 3 else cards)
    return ("moves", rng.choice(mains or ready)) if ready else None
